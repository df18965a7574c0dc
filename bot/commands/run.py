"""Runs the commands of one request, in order, on a pull request in memory."""

from dataclasses import replace
from difflib import get_close_matches

from bot.commands.request import MOST_COMMANDS, Access, CommandRequest, CommandRun, Invocation, Refusal
from bot.commands.table import BY_NAME, Command
from bot.model.errors import UserError
from bot.model.ledger import NoteEdit, Record
from bot.rules.context import Context
from bot.text.escape import code, sentence

# Together they keep the record within what a check run can hold.
_CHANGES_KEPT = 20
_REFUSALS_KEPT = 3


def addressed_to_us(invocations: tuple[Invocation, ...]) -> tuple[Invocation, ...]:
    """Drop names such as `/release-note-foo`, which may be another bot's, unless they are close to one of ours."""
    return tuple(it for it in invocations if " " in it.name or _nearest(it.name))


def run_request(request: CommandRequest, context: Context, record: Record) -> CommandRun:
    """Run each command that is allowed, and note why any other was refused."""
    before = context.notes.digest
    earlier = tuple(change for change in record.changes if change.key != request.key)
    # A job that was interrupted after its edit runs again, and must not edit twice.
    already_edited = next((it for it in record.changes if it.key == request.key and it.after == before), None)
    unchanged = before in _digests_after_commands(request.seen_note, earlier)
    run = CommandRun(request, context, record)
    if already_edited:
        run.refusals.extend(already_edited.refusals)
    if len(request.invocations) > MOST_COMMANDS:
        run.refusals.append(f"Nothing was done: one comment can hold at most {MOST_COMMANDS} commands.")
        return run
    for invocation in request.invocations:
        answers_before = len(run.answers)
        try:
            command = _allowed_command(invocation, request, context)
            if not command.edits_body:
                command.handler(run, invocation)
            elif not already_edited:
                if not unchanged:
                    raise Refusal("the note has changed since it was given. Read the note, then ask again.")
                command.handler(run, invocation)
            run.succeeded = True
            if len(run.answers) == answers_before:
                run.changes_review = True
        except (Refusal, UserError) as refusal:
            run.refusals.append(f"{code(invocation.name)} was not run: {sentence(str(refusal))}")
    if run.context.pull.body != context.pull.body:
        after = run.context.notes.digest
        refusals = tuple(run.refusals[:_REFUSALS_KEPT])
        change = NoteEdit(request.key, request.sender, before, after, refusals)
        run.record = replace(run.record, changes=(*earlier, change)[-_CHANGES_KEPT:])
    return run


def _allowed_command(invocation: Invocation, request: CommandRequest, context: Context) -> Command:
    """Look the command up, or raise `Refusal` if this sender cannot use it here."""
    command = BY_NAME.get(invocation.name)
    if not command:
        nearest = _nearest(invocation.name)
        hint = f"Did you mean `{nearest}`?" if nearest else "`/release-note help` lists them."
        raise Refusal(f"there is no such command. {hint}")
    if request.access < command.needs:
        if request.access is Access.UNKNOWN:
            raise Refusal("GitHub did not say what access you have. Please ask again.")
        raise Refusal("it is for the pull request's author and people with write access.")
    if command.needs is not Access.UNKNOWN and context.pull.closed and not context.pull.merged:
        raise Refusal("the pull request is closed.")
    if command.edits_body and context.by_dependency_bot:
        raise Refusal("a dependency bot owns this description, and stops updating one that others edit.")
    # "/release-note-none is wrong here" is a remark, and must not change anything.
    if command.edits_body and not command.takes and invocation.argument.lower().strip(" ,.!") not in ("", "please"):
        raise Refusal("it must stand alone on its line.")
    return command


def _nearest(name: str) -> str | None:
    """Find the command with the closest name, leaving aside the `/release-note` that all of them share."""

    def tail(full: str) -> str:
        return full.removeprefix("/release-note").removeprefix("s").strip(" -")

    known = {tail(alias): command.name for alias, command in BY_NAME.items()}
    close = get_close_matches(tail(name), known, n=1)
    return known[close[0]] if close else None


def _digests_after_commands(digest: str, changes: tuple[NoteEdit, ...]) -> set[str]:
    """Return this digest and those that commands have made from it since. An edit by hand gives none of them."""
    reached = {digest}
    for change in changes:
        if change.before in reached:
            reached.add(change.after)
    return reached
