"""Carrying out a request's commands, in order, on a pull request in memory."""

from dataclasses import replace
from difflib import get_close_matches

from bot.commands.parse import MOST_COMMANDS
from bot.commands.request import Access, Invocation, Progress, Refusal, Request
from bot.commands.table import BY_NAME, Command
from bot.model.errors import UserError
from bot.model.ledger import NoteEdit, Record
from bot.rules.context import Context
from bot.text.escape import code, sentence

# Together they keep the record within what a check run can hold.
_CHANGES_KEPT = 20
_REFUSALS_KEPT = 3


def addressed_to_us(invocations: tuple[Invocation, ...]) -> tuple[Invocation, ...]:
    """`/release-note-foo` may be another bot's command, unless it is close to one of ours."""
    return tuple(it for it in invocations if " " in it.name or _nearest(it.name))


def run_request(request: Request, context: Context, record: Record) -> Progress:
    before = context.reading.digest
    earlier = tuple(change for change in record.changes if change.key != request.key)
    # A job that was interrupted after its edit runs again, and must not edit twice.
    already_edited = next((it for it in record.changes if it.key == request.key and it.after == before), None)
    unchanged = before in _descendants(request.seen_note, earlier)
    progress = Progress(request, context, record, refusals=list(already_edited.refusals if already_edited else ()))
    if len(request.invocations) > MOST_COMMANDS:
        progress.refusals.append(f"Nothing was done: one comment can hold at most {MOST_COMMANDS} commands.")
        return progress
    for invocation in request.invocations:
        answers = len(progress.answers)
        try:
            command = _admitted(invocation, request, context)
            if not (command.edits_body and already_edited):
                if command.edits_body and not unchanged:
                    raise Refusal("the note has changed since it was given. Read the note, then ask again.")
                command.run(progress, invocation)
            progress.succeeded = True
            progress.changes_review |= len(progress.answers) == answers
        except (Refusal, UserError) as refusal:
            progress.refusals.append(f"{code(invocation.name)} was not run: {sentence(str(refusal))}")
    if progress.context.pull.body != context.pull.body:
        after, refusals = progress.context.reading.digest, tuple(progress.refusals[:_REFUSALS_KEPT])
        change = NoteEdit(request.key, request.sender, before, after, refusals)
        progress.record = replace(progress.record, changes=(*earlier, change)[-_CHANGES_KEPT:])
    return progress


def _admitted(invocation: Invocation, request: Request, context: Context) -> Command:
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
    """Compared without the words that every command shares."""

    def tail(full: str) -> str:
        return full.removeprefix("/release-note").removeprefix("s").strip(" -")

    known = {tail(alias): command.name for alias, command in BY_NAME.items()}
    close = get_close_matches(tail(name), known, n=1)
    return known[close[0]] if close else None


def _descendants(digest: str, changes: tuple[NoteEdit, ...]) -> set[str]:
    """The note as it was seen, and what other commands have made of it since. Only a hand edit breaks the line."""
    reached = {digest}
    for change in changes:
        if change.before in reached:
            reached.add(change.after)
    return reached
