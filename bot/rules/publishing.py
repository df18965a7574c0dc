"""Notes that relnote can read, but that the project's own tool would lose or refuse."""

from collections.abc import Iterator
from dataclasses import replace

from bot.model.origin import DESCRIPTION
from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.block import Block
from bot.notes.reading import Reading
from bot.notes.writing import Wording, rewritten
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, Scope, rule
from bot.rules.engine import MOST_NOTES
from bot.settings.dialect import Publisher
from bot.text.escape import code
from bot.text.markdown import BULLET
from bot.text.patterns import regex

_OUTER_BULLET = regex(r"(?<=[\r\n])[-*+](?=[ \t])")
_NOT_PROSE = regex(r"(?m)^[ \t]*+(?:$|[-*+][ \t]|```|<!--)")


@rule(
    "lost-by-publisher",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="**Notes:** Fixed a crash on exit.",
    good="Notes: Fixed a crash on exit.",
    given=Given(config="preset: electron"),
)
def lost_by_publisher(context: Context) -> Iterator[Problem]:
    """The tool that publishes the notes can be stricter than a reader. The `publisher` keys say in what."""
    tool, reading = context.config.publisher, context.reading
    problems = list(_refused_types(context, tool))
    for text in tool.dropped_by:
        if reading.note and (at := reading.source.text.find(text)) >= 0:
            message = f"drops the note if the description holds {code(text)}, even in a comment. Remove that."
            problems.append(Problem(message, at))
    for block in reading.blocks[:MOST_NOTES]:
        # A malformed block, and a NONE that is left beside a note, have findings of their own.
        if not block.defect and (block.has_note or (block.is_none and not reading.note)):
            for check in (_other_marker, _other_none, _other_bullets):
                problems += check(reading, block, tool)
    if tool.one_line:
        problems += _wrapped_notes(reading)
    for problem in problems:
        yield replace(problem, message=f"{tool.name} {problem.message}")


def _refused_types(context: Context, tool: Publisher) -> Iterator[Problem]:
    """Report each block whose type the publishing tool refuses, unless the config lists its own types."""
    # The project's own list of types, where it has one, replaces the tool's.
    if context.config.notes.types:
        return
    for block in context.notes.blocks[:MOST_NOTES]:
        # An empty block in the description is how such a project says that there is nothing to publish.
        if block.type in tool.refused_types and (block.content or block.origin != DESCRIPTION):
            known = [name for name in context.config.dialect.types if name not in tool.refused_types]
            advice = f"Use one of {', '.join(map(code, [*known, *tool.extra_types]))}."
            if not block.content:
                advice = "Delete the file, and put this block in the description."
            yield Problem(f"does not know the type `{block.type}`. {advice}", block.span.start, origin=block.origin)


def _other_marker(reading: Reading, block: Block, tool: Publisher) -> Iterator[Problem]:
    """Report a block whose marker is not written exactly as the publishing tool requires."""
    dialect = reading.dialect
    marker = dialect.marker(block.type, *block.fields.audiences)
    opening = block.span.of(reading.source.text).splitlines()[0]
    if dialect.form == "fence":
        is_exact = opening.rstrip().lstrip("`") == marker
    else:
        marker = marker.rstrip(":") + ":"
        is_exact = f"{opening} ".lower().startswith(f"{marker} ".lower())
    if tool.exact_marker and not is_exact:
        has_fix = block.has_note or block.text == dialect.none
        fix = rewritten(reading, block, Wording(block.text), tool.extra_types) if has_fix else ()
        yield Problem(f"finds the note only under a plain `{marker}`, written exactly so.", block.span.start, fix)


def _other_none(reading: Reading, block: Block, tool: Publisher) -> Iterator[Problem]:
    said = {block.content, block.content.lower().strip("`").removesuffix(".")}
    if tool.none_words and block.is_none and block.content and said.isdisjoint(tool.none_words):
        word = tool.none_words[0]
        # More than a few words give a reason, which a fix must not delete.
        fix = block.passage.replaced(reading.source, word) if len(block.text.split()) == 1 else ()
        yield Problem.about(block, f"would take this for a note. Write only `{word}`.", fix)


def _other_bullets(reading: Reading, block: Block, tool: Publisher) -> Iterator[Problem]:
    # An indented bullet is part of the note above it.
    bullets = _OUTER_BULLET.finditer(reading.source.text, *block.passage.span)
    fix = tuple(Edit(*bullet.span(), tool.bullet) for bullet in bullets if tool.bullet and bullet[0] != tool.bullet)
    if fix and BULLET.match(block.text):
        yield Problem(f"reads only bullets that start with `{tool.bullet}`.", fix=fix)


def _wrapped_notes(reading: Reading) -> Iterator[Problem]:
    for entry in reading.entries[:MOST_NOTES]:
        if "\n" in entry.text and not entry.defect:
            joined = " ".join(map(str.strip, entry.text.split("\n")))
            fix = () if _NOT_PROSE.search(entry.text) else entry.passage.replaced(reading.source, joined)
            yield Problem.about(entry, "cannot read a note that runs over several lines. Put it on one.", fix)
