"""The review of one pull request."""

from bot.model.verdict import INVALID_CONFIG, Draft, Finding, Review, Severity, Status
from bot.rules.context import Context
from bot.rules.engine import LONGEST_NOTE, CheckedPull, check_pull

SIMILAR_SHOWN = 5


def review(context: Context) -> Review:
    pull, notes, status = context.pull, context.notes, context.status
    checked = CheckedPull((), notes) if context.exemption else check_pull(context)
    label = context.config.labels.for_status(status)
    # The blocking label never goes on a merged pull request, nor on one that is not told why.
    unasked = "this project asks for none on pull requests" if context.is_unasked else None
    spared = None if unasked else context.spared
    needless_block = status is Status.MISSING and (pull.merged or unasked or spared or not checked.findings)
    return Review(
        status=Status.NONE if unasked or spared else status,
        note=notes.text,
        fixed=notes.text and (checked.fixed_notes.text or notes.text),
        fixed_body=checked.fixed.source.text,
        findings=checked.findings + _config_findings(context),
        draft=_draft(context) if status is Status.MISSING or (notes.is_title and not context.exemption) else None,
        similar=context.history.similar(notes.note[:LONGEST_NOTE], SIMILAR_SHOWN, pull.number) if notes.note else (),
        labels=(label,) if label and not needless_block else (),
        inherited=context.inherited,
        exemption=context.exemption or context.waiver or unasked,
        spared=spared,
        fixes=checked.fixes,
    )


def _draft(context: Context) -> Draft:
    # Most descriptions have a note, and loading the drafter is a tenth of a cold check.
    from bot.drafting.propose import propose

    return propose(context)


def _config_findings(context: Context) -> tuple[Finding, ...]:
    """Report a change that breaks the config. It is no rule, as nothing may silence it: it would stop all reviews."""
    return (Finding(INVALID_CONFIG, Severity.ERROR, context.config_problem),) if context.config_problem else ()
