"""Keeps a note's Markdown from reaching beyond its own entry."""

import re
from collections.abc import Iterator

from bot.changelog.outline import DEFINITION
from bot.model.origin import Markup
from bot.model.text import Edit, Span, apply_edits
from bot.text.markdown import LONGEST_PARAGRAPH, Leaf, Source
from bot.text.prose import masked

_MOST_PASSES = 5
_TAG = re.compile(r"<!--(?:(?!<!--).)*?-->|<[A-Za-z/!?](?:[^<>]*+>)?", re.DOTALL)
_HARMLESS_TAG = re.compile(
    r"""<!--.*--> | < (?P<closes>/?)
        (?: br | hr | img
          | (?P<name> [abip] | em | strong | code | kbd | tt | su[bp] | del | ins | pre | details | summary
                    | [ou]l | li | table | t[rdh] | thead | tbody ) )
        (?: \s+ (?: open | (?:alt|title|width|height)="[^"]*" | (?:href|src)="https?://[^"]*" ) )* \s* /? >""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_WORD_WITH_TAGS = re.compile(r"(?<![^\s(])[\w/.:=-]*+(?:</?[\w-]++>[\w/.:=-]*)+(?<![.:])(?=[.,:;)]*+(?!\S))")
_DEFINES = re.compile(
    r"""^[ \t>*+\d.)-]*+
        (?= \[\^[^\[\]]*+\]:                                                          # A footnote,
          | \[(?:[^\[\]\\]|\\.)++\]: [\s>]*+ (?:<[^<>]*+>|\S*+) [ \t]*+ (?:$|["'(]) )  # or a label and an address.""",
    re.MULTILINE | re.VERBOSE,
)
_DEFINITION_LINE = re.compile(rf"(?m)^{DEFINITION.pattern}$\n?")
_LABELLED_LINK = re.compile(r"(?<![\w\\])\[([^\[\]]++)\](?:\[([^\[\]]*+)\])?(?![(:])")


def contained(text: str) -> str:
    """Turn into plain text what would act on the rest of a page: open HTML, link definitions and headings."""
    # Each change can alter how the lines after it are read.
    for _ in range(_MOST_PASSES):
        source = Source(text)
        edits = [*_loose_html(source)] or [*heading_edits(source)] or [*_inlined_links(source)] or [*_escaped(source)]
        if not edits:
            break
        text = apply_edits(text, set(edits)).strip()
    return text


def _loose_html(source: Source) -> Iterator[Edit]:
    """Show as text each tag that is not one of a harmless pair."""
    open_tags: list[tuple[str, Edit]] = []
    words = {at: word for word in _WORD_WITH_TAGS.finditer(source.text) for at in range(*word.span())}
    for leaf in source.leaves:
        for span in _tags(source, leaf):
            written, word = span.of(source.text), words.get(span.start) if leaf.kind != "html" else None
            edit = Edit(*word.span(), f"`{word[0]}`") if word else Edit(*span, f"&lt;{written[1:]}")
            tag = _HARMLESS_TAG.fullmatch(written)
            if tag and tag["name"] and not tag["closes"]:
                open_tags.append((tag["name"], edit))
            elif tag and open_tags and tag["name"] == open_tags[-1][0]:
                open_tags.pop()
            elif not tag or tag["name"]:
                yield edit
    yield from (edit for _, edit in open_tags)


def _tags(source: Source, leaf: Leaf) -> list[Span]:
    start, end = source.span(leaf)
    if leaf.kind == "html" or (leaf.kind in ("text", "heading") and end - start > LONGEST_PARAGRAPH):
        return [Span(*tag.span()) for tag in _TAG.finditer(source.text, start, end)]
    return [span for kind, span in source.inlines(leaf) if kind == "html"]


def heading_edits(source: Source) -> Iterator[Edit]:
    """Set a heading with `#` in bold, and take the line from under any other."""
    for leaf in (leaf for leaf in source.leaves if leaf.kind == "heading"):
        start, end = source.span(leaf)
        if leaf.last - leaf.first > 1:
            yield Edit.delete(source.line_end(leaf.last - 2), end)
        else:
            start = source.text.index("#", start)
            title = source.text[start:end].strip("#* \t")
            yield Edit(start, end, title and f"**{title}**")


def _inlined_links(source: Source) -> Iterator[Edit]:
    """Move the address of each link that the note defines for itself into that link."""
    prose = masked(source, Markup.MARKDOWN)
    found = (each for each in _DEFINITION_LINE.finditer(source.text) if prose[each.start()] == "[")
    defined = {each["label"].casefold(): each for each in found}
    for link in _LABELLED_LINK.finditer(prose):
        words, label = (source.text[slice(*link.span(group))] for group in (1, 2))
        if definition := defined.get((label or words).casefold()):
            yield Edit(*link.span(), f"[{words}]({definition['address']})")
            yield Edit.delete(*definition.span())


def _escaped(source: Source) -> Iterator[Edit]:
    """Escape the definitions that are left, since a page's first definition of a label holds for all of it."""
    for leaf in (leaf for leaf in source.leaves if leaf.kind == "text"):
        yield from (Edit.insert(found.end(), "\\") for found in _DEFINES.finditer(source.text, *source.span(leaf)))
