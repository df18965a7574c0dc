"""Choosing the draft to show: the built-in one, or what a model has answered."""

from bot.model.ledger import ShownDraft
from bot.model.text import fingerprint
from bot.model.verdict import Draft, Review, Status
from bot.rules.context import Context


def draft_to_show(
    context: Context, review: Review, last: ShownDraft | None, answer: ShownDraft | None
) -> ShownDraft | None:
    """Propose a missing note, or else keep a draft that was asked for until the note changes."""
    if review.draft and review.status is Status.MISSING:
        return best_draft(context, review.draft, answer, last)
    if last and last.asked_for == context.notes.digest:
        return last
    # A title that is the note has a draft too, which is worth showing only if it is more than the title, fixed.
    best = best_draft(context, review.draft, answer, last) if review.draft and review.status.has_note else None
    known = [(text or "").rstrip(".") for text in (None, review.note, review.fixed)]
    return best if best and (best.draft.text or "").rstrip(".") not in known else None


def best_draft(context: Context, builtin: Draft, *answers: ShownDraft | None) -> ShownDraft:
    """Take the model's answer for the present state of the pull request, or else the built-in draft."""
    if context.config.drafting.model:
        basis = model_basis(context, "draft")
        for answer in answers:
            if answer and answer.basis == basis:
                return ShownDraft(answer.draft if answer.draft.by_model else builtin, basis)
    return ShownDraft(builtin)


def model_basis(context: Context, purpose: str) -> str:
    """Hash the pull request's state. The model is asked once for each hash."""
    pull = context.pull
    return fingerprint((purpose, pull.title, pull.body, pull.head_sha, context.label_requiring_note))
