"""Running the rules, and applying their safe fixes until nothing changes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.change.backports import parent_numbers
from bot.change.title import commit_type
from bot.model.limits import BODY_BYTES
from bot.model.origin import DESCRIPTION, Fix, Markup, Origin
from bot.model.text import Edit, apply_edits
from bot.model.values import value_class
from bot.model.verdict import Finding, Severity
from bot.notes.block import Block, Passage
from bot.notes.meaning import is_none, is_placeholder, requires_action, without_comments
from bot.notes.note import Note
from bot.notes.reading import Reading
from bot.origins.finding import PullNotes
from bot.rules.catalog import all_rules, severity_of, unsuited
from bot.rules.context import Context
from bot.rules.definition import Need, Problem, Rule, Scope, Written
from bot.rules.trial import is_enforced
from bot.text.markdown import Source
from bot.text.rst import from_markdown

MOST_ROUNDS = 12
_BLOCK_ROUNDS = 3
_TRACED_CHARACTERS = 8
# Together these bound the work for one pull request. `unchecked-text` tells the author when they bite.
LONGEST_NOTE = 10_000
MOST_NOTES = 30
MOST_CHARACTERS = 20_000


@value_class
class Hit:
    """A rule's problem at its configured severity, before it has a line and becomes a finding."""

    rule: Rule
    severity: Severity
    problem: Problem
    suggestion: str | None = None

    def without_fix(self, why: str = "") -> "Hit":
        problem = self.problem
        return replace(
            self, problem=Problem(problem.message + why, problem.offset, (), problem.suggestion, problem.origin)
        )

    def finding(self, source: Source, offset: int, origin: Origin = DESCRIPTION) -> Finding:
        line, column = source.position(offset)
        return Finding(
            self.rule.name,
            self.severity,
            self.problem.message,
            line=origin.first_line + line - 1,
            column=column,
            fixable=bool(self.problem.fix_edits),
            suggestion=self.suggestion,
            origin=origin,
            line_text=source.lines[line - 1],
        )


class CheckedNote(NamedTuple):
    """What the wording rules find, at offsets of the note as given, and its text after their safe fixes."""

    hits: list[Hit]
    fixed: str


@value_class
class CheckedPull:
    """What the rules find in a pull request, and its notes after their safe fixes."""

    findings: tuple[Finding, ...]
    fixed_notes: PullNotes
    fixes: tuple[Fix, ...] = ()

    @property
    def fixed(self) -> Reading:
        """The description after the safe fixes."""
        return self.fixed_notes.description


def check_pull(context: Context) -> CheckedPull:
    """Run every rule on the notes at every origin. Blocks are mended first, and then the wording inside them."""
    context = _without_inapplicable_rules(context)
    notes = context.notes
    block_hits = _run(Scope.BODY, context)
    mended = _with_blocks_mended(context, block_hits)
    distinct = {block.note(passage) for block, passage in [*notes_to_check(notes), *notes_to_check(mended)]}
    checked = {note: check_note(note, context) for note in distinct}

    fixed = mended
    entries = notes_to_check(mended)
    unwritable: set[Origin] = set()
    for origin in {block.origin for block, _ in entries}:
        texts = {passage: checked[block.note(passage)].fixed for block, passage in entries if block.origin == origin}
        reworded = _reworded(mended.at(origin), texts)
        if reworded:
            fixed = fixed.with_reading(reworded)
        else:
            unwritable.add(origin)

    findings = []
    for hit in block_hits:
        origin = hit.problem.origin
        is_held_back = origin.path and mended.at(origin) is notes.at(origin)
        findings.append(
            (hit.without_fix() if is_held_back else hit).finding(notes.at(origin).source, hit.problem.offset, origin)
        )
    for block, passage in notes_to_check(notes):
        note, source = block.note(passage), notes.at(block.origin).source
        hits = checked[note].hits + _run(Scope.ADVICE, context, note)
        if block.origin in unwritable:
            hits = [hit.without_fix() for hit in hits]
        findings += [hit.finding(source, passage.offset(source, hit.problem.offset), block.origin) for hit in hits]
    return CheckedPull(_in_order(findings, notes), fixed, _fixes(notes, fixed))


def _without_inapplicable_rules(context: Context) -> Context:
    notes = context.notes
    ways = {
        Written.AS_TITLE: notes.is_title,
        Written.AS_TYPED_TITLE: notes.is_title and commit_type(context.pull.title),
        Written.EARLIER: notes.is_mended,
        Written.AS_BACKPORT: parent_numbers(context.pull),
        Written.BEFORE_REFERENCES: any(block.ends_after_wording for block in notes.blocks),
    }
    ignored = context.ignored.union(*(unsuited(way) for way, holds in ways.items() if holds))
    return context if ignored == context.ignored else replace(_holding(context, notes), ignored=ignored)


def _reworded(reading: Reading, texts: dict[Passage, str]) -> Reading | None:
    """Write these texts at their origin. None if they would not read back, as when a fix breaks a file's syntax."""
    changed = {passage: text for passage, text in texts.items() if text != passage.text}
    if not changed:
        return reading
    result = _edited(reading, [reading.format.write(it, reading.source, text) for it, text in changed.items()])
    wanted = " ".join(changed.get(passage, passage.text) for _, passage in reading.entries)
    written = " ".join(passage.text for _, passage in result.entries)
    return result if written.split() == wanted.split() else None


def _in_order(findings: list[Finding], notes: PullNotes) -> tuple[Finding, ...]:
    rank = {reading.origin: index for index, reading in enumerate(notes.readings + notes.retouched)}
    return tuple(sorted(dict.fromkeys(findings), key=lambda it: (rank[it.origin], it.line, it.column)))


def _fixes(before: PullNotes, after: PullNotes) -> tuple[Fix, ...]:
    pairs = zip(before.readings, after.readings, strict=True)
    fixes = (Fix(old.origin, old.source.text, new.source.text) for old, new in pairs)
    return tuple(fix for fix in fixes if fix.before != fix.after)


def fix_text(text: str, context: Context, note_type: str | None = None) -> str:
    return check_note(Note(text, note_type), context).fixed


def check_note(note: Note, context: Context, held_back: frozenset[str] = frozenset()) -> CheckedNote:
    """Run the wording rules, and apply their fixes until they settle.

    Where some rules never settle, start again with their fixes `held_back`, and say so in their messages.
    """

    def hits_in(current: Note) -> list[Hit]:
        found = _run(Scope.WORDING, context, current) if len(note.text) <= LONGEST_NOTE else []
        why = " The fix of `{}` never settles here, so it was left out."
        return [hit.without_fix(why.format(hit.rule.name)) if hit.rule.name in held_back else hit for hit in found]

    reported = hits = hits_in(note)
    current, restless = note, set()
    for count in range(MOST_ROUNDS):
        if not (fixing := _compatible(hits)):
            return CheckedNote([_with_settled_suggestion(hit, hits) for hit in reported], current.text)
        # Sound fixes are done in the first few rounds.
        restless |= {hit.rule.name for hit in fixing if count > MOST_ROUNDS // 2}
        current = replace(note, text=apply_edits(current.text, _edits_of(fixing)).strip())
        if not _same_kind(note.text, current.text):
            return CheckedNote([hit.without_fix() for hit in reported], note.text)
        hits = hits_in(current)
        # One fix can uncover another problem, such as a verb behind a stray quote.
        known = {hit.rule.name for hit in reported}
        reported = reported + [_traced_back(hit, current, note) for hit in hits if hit.rule.name not in known]
    return check_note(note, context, held_back | restless)


def _with_blocks_mended(context: Context, hits: list[Hit]) -> PullNotes:
    """Apply the fixes of the rules about blocks, each at its own origin."""
    notes = context.notes
    for _ in range(_BLOCK_ROUNDS):
        origins = {hit.problem.origin for hit in hits if hit.problem.fix_edits}
        if not origins:
            break
        for origin in origins:
            edits = _edits_of(_compatible(hit for hit in hits if hit.problem.origin == origin))
            notes = notes.with_reading(_edited(notes.at(origin), edits))
        hits = _run(Scope.BODY, _holding(context, notes))
    return notes


def _holding(context: Context, notes: PullNotes) -> Context:
    """The context as it would be with these notes. The pull request's patches stay as they are."""
    pull = replace(context.pull, body=notes.description.source.text)
    return replace(context, pull=pull, readings=notes.readings)


def _edited(reading: Reading, edits: list[Edit]) -> Reading:
    """Apply the edits, unless they would take the text past its limit or change a file's other fields."""
    text = apply_edits(reading.source.text, edits)
    edited = reading.reread(text) if len(text.encode(errors="replace")) <= BODY_BYTES else reading
    return edited if edited.keeps_fields_of(reading) else reading


def notes_to_check(notes: PullNotes) -> list[tuple[Block, Passage]]:
    """The first notes, as far as the limits allow. One that is too long by itself is passed over."""
    chosen, characters = [], 0
    for block, passage in notes.entries[:MOST_NOTES]:
        if len(passage.text) <= LONGEST_NOTE:
            characters += len(passage.text)
            if characters > MOST_CHARACTERS:
                break
            chosen.append((block, passage))
    return chosen


def _run(scope: Scope, context: Context, note: Note | None = None) -> list[Hit]:
    """Run each rule of the scope that is switched on, once."""
    hits = []
    for rule in all_rules().values():
        severity = rule.scope is scope and rule.name not in context.ignored and severity_of(rule, context.config)
        if not severity or (rule.needs is Need.HISTORY and not context.earlier.notes):
            continue
        problems = list(rule.check(note, context) if note else rule.check(context))
        # The trial comes second, since most notes give no cause for one.
        if not problems or not is_enforced(rule, context):
            continue
        for problem in problems:
            if note and note.markup is Markup.RESTRUCTUREDTEXT:
                problem = _in_rst(problem)
            edits = problem.suggested_edits
            hits.append(Hit(rule, severity, problem, apply_edits(note.text, edits) if note and edits else None))
    return hits


def _in_rst(problem: Problem) -> Problem:
    """Rules write Markdown, so turn what their edits write into reStructuredText."""
    fix, suggestion = (
        tuple(replace(edit, text=from_markdown(edit.text)) for edit in edits)
        for edits in (problem.fix_edits, problem.suggested_edits)
    )
    message = problem.message.replace(" in backticks", " in double backticks")
    return replace(problem, message=message, fix=fix, suggestion=suggestion)


def _compatible(hits: Iterable[Hit]) -> list[Hit]:
    """Choose hits whose fixes do not touch each other. The rest get their turn in the next round."""
    chosen: list[Hit] = []
    taken: set[int] = set()
    for hit in hits:
        reach = {at for edit in hit.problem.fix_edits for at in range(edit.start, edit.end + 1)}
        if reach and taken.isdisjoint(reach):
            chosen.append(hit)
            taken |= reach
    return chosen


def _edits_of(hits: list[Hit]) -> list[Edit]:
    return sorted(edit for hit in hits for edit in hit.problem.fix_edits)


def _same_kind(before: str, after: str) -> bool:
    """Whether the text is still a note, and as urgent as it was. Fixes that change either are not safe."""
    content = without_comments(after)
    still_a_note = bool(content) and not is_none(content) and not is_placeholder(content)
    return still_a_note and requires_action(without_comments(before)) == requires_action(content)


def _traced_back(hit: Hit, fixed: Note, original: Note) -> Hit:
    """Move a hit in the fixed text to the same words in the original, or else to its start."""
    at = original.text.find(fixed.text[hit.problem.offset :][:_TRACED_CHARACTERS] or ".")
    return replace(hit, problem=replace(hit.problem, at=max(at, 0)))


def _with_settled_suggestion(hit: Hit, settled: list[Hit]) -> Hit:
    """Put the suggested rewrite on top of the safe fixes, so that taking it leaves nothing more to do."""
    if hit.suggestion is None:
        return hit
    same = (it for it in settled if (it.rule, it.problem.message) == (hit.rule, hit.problem.message))
    return replace(hit, suggestion=next(same, hit).suggestion)
