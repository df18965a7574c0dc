"""Markdown that would break, or swallow words, once the note is an item of a changelog."""

import re
from collections.abc import Iterator

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, rule
from bot.text.english.words import word_set
from bot.text.escape import listed
from bot.text.markdown import links_in
from bot.text.prose import CODE, LINK, MARKUP

_BULLET = re.compile(r"^[ \t]*(?:[-*+•][ \t]+)+(?=\S)", re.MULTILINE)
_BRACKET = re.compile(r"""[()\[\]{}“”]|(?<!\\)\"""")
_PAIRS = {")": "(", "]": "[", "}": "{", "”": "“"}
# A list's "1)", a smiley, a half-open range and inches have no partner.
_UNPAIRED = re.compile(r"(?<!\S)\w{1,2}\)|[:;]-?[()]|[\[(][\d.-]+, ?[\w.∞-]+[\])]")
_SPACED_LINK = re.compile(rf"(?<=\s)\[[^\[\]\n]+\]( )\({LINK}+\)")
_REVERSED_LINK = re.compile(rf"\(([^()\[\]\n]+)\)\[({LINK}+)\]")
_NO_ADDRESS = {"", "#", "url", "link", "todo", "tbd", "http://", "https://"}
_TAG = re.compile(r"<([A-Za-z][\w-]*)[\w -]*>")
_HTML = word_set(
    "a b i u s p br hr em strong code kbd tt sub sup del ins pre ul ol li details summary img table tr td th div span"
)


@rule("stray-quotes", Severity.WARNING, bad="'Fixed a crash on exit.'", good="Fixed a crash on exit.")
def stray_quotes(note: Note, context: Context) -> Iterator[Problem]:
    """Quotes around the whole note, as YAML leaves them, would be published."""
    prose = note.prose
    quote, end = prose[:1], len(prose.removesuffix("."))
    if quote not in ("'", '"') or end < 3 or prose[end - 1] != quote:
        return
    escaped = "''" if quote == "'" else r"\\\""
    inner = prose[1 : end - 1]
    if quote not in re.sub(rf"{escaped}|(?<=[\w{CODE}])'(?=\w)", "", inner) and " " in inner.strip():
        escapes = [Edit(it.start() + 1, it.end() + 1, quote) for it in re.finditer(escaped, inner)]
        last = len(prose) if inner.endswith(".") else end
        yield Problem(
            "Remove the quotes around the note.", fix=(Edit.delete(0, 1), *escapes, Edit.delete(end - 1, last))
        )


@rule("leading-bullet", Severity.WARNING, bad="- Fixed a crash on exit.", good="Fixed a crash on exit.")
def leading_bullet(note: Note, context: Context) -> Iterator[Problem]:
    """The changelog gives each note its bullet. A note that is a list of several items keeps its own."""
    bullet = _BULLET.match(note.prose)
    if bullet and len(note.source.leaves) == 1 and not _BULLET.search(note.prose, bullet.end()):
        yield Problem("Remove the bullet: the changelog adds its own.", fix=Edit.delete(*bullet.span()))


@rule("heading", Severity.WARNING, bad="## Fixed a crash on exit.", good="Fixed a crash on exit.")
def heading(note: Note, context: Context) -> Iterator[Problem]:
    """A heading in a note would become a section of the changelog."""
    source, settings = note.source, context.config.notes
    # With no tool to make it an item, a file that opens with a title is meant to be a section.
    if (
        settings.tool == "plain"
        and "files" in settings.origins
        and note.text.startswith("#")
        and len(source.leaves) > 1
    ):
        return
    if leaf := next((it for it in source.leaves if it.kind == "heading" and not it.quoted), None):
        title = note.text.lstrip(" ").lstrip("#").lstrip()
        can_fix = len(source.lines) == 1 and note.text.lstrip(" ").startswith("#") and title[:1] not in ("", "#")
        fix = Edit.delete(0, len(note.text) - len(title)) if can_fix else ()
        message = "Write this heading as a sentence: it would start a new section of the changelog."
        yield Problem(message, source.starts[leaf.first], fix)


@rule("unbalanced", Severity.WARNING, bad="Added `--retries to the client.", good="Added `--retries` to the client.")
def unbalanced(note: Note, context: Context) -> Iterator[Problem]:
    """Every backtick, bracket and double quote has its partner."""
    stray = note.prose.replace("\\`", "  ").find("`")
    if stray >= 0:
        yield Problem("A backtick has no partner, so the wrong words may be set as code.", stray)
    elif (at := _unpaired(note.prose)) is not None:
        yield Problem(f"This `{note.prose[at]}` has no partner.", at)


def _unpaired(prose: str) -> int | None:
    excused = {at for match in _UNPAIRED.finditer(prose) for at in range(*match.span())}
    open_at: list[int] = []
    for match in _BRACKET.finditer(prose):
        mark, at = match[0], match.start()
        if open_at and prose[open_at[-1]] == _PAIRS.get(mark, mark if mark == '"' else None):
            open_at.pop()
        elif at in excused or (mark == '"' and prose[at - 1 : at].isdigit()):
            continue
        elif mark in _PAIRS:
            return at
        else:
            open_at.append(at)
    return open_at[0] if open_at else None


@rule(
    "broken-link",
    Severity.WARNING,
    bad="Added a (guide)[https://example.com/guide].",
    good="Added a [guide](https://example.com/guide).",
)
def broken_link(note: Note, context: Context) -> Iterator[Problem]:
    """A link is written `[text](url)`, and leads somewhere. No address is fetched."""
    if LINK not in note.prose:
        return
    text = note.text
    edits = [Edit.delete(*match.span(1)) for match in _SPACED_LINK.finditer(note.prose)]
    for match in _REVERSED_LINK.finditer(note.prose):
        edits.append(Edit(*match.span(), f"[{text[slice(*match.span(1))]}]({text[slice(*match.span(2))]})"))
    if edits:
        yield Problem("Write the link as `[text](url)`.", fix=tuple(edits))
    elif f"]({LINK}" in note.prose:
        yield Problem("This link does not render. Write it as `[text](url)`.", note.prose.index(f"]({LINK}"))
    for span, _, address in links_in(text):
        if address.strip().lower() in _NO_ADDRESS and note.prose[span.start] == LINK:
            yield Problem("This link has no address.", span.start)
            return


@rule("swallowed-text", Severity.WARNING, bad="Added logs for <name>.", good="Added logs for `<name>`.")
def swallowed_text(note: Note, context: Context) -> Iterator[Problem]:
    """Markdown takes `<name>` for an HTML tag and shows nothing, unless it is set as code."""
    if MARKUP not in note.prose:
        return
    edits = []
    holders = re.finditer(rf"(?<![\w/.=:{MARKUP}-])[\w/.=:-]*+{MARKUP}[\w/.=:{MARKUP}-]*+", note.prose)
    for match in holders:
        start, end = match.start(), match.start() + len(match[0].rstrip(".:"))
        written = note.text[start:end]
        tags = [tag[1] for tag in _TAG.finditer(written)]
        is_html = any(tag.lower() in _HTML or f"</{tag}>" in note.text for tag in tags) or "<!--" in written
        if tags and not is_html and CODE not in note.prose[max(0, start - 1) : end + 1] and "`" not in written:
            edits.append(Edit(start, end, f"`{written}`"))
    if edits:
        message = f"Put {listed(it.text.strip('`') for it in edits)} in backticks, or Markdown will hide it."
        yield Problem(message, edits[0].start, () if "`" in note.prose else tuple(edits))
