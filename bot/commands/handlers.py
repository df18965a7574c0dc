"""What each command does. A handler changes the `CommandRun` in memory, or raises `Refusal`."""

from dataclasses import replace

from bot.commands.request import Access, CommandRun, Invocation, Refusal
from bot.model.errors import did_you_mean
from bot.model.ledger import Ignored, Record
from bot.model.limits import BODY_BYTES, GITHUB_BODY_CHARACTERS
from bot.model.verdict import NONE, Severity, Status
from bot.notes.block import Block
from bot.notes.fences import fenced_blocks
from bot.notes.meaning import is_none
from bot.notes.reading import Reading, read_notes
from bot.notes.writing import Wording, with_notes
from bot.rules.catalog import all_rules, severity_of
from bot.rules.engine import LONGEST_NOTE, check_pull
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.escape import code, fenced
from bot.text.markdown import Source


def say_none(run: CommandRun, _: Invocation) -> None:
    reading = run.context.reading
    if reading.note:
        raise Refusal("the description holds a release note. To withdraw it, use `/release-note-edit` with `NONE`.")
    if run.context.label_requiring_note or reading.status is not Status.NONE:
        _write(run, [Wording(NONE)])


def edit(run: CommandRun, invocation: Invocation) -> None:
    blocks = _given_blocks(invocation.rest.lstrip(" \t"), run.context.config.dialect)
    notes = [Wording(it.content, it.type, it.audience) for it in blocks if it.content and not it.is_none]
    if not notes and blocks and blocks[0].is_none:
        notes = [Wording(NONE)]
    if not notes:
        raise Refusal("it needs the new note under it, in a fenced `release-note` block.")
    _write(run, [_keeping_tag(note, run.context.reading) for note in notes])


def _keeping_tag(note: Wording, reading: Reading) -> Wording:
    """Put the old note's `[TYPE]` tag before a new one-line note that has none."""
    tag = next((f"[{it}] " for it in reading.dialect.types if reading.note.startswith(f"[{it}] ")), "")
    has_own = note.text.startswith("[") or "\n" in note.text or is_none(note.text)
    return note if has_own else note._replace(text=tag + note.text)


def _given_blocks(text: str, dialect: Dialect) -> list[Block]:
    """Find the blocks under the command: in the project's dialect, as `release-note` blocks, or in a bare fence."""
    blocks = read_notes(text, dialect).blocks or read_notes(text, Dialect()).blocks
    if blocks:
        return list(blocks)
    return fenced_blocks(Source("Release note:\n" + text), Dialect())


def fix(run: CommandRun, _: Invocation) -> None:
    context = run.context
    if not any(block.content for block in context.reading.blocks):
        raise Refusal("there is no note to fix. `/release-note-edit` writes one.")
    _set_body(run, check_pull(context).fixed.source.text)


def apply(run: CommandRun, _: Invocation) -> None:
    request = run.request
    # After `draft` in the same comment, apply that draft, unless a model wrote it: someone must read those first.
    just_drafted = request.proposal and run.record.shown is request.proposal and not request.proposal.draft.by_model
    shown = request.proposal if just_drafted else request.seen_draft
    if not shown or not shown.draft.text:
        raise Refusal("no draft is on show. `/release-note draft` proposes one.")
    _write(run, [Wording(shown.draft.text, shown.draft.type)])


def _write(run: CommandRun, notes: list[Wording]) -> None:
    label = run.context.label_requiring_note
    if label and is_none(notes[0].text):
        raise Refusal(f"a pull request labelled `{label}` needs a release note.")
    _set_body(run, with_notes(run.context.reading, notes))


def _set_body(run: CommandRun, body: str) -> None:
    context = run.context
    too_long = len(body) > GITHUB_BODY_CHARACTERS or len(body.encode(errors="replace")) > BODY_BYTES
    if too_long and body != context.pull.body:
        raise Refusal(f"the description would pass GitHub's limit of {GITHUB_BODY_CHARACTERS:,} characters.")
    run.context = replace(context, pull=replace(context.pull, body=body))


def check(run: CommandRun, _: Invocation) -> None:
    run.rerun = True


def draft(run: CommandRun, _: Invocation) -> None:
    proposal = run.request.proposal
    if proposal and proposal.draft.text == run.context.notes.note:
        raise Refusal("the draft would be the same as the note.")
    run.record = replace(run.record, shown=proposal)


def rewrite(run: CommandRun, _: Invocation) -> None:
    if not run.context.notes.note:
        raise Refusal("there is no note to reword. `/release-note draft` proposes one.")
    if not run.request.rewording:
        raise Refusal("it needs a model, which the operator sets up and the config allows with `drafting.model`.")
    run.record = replace(run.record, shown=run.request.rewording)


def ignore(run: CommandRun, invocation: Invocation) -> None:
    names = invocation.argument.lower().replace(",", " ").replace("`", " ").split()
    if not names:
        raise Refusal("it needs the name of a rule, as shown beside each finding.")
    writer = run.request.access is Access.WRITER
    config = run.context.config
    for name in names:
        if name not in all_rules():
            raise Refusal(f"there is no rule `{name[:60]}`.{did_you_mean(name, all_rules())}")
        if not writer and _is_error(name, config):
            raise Refusal(f"`{name}` is an error, which only someone with write access can silence.")
    ignored = {it.rule: it for it in run.record.ignored}
    for name in names:
        if name not in ignored or (writer and not ignored[name].by_writer):
            ignored[name] = Ignored(name, run.request.sender, writer)
    run.record = replace(run.record, ignored=tuple(ignored.values()))
    run.context = replace(run.context, ignored=silenced(run.record, config))


def silenced(record: Record, config: Config) -> frozenset[str]:
    """Return the ignored rules. An error stays ignored only if someone with write access asked."""
    return frozenset(it.rule for it in record.ignored if it.by_writer or not _is_error(it.rule, config))


def _is_error(name: str, config: Config) -> bool:
    return name in all_rules() and severity_of(all_rules()[name], config) is Severity.ERROR


def similar(run: CommandRun, _: Invocation) -> None:
    context = run.context
    text = (context.notes.note or context.pull.title)[:LONGEST_NOTE]
    found = context.history.similar(text, 5, frozenset([context.pull.number or 0]))
    run.answers.append("The closest earlier notes:" if found else "No earlier note is close to this one.")
    for note in (it.note for it in found):
        source = f"#{note.pr}" if note.pr else ", ".join(map(code, note.ids)) or "A note"
        release = f"in {code(note.release)}" if note.release else "not yet released"
        run.answers.append(f"{source}, {release}:\n\n{fenced(note.text)}")
