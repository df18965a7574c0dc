"""Running the rules, and applying their safe fixes until nothing changes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from bot.change.backports import parent_numbers
from bot.change.title import commit_type
from bot.model.limits import BODY_BYTES
from bot.model.origin import Fix, Markup, Origin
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
    message: str
    at: int
    fix: tuple[Edit, ...]
    suggestion: str | None
    """The whole note after the suggested rewrite."""
    origin: Origin

    def finding(self, reading: Reading, at: int, can_fix: bool) -> Finding:
        """Make the finding for an offset of the text at an origin."""
        line, column = reading.source.position(at)
        return Finding(
            self.rule.name,
            self.severity,
            self.message,
            line=reading.origin.first_line + line - 1,
            column=column,
            fixable=can_fix and bool(self.fix),
            suggestion=self.suggestion,
            origin=reading.origin,
            line_text=reading.source.lines[line - 1],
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
    fixed = mended = _with_blocks_mended(context, block_hits)
    checked = cache(partial(check_note, context=context))
    texts: dict[Origin, dict[Passage, str]] = defaultdict(dict)
    for entry in notes_to_check(mended):
        texts[entry.origin][entry.passage] = checked(entry.note).fixed
    reworded = {origin: _reworded(mended.at(origin), texts[origin]) for origin in texts}
    for reading in filter(None, reworded.values()):
        fixed = fixed.with_reading(reading)

    findings = []
    for hit in block_hits:
        reading = notes.at(hit.origin)
        findings.append(hit.finding(reading, hit.at, not hit.origin.path or mended.at(hit.origin) is not reading))
    for entry in notes_to_check(notes):
        reading, can_fix = notes.at(entry.origin), bool(reworded.get(entry.origin, True))
        for hit in checked(entry.note).hits + _run(Scope.ADVICE, context, entry.note):
            findings.append(hit.finding(reading, entry.passage.offset(reading.source, hit.at), can_fix))
    rank = {reading.origin: index for index, reading in enumerate(notes.readings + notes.retouched)}
    findings = sorted(dict.fromkeys(findings), key=lambda finding: (rank[finding.origin], finding.line, finding.column))
    pairs = zip(notes.readings, fixed.readings, strict=True)
    fixes = (Fix(old.origin, old.source.text, new.source.text) for old, new in pairs)
    return CheckedPull(tuple(findings), fixed, tuple(fix for fix in fixes if fix.before != fix.after))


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
    edits = [reading.format.write(old, reading.source, new) for old, new in texts.items() if new != old.text]
    result = _edited(reading, edits) if edits else reading
    wanted = " ".join(texts.get(entry.passage, entry.text) for entry in reading.entries)
    return result if " ".join(entry.text for entry in result.entries).split() == wanted.split() else None


def fix_text(text: str, context: Context, note_type: str | None = None) -> str:
    return check_note(Note(text, note_type), context).fixed


def check_note(note: Note, context: Context, held_back: frozenset[str] = frozenset()) -> CheckedNote:
    """Run the wording rules, and apply their fixes until they settle.

    Where some rules never settle, start again with their fixes `held_back`, and say so in their messages.
    """

    def hits_in(current: Note) -> list[Hit]:
        found = _run(Scope.WORDING, context, current) if len(note.text) <= LONGEST_NOTE else []
        why = " The fix of `{}` never settles here, so it was left out."
        return [
            replace(hit, fix=(), message=hit.message + why.format(hit.rule.name)) if hit.rule.name in held_back else hit
            for hit in found
        ]

    reported = hits = hits_in(note)
    text, restless = note.text, set()
    for count in range(MOST_ROUNDS):
        if not (fixing := _compatible(hits)):
            # A rewrite is put on top of the safe fixes, so that taking it leaves nothing more to do.
            rewrites = {hit.message: hit.suggestion for hit in hits if hit.suggestion}
            return CheckedNote(
                [replace(hit, suggestion=rewrites.get(hit.message, hit.suggestion)) for hit in reported], text
            )
        # Sound fixes are done in the first few rounds.
        restless |= {hit.rule.name for hit in fixing if count > MOST_ROUNDS // 2}
        text = apply_edits(text, (edit for hit in fixing for edit in hit.fix)).strip()
        if not _same_kind(note.text, text):
            return CheckedNote([replace(hit, fix=()) for hit in reported], note.text)
        hits = hits_in(replace(note, text=text))
        # One fix can uncover another problem, such as a verb behind a stray quote. It is shown at the same words.
        known = {hit.rule.name for hit in reported}
        reported = reported + [
            replace(hit, at=max(0, note.text.find(text[hit.at :][:_TRACED_CHARACTERS] or ".")))
            for hit in hits
            if hit.rule.name not in known
        ]
    return check_note(note, context, held_back | restless)


def _with_blocks_mended(context: Context, hits: list[Hit]) -> PullNotes:
    """Apply the fixes of the rules about blocks, each at its own origin."""
    notes = context.notes
    for _ in range(_BLOCK_ROUNDS):
        origins = {hit.origin for hit in hits if hit.fix}
        for origin in origins:
            fixing = _compatible(hit for hit in hits if hit.origin == origin)
            notes = notes.with_reading(_edited(notes.at(origin), [edit for hit in fixing for edit in hit.fix]))
        hits = _run(Scope.BODY, _holding(context, notes)) if origins else []
    return notes


def _holding(context: Context, notes: PullNotes) -> Context:
    """Return the context as it would be with these notes. The pull request's patches stay as they are."""
    pull = replace(context.pull, body=notes.description.source.text)
    return replace(context, pull=pull, readings=notes.readings)


def _edited(reading: Reading, edits: list[Edit]) -> Reading:
    """Apply the edits, unless they would take the text past its limit or change a file's other fields."""
    text = apply_edits(reading.source.text, edits)
    edited = reading.reread(text) if len(text.encode(errors="replace")) <= BODY_BYTES else reading
    return edited if edited.keeps_fields_of(reading) else reading


def notes_to_check(notes: PullNotes) -> list[Block]:
    """Return the first notes, as far as the limits allow. One that is too long by itself is passed over."""
    entries = [entry for entry in notes.entries[:MOST_NOTES] if len(entry.text) <= LONGEST_NOTE]
    return entries[: bisect_right(list(accumulate(len(entry.text) for entry in entries)), MOST_CHARACTERS)]


def _run(scope: Scope, context: Context, note: Note | None = None) -> list[Hit]:
    """Run each rule of the scope that is switched on, once."""
    hits = []
    for rule in all_rules().values():
        severity = rule.scope is scope and rule.name not in context.ignored and severity_of(rule, context.config)
        if not severity or (rule.needs is Need.HISTORY and not context.earlier.notes):
            continue
        problems = list(rule.check(note, context) if note else rule.check(context))
        # The trial comes second, since most notes give no cause for one.
        if problems and is_enforced(rule, context):
            hits += [_hit(rule, severity, problem, note) for problem in problems]
    return hits


def _hit(rule: Rule, severity: Severity, problem: Problem, note: Note | None) -> Hit:
    """Complete a problem. Rules write Markdown, so what they write is turned into the note's own markup."""
    fix, rewrite = ((edits,) if isinstance(edits, Edit) else edits for edits in (problem.fix, problem.suggestion))
    at = min((edit.start for edit in fix + rewrite), default=0) if problem.at is None else problem.at
    message = problem.message
    if note and note.markup is Markup.RESTRUCTUREDTEXT:
        fix, rewrite = (
            tuple(replace(edit, text=from_markdown(edit.text)) for edit in edits) for edits in (fix, rewrite)
        )
        message = message.replace(" in backticks", " in double backticks")
    suggestion = apply_edits(note.text, rewrite) if note and rewrite else None
    return Hit(rule, severity, message, at, fix, suggestion, problem.origin)


def _compatible(hits: Iterable[Hit]) -> list[Hit]:
    """Choose hits whose fixes do not touch each other. The rest get their turn in the next round."""
    chosen: list[Hit] = []
    taken: set[int] = set()
    for hit in hits:
        reach = {at for edit in hit.fix for at in range(edit.start, edit.end + 1)}
        if reach and taken.isdisjoint(reach):
            chosen.append(hit)
            taken |= reach
    return chosen


def _same_kind(before: str, after: str) -> bool:
    """Tell whether the text is still a note, and as urgent as it was. Fixes that change either are not safe."""
    content = without_comments(after)
    still_a_note = bool(content) and not is_none(content) and not is_placeholder(content)
    return still_a_note and requires_action(without_comments(before)) == requires_action(content)
