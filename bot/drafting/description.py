"""Reading the sentences that an author wrote about the change, without the template and the asides."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.notes.reading import Reading
from bot.text.markdown import Source, without_html_comments, without_links
from bot.text.references import CLOSES
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of

_MOST_SENTENCES = 60
_MOST_LEAVES = 400
_LONGEST_PARAGRAPH = 3_000
_LONGEST_LABEL = 40

# A heading with a word that starts with one of these opens a part that does not describe the change.
_ASIDES = (
    *("review", "test", "verif", "reproduc", "checklist", "check list", "todo", "screenshot", "note", "release note"),
    *("docs", "documentation", "issue", "reference", "related", "type of", "categor"),
    *("alternative", "trade", "follow", "future", "out of scope"),
)
_NOT_PROSE = re.compile(
    rf"""
    /[a-z-]+(?:\s|$)                                                  # a bot's command
    |\[[ x]\] | [|<~] | !\[                                           # a checkbox, table, tag, deletion or image
    |(?:cc|x?refs?|ptal|[a-z-]+-by|change-id|breaking[ -]change)[: ]  # a trailer
    |{CLOSES}:?\ *(?:\S*\#\d*|https?://\S+)[\s.,]*$                    # "Fixes #12"
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Line(NamedTuple):
    heading: str
    """A label that opens the line and serves as a heading, as in "**Testing:** by hand"."""
    text: str


def described(reading: Reading, template: str, skipped_headings: Iterable[str] = ()) -> list[str]:
    """The sentences of a description, less its notes, which in some dialects are lines of prose."""
    source = reading.source
    if reading.dialect.form == "line":
        text = source.text
        for block in reversed(reading.blocks[:_MOST_SENTENCES]):
            text = text[: block.span.start] + text[block.span.end :]
        source = Source(text)
    return sentences_in(source, template, skipped_headings)


def sentences_in(source: Source, template: str = "", skipped_headings: Iterable[str] = ()) -> list[str]:
    boilerplate = {key_of(line) for line in template.splitlines()}
    paragraphs = _paragraphs(source, boilerplate, (*_ASIDES, *map(_spaced, skipped_headings)))
    found = (sentence for text in paragraphs for sentence in split_sentences(unformatted(text)))
    return list(islice(found, _MOST_SENTENCES))


def _paragraphs(source: Source, boilerplate: set[str], asides: tuple[str, ...]) -> Iterator[str]:
    in_aside = False
    for leaf in source.leaves[:_MOST_LEAVES]:
        markdown = source.span(leaf).of(source.text)[:_LONGEST_PARAGRAPH]
        if leaf.info.strip() == "commit-message":
            yield " ".join(markdown.splitlines()[1:-1])
        if leaf.quoted or leaf.kind not in ("text", "heading") or source.is_hidden(source.starts[leaf.first]):
            continue
        if leaf.kind == "heading":
            in_aside = _is_aside(markdown, asides)
            continue
        kept = []
        for line in _lines(markdown):
            if line.heading:
                in_aside = _is_aside(line.heading, asides)
            is_templated = key_of(line.text) in boilerplate or key_of(line.heading + line.text) in boilerplate
            if line.text and not (in_aside or is_templated or _NOT_PROSE.match(line.text)):
                kept.append(line.text)
        yield _joined(kept)


def _lines(paragraph: str) -> list[_Line]:
    first, *rest = [line.strip() for line in without_html_comments(paragraph).splitlines()] or [""]
    marker, _, item = first.partition(" ")
    # The parser's paragraph starts with the marker of its list item, and a label in a list heads nothing.
    if marker in ("-", "*", "+") or (marker[:-1].isdigit() and marker[-1] in ".)"):
        return [_Line("", line.strip()) for line in [item, *rest]]
    return [_with_heading(line) for line in [first, *rest]]


def _with_heading(line: str) -> _Line:
    if line.startswith("**"):
        label, _, rest = line[2:].partition("**")
        if not rest or label.endswith((":", "?")) or rest.lstrip().startswith((":", "*(")):
            return _Line(label, rest.removeprefix(":").strip())
    is_label = line.endswith(":") and line[0].isupper() and len(line) <= _LONGEST_LABEL
    return _Line(line, "") if is_label else _Line("", line)


def unformatted(text: str) -> str:
    """The text on one line, without bold or the addresses of links. Code keeps its backticks."""
    return " ".join(without_links(text).replace("**", "").split())


def _joined(lines: list[str]) -> str:
    """The lines as one text. Unless they were wrapped to a width, one that starts with a capital starts a sentence."""
    is_wrapped = all(55 < len(line) <= 80 for line in lines[:-1])
    text = ""
    for line in lines:
        first = line.split()[0]
        starts_sentence = not is_wrapped and text[-1:].isalnum() and first.isalpha() and first.istitle()
        text += (". " if starts_sentence else " ") + line
    return text


def _is_aside(heading: str, asides: tuple[str, ...]) -> bool:
    words = " " + _spaced(heading).replace("issue description", "description")
    return any(f" {start}" in words for start in asides)


def _spaced(text: str) -> str:
    return " ".join("".join(it if it.isalnum() else " " for it in text.lower()).split())
