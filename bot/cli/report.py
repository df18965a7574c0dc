"""A review as the command line prints it: text, JSON, workflow commands or a diff."""

import difflib
import re
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from bot.cli.terminal import printable
from bot.model.origin import OriginKind
from bot.model.pull import Pull
from bot.model.verdict import Finding, Review, Severity
from bot.review.phrases import headline

if TYPE_CHECKING:
    from bot.model.actions import Action

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.SUGGESTION: "cyan"}
_WORKFLOW_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.SUGGESTION: "notice"}
_EXCERPT_WIDTH = 100
_EXCERPT_MARGIN = 20


def as_json(pull: Pull, review: Review, plan: "list[Action] | None" = None) -> dict[str, Any]:
    planned = {} if plan is None else {"plan": [{"action": action.kind, **asdict(action)} for action in plan]}
    return {
        "number": pull.number,
        "status": review.status,
        "note": review.note,
        "fixed": review.fixed,
        "draft": review.draft and review.draft.text,
        "draft_reason": review.draft and review.draft.reason,
        "draft_by_model": bool(review.draft and review.draft.by_model),
        "findings": [finding.as_json() for finding in review.findings],
        "similar": [
            {"pr": each.note.pr, "release": each.note.release, "text": each.note.text, "score": round(each.score, 3)}
            for each in review.similar
        ],
        "labels": list(review.labels),
        "inherited": [{"pr": parent.number, "text": parent.note} for parent in review.inherited],
    } | planned


def as_text(name: str, pull: Pull, review: Review) -> Iterator[str]:
    name = printable(name)
    yield click.style(f"{name}: {headline(review)}", bold=True)
    for _, group in groupby(review.findings, lambda each: (each.origin, each.line, each.line_text)):
        on_one_line = list(group)
        yield ""
        yield from _excerpt(on_one_line)
        for finding in on_one_line:
            yield from _finding(name, finding)
    if review.fixed and review.fixed != review.note:
        yield section("With the safe fixes:", review.fixed)
    for parent in review.inherited:
        yield section(f"Inherited from #{parent.number}:", parent.note or "")
    if review.spared:
        return
    if review.draft and review.draft.text:
        source = "Proposed by a language model, so read it with care." if review.draft.by_model else "Proposed note."
        yield section(f"{source} {review.draft.reason}", review.draft.text)
    elif review.draft:
        yield "\n" + printable(review.draft.reason)


def section(title: str, text: str) -> str:
    return f"\n{click.style(printable(title), bold=True)}\n{_quoted(text)}"


def _quoted(text: str) -> str:
    return textwrap.indent(printable(text), "  | ", lambda _: True)


def _excerpt(findings: list[Finding]) -> Iterator[str]:
    """Show the line that these findings are on, or that part of a long one, with a mark under each."""
    line = findings[0].line_text
    if not line.strip():
        return
    colours = {each.column: _COLOURS[each.severity] for each in findings}
    end = max(_EXCERPT_WIDTH, max(colours) + _EXCERPT_MARGIN)
    start = max(0, min(end - _EXCERPT_WIDTH, min(colours) - 1)) if len(line) > _EXCERPT_WIDTH else 0
    marks = (click.style("^", fg=colours[at]) if at in colours else " " for at in range(start + 1, max(colours) + 1))
    yield f"{findings[0].line:>4} | {printable(line[start:end]).expandtabs(1)}"
    yield f"     | {''.join(marks)}"


def _finding(name: str, finding: Finding) -> Iterator[str]:
    if finding.origin.kind is not OriginKind.DESCRIPTION:
        name = printable(finding.origin.path or finding.origin.kind)
    label = click.style(finding.severity, fg=_COLOURS[finding.severity], bold=True)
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


def fixes_as_diff(name: str, review: Review) -> Iterator[str]:
    for fix in review.fixes:
        origin = fix.origin
        place = name if origin.kind is OriginKind.DESCRIPTION else origin.path or origin.kind
        if origin.first_line == 1:
            yield from as_diff(place, fix.before, fix.after)
        else:
            # The lines around an entry are not known. Blank ones give it its line number, and are not shown.
            above = "\n" * (origin.first_line - 1)
            yield from as_diff(place, f"{above}{fix.before}\n", f"{above}{fix.after}\n", context_lines=0)


def as_diff(name: str, before: str, after: str, context_lines: int = 3) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for raw in difflib.unified_diff(old, new, name, name, n=context_lines):
        line = printable(raw).removesuffix("\n")
        coloured = click.style(line, fg={"+": "green", "-": "red"}.get(line[0]))
        yield coloured + "\r" if raw.endswith("\r\n") else coloured
        if not raw.endswith("\n"):
            yield "\\ No newline at end of file"
