"""Runs the commands of one request, in order, on a pull request in memory."""

from dataclasses import replace
from difflib import get_close_matches

from bot.commands.request import (
    MOST_COMMANDS,
    STEM,
    Access,
    CommandRequest,
    CommandRun,
    Invocation,
    NothingToDo,
    Refusal,
)
from bot.commands.sign_off import APPROVE
from bot.commands.table import BY_NAME, HELP, Command
from bot.commands.wording import EDIT, command_to_copy, given_notes
from bot.model.errors import UserError
from bot.model.ledger import NoteEdit, Record
from bot.rules.catalog import all_rules
from bot.rules.context import Context
from bot.settings.dialect import Dialect
from bot.text.escape import code, sentence

# Together they keep the record within what a check run can hold.
_CHANGES_KEPT = 20
_REFUSALS_KEPT = 3


def addressed_to_us(invocations: tuple[Invocation, ...]) -> tuple[Invocation, ...]:
    """Drop names such as `/release-note-foo` or `/release notes foo`, which may be another bot's."""
    return tuple(it for it in invocations if _nearest(it.name) or (it.word and not it.name.startswith("/release ")))


def run_request(request: CommandRequest, context: Context, record: Record) -> CommandRun:
    """Run each command that is allowed, and note why any other did nothing."""
    before = context.notes.digest
    earlier = tuple(change for change in record.changes if change.key != request.key)
    # A job that was interrupted after its edit runs again, and must not edit twice.
    already_edited = next((it for it in record.changes if it.key == request.key and it.after == before), None)
    unchanged = before in _digests_after_commands(request.seen_note, earlier)
    run = CommandRun(request, context, record, succeeded=bool(already_edited))
    if already_edited:
        run.refusals.extend(already_edited.refusals)
    if len(request.invocations) > MOST_COMMANDS:
        run.refusals.append(f"Nothing was done: one comment can hold at most {MOST_COMMANDS} commands.")
        return run
    for invocation in request.invocations:
        state = (run.context.pull, run.record)
        try:
            command = _allowed_command(invocation, request, context)
            if already_edited and (command.edits_body or command.name == APPROVE):
                continue
            # An edit may follow other commands, but a sign-off is for the very words that were read.
            if (command.edits_body and not unchanged) or (command.name == APPROVE and request.seen_note != before):
                reason = "the note has changed since you asked."
                raise Refusal(reason, _again(invocation, "Read it as it is now. If you still want to, comment again:"))
            command.handler(run, invocation)
            run.succeeded = run.succeeded or (run.context.pull, run.record) != state
        except NothingToDo as reason:
            run.needless.append(f"{code(invocation.name)} changed nothing: {sentence(str(reason))}")
        except (Refusal, UserError) as refusal:
            run.refusals.append(f"{_named(invocation)} was not run: {sentence(str(refusal))}")
            if isinstance(refusal, Refusal) and refusal.step:
                run.steps.append(refusal.step)
    if run.context.pull != context.pull:
        after = run.context.notes.digest
        refusals = tuple(run.refusals[:_REFUSALS_KEPT])
        change = NoteEdit(request.key, request.sender, before, after, refusals)
        run.record = replace(run.record, changes=(*earlier, change)[-_CHANGES_KEPT:])
    return run


def _allowed_command(invocation: Invocation, request: CommandRequest, context: Context) -> Command:
    """Look the command up, or raise `Refusal` if this sender cannot use it here."""
    command = None if _sentence_in(invocation) else BY_NAME.get(invocation.name)
    if not command:
        raise _unknown(invocation, request)
    if request.access < command.needs:
        if request.access is Access.UNKNOWN:
            raise Refusal("GitHub did not say what access you have.", _again(invocation, "Please comment again:"))
        step = f"You can suggest a wording to them in an ordinary comment. Anyone may use `{HELP}`."
        raise Refusal("it is for the pull request's author and people with write access.", step)
    if command.needs is not Access.UNKNOWN and context.pull.closed and not context.pull.merged:
        raise Refusal("the pull request is closed.", _again(invocation, "Reopen it, then comment again:"))
    if command.edits_body and context.by_dependency_bot:
        raise Refusal("a dependency bot owns this description, and stops updating one that others edit.")
    # "/release-note-none is wrong here" is a remark, and must not change anything.
    if (command.edits_body or command.name == APPROVE) and not command.takes and invocation.words:
        raise Refusal("it must stand alone on its line.", f"If you meant it, comment `{command.name}` by itself.")
    return command


def _sentence_in(invocation: Invocation) -> str:
    """The note that follows a bare `/release-note`, if that is what was typed. Its first word may name a command."""
    if not invocation.word:
        is_bare = STEM.fullmatch(invocation.name)
        return invocation.rest.rstrip() if is_bare and given_notes(invocation.rest, Dialect())[0] else ""
    text, words = f" {invocation.word}{invocation.rest.rstrip()}", invocation.words
    if not words or words[0] in all_rules():
        return ""
    command = BY_NAME.get(f"/release-note {invocation.word.lower().rstrip('.!,:')}")
    if not command:
        # "edti Fixed a crash" is a mistyped command.
        is_mistyped = invocation.word.islower() and invocation.argument[:1].isupper() and _nearest(invocation.name)
        return "" if is_mistyped else text
    if len(words) == 1:
        return ""
    # "Fix a crash" and "Check the config" are notes. "edit Fixed a crash" and "check it again" are commands.
    if command.name == EDIT:
        return text if invocation.word.istitle() and invocation.argument[:1].islower() else ""
    return text if invocation.word.istitle() or invocation.word == "fix" else ""


def _unknown(invocation: Invocation, request: CommandRequest) -> Refusal:
    """Refuse a command that does not exist, and offer the one that was meant."""
    nearest = _nearest(invocation.name)
    if request.access is Access.OUTSIDER and nearest != APPROVE:
        return Refusal("there is no such command.", f"`{HELP}` lists the commands, and who may use them.")
    if text := _sentence_in(invocation):
        step = command_to_copy("To make your words the note, comment:", EDIT + text)
        return Refusal("by itself it does not write a note.", step)
    if not nearest:
        return Refusal(f"there is no such command. `{HELP}` lists them.")
    meant = nearest + invocation.rest if BY_NAME[nearest].takes else nearest
    step = f"Did you mean `{nearest}`?"
    return Refusal("there is no such command.", step if meant.strip() == nearest else command_to_copy(step, meant))


def _named(invocation: Invocation) -> str:
    return code(invocation.name.partition(" ")[0] if _sentence_in(invocation) else invocation.name)


def _again(invocation: Invocation, lead: str) -> str:
    return command_to_copy(lead, invocation.name + (invocation.rest if BY_NAME[invocation.name].takes else ""))


def _nearest(name: str) -> str | None:
    """Find the command with the closest name, leaving aside the `/release-note` that all of them share."""

    def tail(full: str) -> str:
        return STEM.sub("", full, count=1).strip(" -_")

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
