"""Runs the commands of one request, in order, on a pull request in memory."""

from dataclasses import replace

from bot.commands.request import Access, CommandRequest, CommandRun, Invocation, NothingToDo, Refusal
from bot.commands.sign_off import APPROVE
from bot.commands.table import BY_NAME, HELP, Command
from bot.commands.typos import refuse_sentence, unknown_command
from bot.commands.wording import command_to_copy
from bot.model.errors import UserError
from bot.model.ledger import NoteEdit, Record
from bot.rules.context import Context
from bot.text.escape import code, sentence

MOST_COMMANDS = 20
# Together they keep the record within what a check run can hold.
_CHANGES_KEPT = 20
_REFUSALS_KEPT = 3


def run_request(request: CommandRequest, context: Context, record: Record) -> CommandRun:
    """Run each command that is allowed, and note why any other did nothing."""
    before = context.notes.digest
    earlier = [change for change in record.changes if change.key != request.key]
    run = CommandRun(request, context, record)
    # A job that was interrupted after its edit runs again, and must not edit twice.
    already_edited = next((edit for edit in record.changes if edit.key == request.key and edit.after == before), None)
    if already_edited:
        run.succeeded, run.refusals = True, list(already_edited.refusals)
    if len(request.invocations) > MOST_COMMANDS:
        run.refusals.append(f"Nothing was done: one comment can hold at most {MOST_COMMANDS} commands.")
        return run
    known = _digests_after_commands(request.seen_note, earlier)
    for invocation in request.invocations:
        try:
            command = _allowed_command(invocation, run)
            if command.settles and already_edited:
                continue
            # An edit may follow other commands, but a sign-off is for the very words that were read.
            is_stale = before != request.seen_note if command.name == APPROVE else before not in known
            if command.settles and (request.is_late or is_stale):
                reason = "the note has changed since you asked." if is_stale else "a later command has already run."
                raise Refusal(reason, _again(invocation, "Read the note as it is now. If you still want to, comment:"))
            _run(command, invocation, run)
        except (Refusal, UserError) as refusal:
            run.refusals.append(f"{code(invocation.name)} was not run: {sentence(str(refusal))}")
            if isinstance(refusal, Refusal) and refusal.step:
                run.steps.append(refusal.step)
    if run.context.pull != context.pull:
        refusals = tuple(run.refusals[:_REFUSALS_KEPT])
        change = NoteEdit(request.key, request.sender.login, before, run.context.notes.digest, refusals)
        run.record = replace(run.record, changes=(*earlier, change)[-_CHANGES_KEPT:])
    return run


def _run(command: Command, invocation: Invocation, run: CommandRun) -> None:
    """Run one command. Even if it finds nothing to do, an earlier one that comes late must not overrule it."""
    state = (run.context.pull, run.record)
    try:
        command.handler(run, invocation)
    except NothingToDo as reason:
        run.needless.append(f"{code(invocation.name)} changed nothing: {sentence(str(reason))}")
    else:
        run.succeeded |= (run.context.pull, run.record) != state
    if command.settles:
        run.record = replace(run.record, settled_at=run.request.place)


def _allowed_command(invocation: Invocation, run: CommandRun) -> Command:
    """Look the command up, or raise `Refusal` if this sender cannot use it here."""
    access, pull = run.request.access, run.context.pull
    refuse_sentence(invocation, access)
    command = BY_NAME.get(invocation.name)
    if not command:
        raise unknown_command(invocation, access)
    if access < command.needs:
        if access is Access.UNKNOWN:
            raise Refusal("GitHub did not say what access you have.", _again(invocation, "Please comment again:"))
        step = f"You can suggest a wording to them in an ordinary comment. Anyone may use `{HELP}`."
        raise Refusal("it is for the pull request's author and people with write access.", step)
    if command.needs is not Access.UNKNOWN and pull.closed and not pull.merged:
        raise Refusal("the pull request is closed.", _again(invocation, "Reopen it, then comment again:"))
    if command.settles == "note" and run.context.by_dependency_bot:
        raise Refusal("a dependency bot owns this description, and stops updating one that others edit.")
    # "/release-note-none is wrong here" is a remark, and must not change anything.
    if command.settles and not command.takes and invocation.words:
        raise Refusal("it must stand alone on its line.", f"If you meant it, comment `{command.name}` by itself.")
    return command


def _again(invocation: Invocation, lead: str) -> str:
    return command_to_copy(lead, invocation.name + (invocation.rest if BY_NAME[invocation.name].takes else ""))


def _digests_after_commands(digest: str, changes: list[NoteEdit]) -> set[str]:
    """Return this digest and those that commands have made from it since. An edit by hand gives none of them."""
    reached = {digest}
    for change in changes:
        if change.before in reached:
            reached.add(change.after)
    return reached
