"""Reading the sentences that an author wrote about the change, without the template and the asides."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.text.markdown import Source, without_html_comments, without_links
from bot.text.references import CLOSES
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of, parts_of

_MOST_SENTENCES = 60
_MOST_LEAVES = 400
_LONGEST_PARAGRAPH = 3_000

# A heading with a word that starts like one of these opens a part that does not describe the change.
_ASIDES = ("review", "test", "verif", "reproduc", "checklist", "todo", "note", "doc", "related", "alternativ", "future")
# A line that serves as a heading: "**Testing:** by hand", or "Testing:" alone.
_LABEL = re.compile(r"\*\*([^*]+)\*\*(?:(?<=[:?]\*\*)|:|$)|([A-Z][^:]{0,40}):$")
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) ")
_NOT_PROSE = re.compile(
    rf"""
    /[a-z-]+(?:\s|$)                                                  # a bot's command
    |\[[ x]\] | [|<~] | !\[                                           # a checkbox, table, tag, deletion or image
    |(?:cc|x?refs?|ptal|[a-z-]+-by|change-id|breaking[ -]change)[: ]  # a trailer
    |{CLOSES}:?\ *(?:\S*\#\d*|https?://\S+)[\s.,]*$                    # "Fixes #12"
    """,
    re.IGNORECASE | re.VERBOSE,
)


def sentences_in(source: Source, template: str = "", skipped_headings: Iterable[str] = ()) -> list[str]:
    """List the sentences of a description or of a commit's message."""
    boilerplate = set(map(key_of, template.splitlines()))
    asides = [" ".join(parts_of(words)) for words in (*_ASIDES, *skipped_headings)]
    found = (split_sentences(unformatted(text)) for text in _paragraphs(source, boilerplate, asides))
    return list(islice((sentence for sentences in found for sentence in sentences), _MOST_SENTENCES))


def unformatted(text: str) -> str:
    """Put the text on one line, without bold or the addresses of links. Code keeps its backticks."""
    return " ".join(without_links(text).replace("**", "").split())


def _paragraphs(source: Source, boilerplate: set[str], asides: list[str]) -> Iterator[str]:
    """Yield each paragraph's prose, without quotes, `boilerplate` lines or the sections named in `asides`."""
    in_aside = False
    for leaf in source.leaves[:_MOST_LEAVES]:
        if leaf.quoted or leaf.kind not in ("text", "heading") or source.is_hidden(source.starts[leaf.first]):
            continue
        kept = []
        for written in without_html_comments(source.span(leaf).of(source.text)[:_LONGEST_PARAGRAPH]).splitlines():
            line = _BULLET.sub("", written.strip())
            label = _LABEL.match(written)
            if label or leaf.kind == "heading":
                heading = " ".join(["", *parts_of(label[0] if label else line)])
                in_aside = any(f" {start}" in heading for start in asides)
                line = line[label.end() :].strip() if label else ""
            if not (in_aside or key_of(written) in boilerplate or _NOT_PROSE.match(line)):
                kept.append(line)
        yield " ".join(kept)
