"""The little of reStructuredText that a note uses: code, roles and links."""

import re
from collections.abc import Iterator

from bot.model.text import Edit, Span, apply_edits
from bot.text.markdown import InlineKind, Source, code_spans, links_in
from bot.text.patterns import regex

_INLINE = regex(
    r"""
      (?P<code> ``[^`].*?``(?!`)                        # ``literal``
              | :[\w:+.-]{1,40}: `[^`]+` )              # :role:`target`
    | (?P<link> `[^`]+`_{1,2} )                         # `text <address>`_
    | (?P<html> (?<!\S) \|[\w -]{1,40}\|_{0,2} )        # |substitution|
    | `[^`]+`                                           # The default role, which many projects use for code.
    """,
    re.VERBOSE | re.DOTALL,
)
# A directive, or the text under `::`, as far as it is indented.
_BLOCK = regex(r"(?:^[ ]*\.\.[ ].*|(?<=::)$)(?:\n+[ \t]+.*)*", re.MULTILINE)


def rst_inlines(text: str) -> Iterator[tuple[InlineKind, Span]]:
    for match in _INLINE.finditer(text):
        yield "link" if match["link"] else "html" if match["html"] else "code", Span(*match.span())


def rst_blocks(text: str) -> list[Span]:
    """The directives and literal blocks."""
    return [Span(*match.span()) for match in _BLOCK.finditer(text) if match[0]]


def without_role(code: str) -> str:
    """The name that a role such as :func:`~app.run` refers to. Other code stays as it is."""
    return code.partition("`")[2].lstrip("~!") if code.startswith(":") else code


def from_markdown(text: str) -> str:
    """Rewrite Markdown's code spans and links. What is reStructuredText already stays as it is."""
    if text == "`":
        return "``"  # One side of a code span, as a fix may insert it.
    edits = [Edit(*span, f"`{words.replace('`', '')} <{address}>`__") for span, words, address in links_in(text)]
    for span in code_spans(text):
        is_rst = text.startswith("``", span.start) or text[span.end : span.end + 1] == "_"
        has_role = text[: span.start].endswith(":") and text[: span.start].split()[-1].lstrip("(").startswith(":")
        if not is_rst and not has_role and not any(edit.start <= span.start < edit.end for edit in edits):
            edits.append(Edit(*span, f"`{span.of(text)}`"))
    return apply_edits(text, edits)


def from_markdown_blocks(text: str) -> str:
    """Rewrite a whole note: fenced code becomes a literal block, and a list gets the blank line that it needs."""
    source = Source(text)
    edits = []
    for leaf in source.leaves:
        span, lines = source.span(leaf), source.lines[leaf.first : leaf.last]
        if leaf.kind == "fence":
            code = lines[1:-1] if lines[-1].strip().startswith(leaf.fence) else lines[1:]
            new = "\n".join(["::", "", *(line and f"    {line}" for line in code)])
        elif leaf.kind == "text":
            new = from_markdown(span.of(text))
        else:
            continue
        is_tight = leaf.first > 0 and source.lines[leaf.first - 1].strip()
        edits.append(Edit(*span, f"\n{new}" if is_tight else new))
    return apply_edits(text, edits)
