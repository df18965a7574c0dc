"""The commands that change the description."""

from dataclasses import replace

from bot.commands.request import Invocation, Progress, Refusal
from bot.model.limits import BODY_BYTES, GITHUB_BODY_CHARACTERS
from bot.model.verdict import NONE, Status
from bot.notes.block import Block
from bot.notes.fences import fenced_blocks
from bot.notes.meaning import is_none
from bot.notes.reading import Reading, read_notes
from bot.notes.writing import Wording, with_notes
from bot.rules.engine import check_pull
from bot.settings.dialect import Dialect
from bot.text.markdown import Source


def say_none(progress: Progress, _: Invocation) -> None:
    reading = progress.context.reading
    if reading.note:
        raise Refusal("the description holds a release note. To withdraw it, use `/release-note-edit` with `NONE`.")
    if progress.context.label_requiring_note or reading.status is not Status.NONE:
        _write(progress, [Wording(NONE)])


def edit(progress: Progress, invocation: Invocation) -> None:
    blocks = _given_blocks(invocation.rest.lstrip(" \t"), progress.context.config.dialect)
    notes = [Wording(it.content, it.type, it.audience) for it in blocks if it.content and not it.is_none]
    notes = notes or [Wording(NONE) for it in blocks[:1] if it.is_none]
    if not notes:
        raise Refusal("it needs the new note under it, in a fenced `release-note` block.")
    _write(progress, [_keeping_tag(note, progress.context.reading) for note in notes])


def _keeping_tag(note: Wording, reading: Reading) -> Wording:
    """Where the type is a `[TAG]` in the text, a one-line note keeps the old one, as it would on a fence."""
    tag = next((f"[{it}] " for it in reading.dialect.types if reading.note.startswith(f"[{it}] ")), "")
    has_own = note.text.startswith("[") or "\n" in note.text or is_none(note.text)
    return note if has_own else note._replace(text=tag + note.text)


def _given_blocks(text: str, dialect: Dialect) -> list[Block]:
    """In the project's dialect, or as Prow takes it, or in a bare fence."""
    if blocks := list(read_notes(text, dialect).blocks or read_notes(text, Dialect()).blocks):
        return blocks
    return fenced_blocks(Source("Release note:\n" + text), Dialect())


def fix(progress: Progress, _: Invocation) -> None:
    context = progress.context
    if not any(block.content for block in context.reading.blocks):
        raise Refusal("there is no note to fix. `/release-note-edit` writes one.")
    _set_body(progress, check_pull(context).fixed.source.text)


def apply(progress: Progress, _: Invocation) -> None:
    request = progress.request
    # After `draft` in the same comment, it is that draft; but a model's is never written unread.
    just_drafted = (
        request.proposal and progress.record.shown is request.proposal and not request.proposal.draft.by_model
    )
    shown = request.proposal if just_drafted else request.seen_draft
    if not shown or not shown.draft.text:
        raise Refusal("no draft is on show. `/release-note draft` proposes one.")
    _write(progress, [Wording(shown.draft.text, shown.draft.type)])


def _write(progress: Progress, notes: list[Wording]) -> None:
    label = progress.context.label_requiring_note
    if label and is_none(notes[0].text):
        raise Refusal(f"a pull request labelled `{label}` needs a release note.")
    _set_body(progress, with_notes(progress.context.reading, notes))


def _set_body(progress: Progress, body: str) -> None:
    context = progress.context
    too_long = len(body) > GITHUB_BODY_CHARACTERS or len(body.encode(errors="replace")) > BODY_BYTES
    if too_long and body != context.pull.body:
        raise Refusal(f"the description would pass GitHub's limit of {GITHUB_BODY_CHARACTERS:,} characters.")
    progress.context = replace(context, pull=replace(context.pull, body=body))
