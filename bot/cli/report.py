"""A review as the command line prints it: text, JSON, workflow commands or a diff."""

import difflib
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import click

from bot.cli.terminal import printable
from bot.model.origin import OriginKind
from bot.model.pull import Pull
from bot.model.verdict import Finding, Review, Severity
from bot.review.phrases import headline

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.SUGGESTION: "cyan"}
_WORKFLOW_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.SUGGESTION: "notice"}
_EXCERPT_WIDTH = 100


def as_json(pull: Pull, review: Review) -> dict[str, Any]:
    return {
        "number": pull.number,
        "status": review.status,
        "note": review.note,
        "fixed": review.fixed,
        "draft": review.draft and review.draft.text,
        "draft_reason": review.draft and review.draft.reason,
        "draft_by_model": bool(review.draft and review.draft.by_model),
        "findings": [_finding_as_json(finding) for finding in review.findings],
        "similar": [
            {"pr": it.note.pr, "release": it.note.release, "text": it.note.text, "score": round(it.score, 3)}
            for it in review.similar
        ],
        "labels": list(review.labels),
        "inherited": [{"pr": parent.number, "text": parent.note} for parent in review.inherited],
    }


def _finding_as_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "line": finding.line,
        "column": finding.column,
        "fixable": finding.fixable,
        "suggestion": finding.suggestion,
        "path": finding.origin.path,
    }


def as_text(name: str, pull: Pull, review: Review) -> Iterator[str]:
    name = printable(name)
    yield click.style(f"{name}: {headline(review)}", bold=True)
    for finding in review.findings:
        yield ""
        yield from _finding(name, finding)
    if review.fixed and review.fixed != review.note:
        yield section("With the safe fixes:", review.fixed)
    for parent in review.inherited:
        yield section(f"Inherited from #{parent.number}:", parent.note or "")
    if review.draft and review.draft.text:
        source = "Proposed by a language model, so read it with care." if review.draft.by_model else "Proposed note."
        yield section(f"{source} {review.draft.reason}", review.draft.text)
    elif review.draft:
        yield "\n" + printable(review.draft.reason)


def section(title: str, text: str) -> str:
    return f"\n{click.style(printable(title), bold=True)}\n{_quoted(text)}"


def _quoted(text: str) -> str:
    # The bar keeps a line of the text from being read as a workflow command in a CI log.
    return textwrap.indent(printable(text), "  | ", lambda _: True)


def _finding(name: str, finding: Finding) -> Iterator[str]:
    colour, line = _COLOURS[finding.severity], finding.line_text
    if finding.origin.kind is not OriginKind.DESCRIPTION:
        name = printable(finding.origin.path or finding.origin.kind)
    if line.strip():
        start = max(0, finding.column - _EXCERPT_WIDTH + 20) if len(line) > _EXCERPT_WIDTH else 0
        yield f"{finding.line:>4} | {printable(line[start : start + _EXCERPT_WIDTH]).expandtabs(1)}"
        yield f"     | {' ' * (finding.column - 1 - start)}{click.style('^', fg=colour)}"
    label = click.style(finding.severity, fg=colour, bold=True)
    message = printable(" ".join(finding.message.split()))
    yield f"{name}:{finding.line}:{finding.column}: {label}: {message} [{finding.rule}]"
    if finding.suggestion:
        yield _quoted(finding.suggestion)


def as_workflow_commands(name: str, review: Review, file: str | None = None) -> Iterator[str]:
    for finding in review.findings:
        path = file if finding.origin.kind is OriginKind.DESCRIPTION else finding.origin.path
        place = f"file={_property(path)},line={finding.line},col={finding.column}," if path else ""
        yield workflow_command(_WORKFLOW_LEVELS[finding.severity], f"{name}: {finding.rule}", finding.message, place)


def workflow_command(level: str, title: str, message: str, place: str = "") -> str:
    return f"::{level} {place}title={_property(title)}::{_data(message)}"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def as_diff(name: str, before: str, after: str) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for raw in difflib.unified_diff(old, new, name, name):
        line = printable(raw).removesuffix("\n")
        # The runner trims a line before it looks for `::`, and a context line opens with a space.
        line = line.replace("::", ":\u200b:", 1) if line.lstrip().startswith("::") else line
        coloured = click.style(line, fg={"+": "green", "-": "red"}.get(line[0]))
        yield coloured + "\r" if raw.endswith("\r\n") else coloured
        if not raw.endswith("\n"):
            yield "\\ No newline at end of file"
