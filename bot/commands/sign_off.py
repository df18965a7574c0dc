"""Sign-off: someone other than the author says that they have read the note."""

from dataclasses import replace

from bot.commands.request import Access, CommandRun, Invocation, NothingToDo, Refusal
from bot.model.ledger import Record, SignOff
from bot.model.verdict import SIGN_OFF, Finding, Review, Severity, Status
from bot.rules.context import Context
from bot.settings.config import Config, matches_any
from bot.text.escape import code

APPROVE = "/release-note approve"
CANCEL = "/release-note approve cancel"


def approve(run: CommandRun, _: Invocation) -> None:
    context = run.context
    if run.refusals:
        raise Refusal("a command before it was not run, so the note may not read as you meant.")
    if context.inherited:
        raise Refusal("the note is inherited, so it is signed off on the pull request that it comes from.")
    if not context.status.has_note:
        raise Refusal("there is no note to sign off.")
    _require_signer(run, APPROVE)
    if signer := signed_off_by(run.record, context):
        raise NothingToDo(f"{code(signer)} has already signed off this wording.")
    run.record = replace(run.record, sign_off=SignOff(run.request.sender.login, context.notes.digest))


def cancel(run: CommandRun, _: Invocation) -> None:
    _require_signer(run, CANCEL)
    if not run.record.sign_off:
        raise NothingToDo("the note is not signed off.")
    run.record = replace(run.record, sign_off=None)


def _require_signer(run: CommandRun, command: str) -> None:
    context, request = run.context, run.request
    ask = f"Ask {signers(context)} to comment `{command}`."
    if command == APPROVE and request.is_by_author(context.pull):
        raise Refusal("an author cannot sign off their own note.", ask)
    if request.access is not Access.WRITER and not matches_any(request.sender.login, context.config.sign_off.users):
        raise Refusal("it needs write access, or a place in the config's `sign_off.users`.", ask)


def signed_off_by(record: Record, context: Context) -> str | None:
    """Return the login of whoever has signed off the note as it reads now."""
    sign_off = record.completed(context.notes.digest).sign_off
    return sign_off.by if sign_off and sign_off.note == context.notes.digest else None


def uses_sign_off(config: Config) -> bool:
    """Tell whether the config requires sign-off, or names who gives it or its label."""
    return bool(config.sign_off.required != "never" or config.sign_off.users or config.labels.signed_off)


def needs_sign_off(context: Context) -> bool:
    """Tell whether the config requires sign-off of this note. An inherited one was read where it came from."""
    if context.exemption or context.inherited or not context.status.has_note:
        return False
    required = context.config.sign_off.required
    return required == "always" or (required == "action-required" and context.status is Status.ACTION_REQUIRED)


def with_sign_off(review: Review, context: Context, record: Record) -> Review:
    """Add the label of a note that is signed off, or the finding of one that has to be. After a merge, none has to."""
    if signed_off_by(record, context):
        label = context.config.labels.signed_off
        return replace(review, labels=(*review.labels, label)) if label else review
    if context.pull.merged or not needs_sign_off(context):
        return review
    message = f"The note needs sign-off: `{APPROVE}`, from someone other than the author."
    return replace(review, findings=(*review.findings, Finding(SIGN_OFF, Severity.ERROR, message)))


def signers(context: Context) -> str:
    """Name those who can sign off, without mentioning them."""
    author = context.pull.author.casefold()
    users = context.config.sign_off.users
    named = [code(user) for user in users if "*" not in user and user.casefold() != author][:3]
    return f"{', '.join(named)} or a maintainer" if named else "a maintainer"
