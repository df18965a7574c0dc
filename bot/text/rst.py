"""The little of reStructuredText that a note uses: code, roles and links."""

import re
from collections.abc import Iterator

from bot.model.text import Edit, Span, apply_edits
from bot.text.markdown import Source, code_spans, links_in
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
_BLOCK = regex(r"(?P<block>(?:^[ ]*\.\.[ ].*|(?<=::)$)(?:\n+[ \t]+.*)*)", re.MULTILINE)
_ROLE_BEFORE = regex(r"(?<![^\s(]):\S*:\Z")


def rst_spans(text: str) -> Iterator[tuple[str, Span]]:
    """Yield all that is not prose, with its kind: "code", "link", "html" or "block"."""
    for match in [*_INLINE.finditer(text), *_BLOCK.finditer(text)]:
        yield match.lastgroup or "code", Span(*match.span())


def without_role(code: str) -> str:
    """Return the name that a role such as :func:`~app.run` refers to. Other code stays as it is."""
    return code.partition("`")[2].lstrip("~!") if code.startswith(":") else code


def from_markdown(text: str) -> str:
    """Rewrite Markdown's code spans and links. What is reStructuredText already stays as it is."""
    if text == "`":
        return "``"  # One side of a code span, as a fix may insert it.
    edits = [Edit(*span, f"`{words.replace('`', '')} <{address}>`__") for span, words, address in links_in(text)]
    for span in code_spans(text):
        is_rst = text.startswith("``", span.start) or text.startswith("_", span.end)
        is_in_link = any(edit.start <= span.start < edit.end for edit in edits)
        if not (is_rst or is_in_link or _ROLE_BEFORE.search(text, max(0, span.start - 50), span.start)):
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
