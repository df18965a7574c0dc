"""Markdown that would break, or swallow words, once the note is an item of a changelog."""

import re
from collections.abc import Iterator

from bot.model.origin import Markup
from bot.model.text import Edit, Span
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, rule
from bot.text.english.words import word_set
from bot.text.entry import split_entry
from bot.text.escape import as_code, listed, mentions
from bot.text.markdown import links_in
from bot.text.patterns import regex
from bot.text.prose import CODE, LINK, MARKUP
from bot.tools.catalog import tool_of

_BULLET = regex(r"^[ \t]*(?:[-*+•][ \t]+)+(?=\S)", re.MULTILINE)
# Inside the quotes, a quote is escaped or is an apostrophe. A second full stop after them goes with them.
_SINGLE_QUOTED = regex(rf"'(?!')((?:[^']|''|(?<=[\w{CODE}])'(?=\w))++)((?<=\.)'\.|')\.?")
_DOUBLE_QUOTED = regex(r'"((?:\\"|[^"])++)((?<=\.)"\.|")\.?')
_HEADING_MARK = regex(r" *#++\s*+(?=[^#\n].*\Z)")
_BRACKET = regex(r"""[()\[\]{}“”]|(?<!\\)\"""")
_PAIRS = {")": "(", "]": "[", "}": "{", "”": "“", '"': '"'}
# A list's "1)", a smiley, a half-open range and inches have no partner.
_UNPAIRED = regex(r"(?<!\S)\w{1,2}\)|[:;]-?[()]|[\[(][\d.-]+, ?[\w.∞-]+[\])]|(?<=\d)\"")
_SPACED_LINK = regex(rf"(?<=\s)\[[^\[\]\n]+\]( )\({LINK}+\)")
_REVERSED_LINK = regex(rf"\(([^()\[\]\n]+)\)\[({LINK}+)\]")
_NO_ADDRESS = regex(r"(?i)\s*(?:|#|url|link|todo|tbd|https?://)\s*")
_TAG = regex(r"</?([A-Za-z][\w-]*)[^<>]*>")
# A tag with the name or path that it is part of, as in `lookup<T>()` and `/var/<name>/log`.
_WITH_TAG = regex(r"(?<![\w/.=:-])[\w/.=:-]*+(?:</?[A-Za-z][\w-]*+[^<>\n]*+>[\w/.=:-]*+)++(?:\(\))?")
_CREDIT = regex(
    r"""\b(?: thanks? | thank\ you | kudos | credits? | courtesy
           | (?:contributed|reported|suggested|found|written|patch)\ by
         )\b[^.\n]*\Z
      | (?: \bby\ (?:@[\w-]+,?\ (?:and\ )?)* | \*\* )\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CREDIT = 100
_MENTIONS_FOR_A_HABIT = 3
_HTML = word_set("a b i u s p br hr em strong code kbd tt sub sup del ins pre ul ol li details summary img tr td th")


@rule("stray-quotes", Severity.WARNING, bad="'Fixed a crash on exit.'", good="Fixed a crash on exit.")
def stray_quotes(note: Note, context: Context) -> Iterator[Problem]:
    """Quotes around the whole note, as YAML leaves them, would be published."""
    quoted = _SINGLE_QUOTED.fullmatch(note.prose) or _DOUBLE_QUOTED.fullmatch(note.prose)
    if quoted and " " in quoted[1].strip():
        quote = note.text[0]
        escapes = re.finditer("''" if quote == "'" else r'\\"', note.prose[: quoted.end(1)])
        edits = (Edit.delete(0, 1), *(Edit(*escape.span(), quote) for escape in escapes), Edit.delete(*quoted.span(2)))
        yield Problem("Remove the quotes around the note.", fix=edits)


@rule("leading-bullet", Severity.WARNING, bad="- Fixed a crash on exit.", good="Fixed a crash on exit.")
def leading_bullet(note: Note, context: Context) -> Iterator[Problem]:
    """The changelog gives each note its bullet. A note that is a list of several items keeps its own."""
    bullet = _BULLET.match(note.prose)
    if bullet and len(note.source.leaves) == 1 and not _BULLET.search(note.prose, bullet.end()):
        yield Problem("Remove the bullet: the changelog adds its own.", fix=Edit.delete(*bullet.span()))


@rule("heading", Severity.WARNING, bad="## Fixed a crash on exit.", good="Fixed a crash on exit.")
def heading(note: Note, context: Context) -> Iterator[Problem]:
    """A heading in a note would become a section of the changelog."""
    source = note.source
    is_section = note.text.startswith("#") and len(source.leaves) > 1
    if is_section and "files" in context.config.notes.origins and tool_of(context.config).takes_headings:
        return
    if leaf := next((leaf for leaf in source.leaves if leaf.kind == "heading" and not leaf.quoted), None):
        mark = _HEADING_MARK.match(note.text)
        fix = Edit.delete(*mark.span()) if mark else ()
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
    """Return the offset of a bracket or double quote that has no partner, or None."""
    excused = {at for match in _UNPAIRED.finditer(prose) for at in range(*match.span())}
    open_at: list[int] = []
    for match in _BRACKET.finditer(prose):
        mark, at = match[0], match.start()
        if open_at and prose[open_at[-1]] == _PAIRS.get(mark):
            open_at.pop()
        elif at in excused:
            continue
        elif mark in ")]}”":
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
    """In Markdown, a link is written `[text](url)`, and leads somewhere. No address is fetched."""
    if LINK not in note.prose or note.markup is not Markup.MARKDOWN:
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
        if _NO_ADDRESS.fullmatch(address) and note.prose[span.start] == LINK:
            yield Problem("This link has no address.", span.start)
            return


@rule("swallowed-text", Severity.WARNING, bad="Added logs for <name>.", good="Added logs for `<name>`.")
def swallowed_text(note: Note, context: Context) -> Iterator[Problem]:
    """Markdown takes `<name>` for an HTML tag and shows nothing, unless it is set as code."""
    edits = []
    for match in _WITH_TAG.finditer(note.text if "<" in note.text else ""):
        written, start = match[0].rstrip(".:"), match.start()
        around = note.prose[max(0, start - 1) : start + len(written) + 1]
        # Markdown takes a tag with a namespace for a link, and drops its brackets.
        is_hidden = MARKUP in around or (LINK in around and re.fullmatch(r"<[a-z]+:[A-Za-z][\w-]*>", written))
        tags = _TAG.findall(written)
        is_html = any(tag.lower() in _HTML or (f"</{tag}>" in note.text and f"<{tag}" in note.text) for tag in tags)
        if is_hidden and not is_html and CODE not in around and "`" not in written:
            edits.append(Edit(start, start + len(written), f"`{written}`"))
    if edits:
        message = f"Put {listed(edit.text.strip('`') for edit in edits)} in backticks, or Markdown will hide it."
        yield Problem(message, min(edits).start, () if "`" in note.prose else tuple(edits))


@rule("at-mention", Severity.WARNING, bad="Fixed the @Inject scanner.", good="Fixed the `@Inject` scanner.")
def at_mention(note: Note, context: Context) -> Iterator[Problem]:
    """An at-word outside backticks notifies whoever has that name.

    A credit, such as "Thanks @name", is left alone. So is any at-word where the earlier notes mention people freely.
    """
    found = _mentions_in_sentence(note)
    if not found or "`" in note.prose:
        return
    habit = context.habits.accepted.tally("at-words", _at_words)
    if habit.usual == "plain" and habit.kept >= _MENTIONS_FOR_A_HABIT:
        return
    edits = tuple(as_code(note.text, span) for span in found)
    message = (
        f"Put {listed(edit.text.strip('`') for edit in edits)} in backticks, or GitHub will take it for a mention."
    )
    # Backticks around the start of "@Retry(3)" would cut it in two.
    is_whole = {(word.start, word.end) for word in note.words}.issuperset(found)
    yield Problem(message, fix=edits) if is_whole else Problem(message, suggestion=edits)


def _mentions_in_sentence(note: Note) -> list[Span]:
    found = mentions(note.text) if note.markup is Markup.MARKDOWN else []
    return [mention for mention in found if not _is_credit(mention, note)]


def _at_words(note: Note) -> str | None:
    if _mentions_in_sentence(note):
        return "plain"
    return "code" if any(word.text.startswith("@") for word in note.code) else None


def _is_credit(mention: Span, note: Note) -> bool:
    """Tell whether an at-word is among the note's closing references, or follows words of thanks in its sentence."""
    is_reference = any(each.start <= mention.start < each.end for each in split_entry(note.text).references)
    return is_reference or bool(_CREDIT.search(note.prose[: mention.start][-_LONGEST_CREDIT:]))
