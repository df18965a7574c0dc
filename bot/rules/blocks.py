"""Rules about the block itself: that it is there, renders, and says one thing."""

import re
from collections.abc import Iterable, Iterator

from bot.model.errors import choose
from bot.model.origin import DESCRIPTION
from bot.model.text import Edit, apply_edits
from bot.model.verdict import Severity, Status
from bot.notes.block import Block
from bot.notes.meaning import stray_none
from bot.notes.note import Note
from bot.notes.reading import Reading
from bot.notes.writing import Wording, rewritten
from bot.origins.creating import asks_for_file
from bot.origins.diff import unlisted_files
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, Scope, rule
from bot.rules.engine import LONGEST_NOTE, MOST_CHARACTERS, MOST_NOTES, notes_to_check
from bot.text.markdown import covers
from bot.text.sentences import series
from bot.tools.fragments import fragment_folders

_BARE_WORDS = 4
# Prow and krel search the raw description for this text, and read from the first match to the next three backticks.
_PROW_FENCE = "```release-note"
_KREL_FENCE = re.compile(r"`{3,}release-notes?\r?\n")

GOOD = "```release-note\nFixed a crash on start-up.\n```"


@rule("missing-note", Severity.ERROR, scope=Scope.BODY, bad="```release-note\n\n```", good=GOOD)
def missing_note(context: Context) -> Iterator[Problem]:
    """A pull request has a release note or says that it needs none, unless relnote is confident that none is due."""
    blocks, dialect = context.notes.blocks, context.config.dialect
    said_already = "placeholder" not in context.ignored and any(block.is_placeholder for block in blocks)
    may_be_unseen = context.config.notes.in_diff and "diff" in context.pull.cut_short
    if context.status is not Status.MISSING or said_already or may_be_unseen or context.is_unasked or context.spared:
        return
    at, origin = (blocks[0].span.start, blocks[0].origin) if blocks else (0, DESCRIPTION)
    if dialect.none_type:
        none = f"an empty `{dialect.marker(dialect.none_type)}` block"
    else:
        none = f"`{dialect.none}`" if dialect.none else "nothing in it"
    if label := context.label_requiring_note:
        message = f"A pull request labelled `{label}` needs a release note, so none is not accepted."
    elif context.is_blank and context.parents:
        names = ", ".join(f"#{parent.number}" for parent in context.parents if not parent.status.has_note)
        message = (
            f"There is no release note to inherit from {names}. "
            f"Write one here, or {none}; or add it there and re-run this check."
        )
    elif asks_for_file(context.config):
        message = _missing_from_files(context)
    elif blocks:
        message = f"The release note is not written yet. Say what changes for users, or write {none}."
    elif (fence := f"```{dialect.marker()}") in context.pull.body:
        at = context.pull.body.index(fence)
        message = (
            f"The `{dialect.marker()}` fence here is in a comment, a quote, a sentence or other code, "
            "so it counts as an example. Give the note a block of its own."
        )
    else:
        place = f"`{dialect.marker()}` {'block' if dialect.form == 'fence' else 'line'}"
        message = f"The description has no {place}. Add one that says what changes for users, or {none}."
    yield Problem(message, at, origin=origin)


def _missing_from_files(context: Context) -> str:
    config = context.config
    if config.notes.origins[0] == "changelog":
        place = f"an entry among the unreleased changes in {_one_of(config.notes.changelogs)}"
    else:
        place = f"a file in {_one_of(fragment_folders(config))}"
    if context.notes.is_misplaced:
        return f"This project's releases do not read the description. Move the note to {place}."
    if context.notes.path:
        return "This file holds no note yet. Say what changes for users."
    advice = f"Add {place} that says what changes for users."
    return f"{unlisted_files(context.pull) or 'This pull request adds no release note.'} {advice}"


def _one_of(paths: tuple[str, ...]) -> str:
    return series([f"`{path}`" for path in paths], "or", most=3)


@rule("placeholder", Severity.ERROR, scope=Scope.BODY, bad="```release-note\nTBD\n```", good=GOOD)
def placeholder(context: Context) -> Iterator[Problem]:
    """A placeholder would be published as it stands."""
    for block in context.notes.blocks[:MOST_NOTES]:
        if block.is_placeholder and context.status is not Status.NONE:
            advice, fix = ("Remove it", _removal(block)) if context.notes.note else ("Write the note", ())
            holder = "block" if block.origin == DESCRIPTION else block.origin.kind
            yield Problem.about(block, f"The {holder} holds a placeholder. {advice}.", fix)


@rule(
    "malformed-block",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="```release-note Fixed a crash on start-up.\n```",
    good=GOOD,
)
def malformed_block(context: Context) -> Iterator[Problem]:
    """relnote recovers a block that was plainly meant, but GitHub shows it wrongly and other tools lose it."""
    for reading in context.notes.readings[:MOST_NOTES]:
        broken = [block for block in reading.blocks[:MOST_NOTES] if block.defect]
        # A leftover beside a real note is removed by another rule, which mends it too.
        kept = [block for block in broken if block.has_note or not reading.note]
        extra_types = context.config.publisher.extra_types
        repairs = {block: rewritten(reading, block, Wording(block.text), extra_types) for block in kept}
        works = repairs and _mends(reading, repairs.values())
        for block in broken:
            message = f"{block.defect}, so other tools will misread this block."
            yield Problem(message, block.span.start, repairs.get(block, ()) if works else (), origin=block.origin)


def _removal(block: Block) -> tuple[Edit, ...]:
    """Make the fix that removes a leftover block, if the author has written nothing else in it."""
    is_bare = len(block.content.split()) <= _BARE_WORDS
    return (Edit.delete(*block.span),) if is_bare and block.origin == DESCRIPTION else ()


def _mends(reading: Reading, repairs: Iterable[Edit]) -> bool:
    """Tell whether the repairs leave fewer broken blocks, and the same note."""
    mended = reading.reread(apply_edits(reading.source.text, repairs))
    before, after = (sum(bool(block.defect) for block in each.blocks) for each in (reading, mended))
    return after < before and mended.status is reading.status and mended.note.split() == reading.note.split()


@rule("conflicting-none", Severity.WARNING, scope=Scope.BODY, bad=f"```release-note\nNONE\n```\n\n{GOOD}", good=GOOD)
def conflicting_none(context: Context) -> Iterator[Problem]:
    """A NONE left beside a real note hides the note from tools that read only the first block."""
    if not context.notes.note:
        return
    message = "This says there is no note, but there is one. Remove the leftover."
    for block in context.notes.blocks[:MOST_NOTES]:
        # An empty file speaks for one part of the change, and hides no other note.
        if block.is_none and block.origin == DESCRIPTION:
            yield Problem(message, block.span.start, _removal(block))
        elif not block.is_none and (stray := stray_none(block.text)):
            reading = context.notes.at(block.origin)
            line_start = 0 if stray.start == 0 else block.text.rfind("\n") + 1
            fix = reading.format.write(block.passage, reading.source, apply_edits(block.text, [stray]))
            yield Problem(message, block.passage.offset(reading.source, line_start), fix, origin=block.origin)


@rule("leftover-comment", Severity.WARNING, bad="<!-- Your note -->\nFixed a crash.", good="Fixed a crash.")
def leftover_comment(note: Note, context: Context) -> Iterator[Problem]:
    """Inside the block, the template's comment is part of the note."""
    for start, end in note.source.comments:
        if note.text.endswith("-->", start, end):
            if not note.text[start - 1 : start].strip():
                end = len(note.text) - len(note.text[end:].lstrip())
            yield Problem("Remove the HTML comment from the note.", fix=Edit.delete(start, end))


@rule(
    "note-type",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="```release-note:bugg\nFixed a crash.\n```",
    good="```release-note:bug\nFixed a crash.\n```",
    given=Given(config="dialect: {markers: ['release-note:{type}'], types: [bug, enhancement]}"),
)
def note_type(context: Context) -> Iterator[Problem]:
    """Where a project sorts its notes by type, each note has one of the project's types."""
    for block in context.notes.entries[:MOST_NOTES]:
        dialect = context.notes.at(block.origin).dialect
        # A file's fences are for its tool to judge.
        if not dialect.types or (dialect.typed_fence and block.origin.path):
            continue
        at = (block if dialect.typed_fence else block.passage).span.start
        if block.type not in (*dialect.types, *context.config.publisher.extra_types):
            yield Problem(choose("type", block.type, dialect.types), at, origin=block.origin)
        for audience in block.fields.audiences:
            if dialect.audiences and audience not in dialect.audiences:
                yield Problem(choose("audience", audience, dialect.audiences), at, origin=block.origin)


@rule("unchecked-text", Severity.WARNING, scope=Scope.BODY, bad="\n".join([GOOD] * (MOST_NOTES + 1)), good=GOOD)
def unchecked_text(context: Context) -> Iterator[Problem]:
    """The wording rules read at most 30 notes of a pull request, of up to 10,000 characters each and 20,000 in all."""
    entries, checked = context.notes.entries, notes_to_check(context.notes)
    for entry in entries[:MOST_NOTES]:
        if len(entry.text) > LONGEST_NOTE:
            limit = f"the limit of {LONGEST_NOTE:,} characters"
            yield Problem.about(entry, f"This note is past {limit}, so its wording was not checked.")
        elif entry not in checked:
            limit = f"the limit of {MOST_CHARACTERS:,} characters in all"
            yield Problem.about(entry, f"The notes are past {limit}, so wording was not checked from here on.")
            return
    if len(entries) > MOST_NOTES:
        yield Problem.about(entries[MOST_NOTES], f"Only the first {MOST_NOTES} notes were checked.")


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
    first = body.find(_PROW_FENCE)
    if 0 <= first < block.span.start:
        is_reported = covers([other.span for other in reading.blocks if other.text], first)
        return None if is_reported else "Prow and krel would read an earlier block or example instead. Remove that."
    if written.startswith("~"):
        return "Prow and krel do not read a block fenced with tildes. Use three backticks."
    if not _KREL_FENCE.match(written):
        return "krel would lose this note. Open it with three backticks and `release-note`, with no space on the line."
    if "```" in block.text:
        return "Prow and krel would cut this note at its code block. Indent the code by four spaces instead."
    if not written.rstrip(" \t").rstrip("`").endswith("\n"):
        return "krel would not find the end of this block. Start the closing fence at the left margin."
    return None
