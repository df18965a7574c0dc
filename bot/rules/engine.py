"""Running the rules, and applying their safe fixes until nothing changes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.model.limits import BODY_BYTES
from bot.model.text import Edit, apply_edits
from bot.model.verdict import Finding, Severity
from bot.notes.block import Passage
from bot.notes.meaning import is_none, is_placeholder, requires_action, without_comments
from bot.notes.note import Note
from bot.notes.reading import Reading, read_notes
from bot.rules.catalog import all_rules, severity_of
from bot.rules.context import Context
from bot.rules.definition import Problem, Rule, Scope
from bot.text.markdown import Source

MOST_ROUNDS = 12
_BLOCK_ROUNDS = 3
# Together these bound the work for one description. `unchecked-text` tells the author when they bite.
LONGEST_NOTE = 10_000
MOST_NOTES = 30
MOST_CHARACTERS = 20_000


@dataclass(frozen=True, slots=True)
class Hit:
    rule: Rule
    severity: Severity
    problem: Problem
    suggestion: str | None = None

    def finding(self, source: Source, offset: int) -> Finding:
        fixable = bool(self.problem.fix_edits)
        return Finding(
            self.rule.name, self.severity, self.problem.message, *source.position(offset), fixable, self.suggestion
        )


@dataclass(frozen=True, slots=True)
class Checked:
    findings: tuple[Finding, ...]
    fixed: Reading


def check_pull(context: Context) -> Checked:
    reading = context.reading
    source = reading.source
    hits = _run(Scope.BODY, context)
    findings = [hit.finding(source, hit.problem.offset) for hit in hits]
    fixes: dict[Note, str] = {}
    for note, passage in notes_to_check(reading):
        wording, fixes[note] = check_note(note, context)
        advice = _run(Scope.ADVICE, context, note)
        findings += [hit.finding(source, passage.offset(source, hit.problem.offset)) for hit in wording + advice]
    mended = _with_blocks_mended(context, hits)
    edits = []
    for note, passage in notes_to_check(mended):
        text = fixes[note] if note in fixes else check_note(note, context)[1]
        if text != note.text:
            edits.append(passage.replaced(mended.source, text))
    ordered = sorted(dict.fromkeys(findings), key=lambda finding: (finding.line, finding.column))
    body = _edited(mended.source.text, edits)
    return Checked(tuple(ordered), read_notes(body, mended.dialect) if body else mended)


def fix_text(text: str, context: Context, note_type: str | None = None) -> str:
    return check_note(Note(text, note_type), context)[1]


def check_note(note: Note, context: Context) -> tuple[list[Hit], str]:
    """What the wording rules find, at offsets of the note as given, and the note after their safe fixes."""
    if len(note.text) > LONGEST_NOTE:
        return [], note.text
    reported = hits = _run(Scope.WORDING, context, note)
    current = note
    rounds: list[list[Edit]] = []
    while edits := _compatible(hits):
        current = replace(note, text=apply_edits(current.text, edits).strip())
        rounds.append(edits)
        if len(rounds) > MOST_ROUNDS or not _same_kind(note.text, current.text):
            # Fixes that undo each other, or that unmake the note, are not safe.
            return [replace(hit, problem=replace(hit.problem, at=hit.problem.offset, fix=())) for hit in reported], (
                note.text
            )
        hits = _run(Scope.WORDING, context, current)
        # One fix can uncover another problem, such as a verb behind a stray quote.
        known = {hit.rule.name for hit in reported}
        reported = reported + [_traced_back(hit, rounds, note) for hit in hits if hit.rule.name not in known]
    return [_with_settled_suggestion(hit, hits) for hit in reported], current.text


def _with_blocks_mended(context: Context, hits: list[Hit]) -> Reading:
    for _ in range(_BLOCK_ROUNDS):
        if (body := _edited(context.pull.body, _compatible(hits))) is None:
            break
        context = replace(context, pull=replace(context.pull, body=body))
        hits = _run(Scope.BODY, context)
    return context.reading


def _edited(body: str, edits: list[Edit]) -> str | None:
    """None without edits, and where they would take a description past its limit."""
    edited = apply_edits(body, edits) if edits else None
    return edited if edited is None or len(edited.encode(errors="replace")) <= BODY_BYTES else None


def notes_to_check(reading: Reading) -> Iterator[tuple[Note, Passage]]:
    """The first notes, as far as the limits allow. One that is too long by itself is passed over."""
    left = MOST_CHARACTERS
    for block, passage in reading.entries[:MOST_NOTES]:
        if len(passage.text) <= LONGEST_NOTE:
            if (left := left - len(passage.text)) < 0:
                return
            yield Note(passage.text, block.type), passage


def _run(scope: Scope, context: Context, note: Note | None = None) -> list[Hit]:
    hits = []
    for rule in all_rules().values():
        if rule.scope is scope and rule.name not in context.ignored and (severity := severity_of(rule, context.config)):
            for problem in rule.check(note, context) if note else rule.check(context):
                edits = problem.suggested_edits
                hits.append(Hit(rule, severity, problem, apply_edits(note.text, edits) if note and edits else None))
    return hits


def _compatible(hits: Iterable[Hit]) -> list[Edit]:
    """The edits of as many fixes as do not touch each other. The rest get their turn in the next round."""
    chosen: list[Edit] = []
    taken: set[int] = set()
    for hit in hits:
        reach = {at for edit in hit.problem.fix_edits for at in range(edit.start, edit.end + 1)}
        if taken.isdisjoint(reach):
            chosen += hit.problem.fix_edits
            taken |= reach
    return sorted(chosen)


def _same_kind(before: str, after: str) -> bool:
    content = without_comments(after)
    still_a_note = bool(content) and not is_none(content) and not is_placeholder(content)
    return still_a_note and requires_action(without_comments(before)) == requires_action(content)


def _traced_back(hit: Hit, rounds: list[list[Edit]], original: Note) -> Hit:
    at = hit.problem.offset
    for edits in reversed(rounds):
        for edit in edits:
            if at < edit.start:
                break
            at = edit.start if at < edit.start + len(edit.text) else at + edit.end - edit.start - len(edit.text)
    return replace(hit, problem=replace(hit.problem, at=min(at, len(original.text))))


def _with_settled_suggestion(hit: Hit, settled: list[Hit]) -> Hit:
    """A rewrite is shown on top of the safe fixes, so that taking it leaves nothing more to do."""
    if hit.suggestion is None:
        return hit
    same = (it for it in settled if (it.rule, it.problem.message) == (hit.rule, hit.problem.message))
    return replace(hit, suggestion=next(same, hit).suggestion)
