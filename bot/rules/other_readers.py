"""Blocks that relnote and GitHub read, but that Prow's plugin or krel would not."""

import re
from collections.abc import Iterator

from bot.notes.block import Block
from bot.notes.reading import Reading
from bot.rules.context import Context
from bot.rules.definition import Problem, Scope, rule

# Both tools search the raw description for this text, take the first match, and stop at the next three backticks.
_OPENING = "```release-note"
_EXACT_OPENING = re.compile(r"`{3,}release-notes?\r?\n")


@rule(
    "lost-by-prow",
    None,
    scope=Scope.BODY,
    bad="~~~release-note\nFixed a crash on exit.\n~~~",
    good="```release-note\nFixed a crash on exit.\n```",
)
def lost_by_prow(context: Context) -> Iterator[Problem]:
    """Prow and krel read only the first `release-note` block, fenced with backticks, up to the next three backticks."""
    reading = context.reading
    notes = [block for block in reading.blocks if block.has_note]
    # A malformed block has its own finding.
    if not notes or any(block.defect for block in notes) or reading.dialect.form != "fence":
        return
    if reason := _why_lost(reading, notes[0]):
        yield Problem(reason, notes[0].span.start)
    elif len(notes) > 1:
        yield Problem("Prow and krel read only the first block. Put all the notes in one.", notes[1].span.start)


def _why_lost(reading: Reading, block: Block) -> str | None:
    body = reading.source.text
    written = block.span.of(body)
    first = body.find(_OPENING)
    if 0 <= first < block.span.start:
        is_reported = any(it.span.start <= first < it.span.end and it.text for it in reading.blocks)
        return None if is_reported else "Prow and krel would read an earlier block or example instead. Remove that."
    if written.startswith("~"):
        return "Prow and krel do not read a block fenced with tildes. Use three backticks."
    if not _EXACT_OPENING.match(written):
        return "krel would lose this note. Open it with three backticks and `release-note`, with no space on the line."
    if "```" in block.text:
        return "Prow and krel would cut this note at its code block. Indent the code by four spaces instead."
    if not written.rstrip(" \t").rstrip("`").endswith("\n"):
        return "krel would not find the end of this block. Start the closing fence at the left margin."
    return None
