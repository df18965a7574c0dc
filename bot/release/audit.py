"""Lists every pull request of a range with what the rules say of it, as a table or JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property

from bot.commands.sign_off import signed_off_by
from bot.model.ledger import Record
from bot.model.origin import DESCRIPTION, TITLE
from bot.model.values import value_class
from bot.model.verdict import NONE, Finding, Review, Severity, Status
from bot.notes.note import Note
from bot.release.account import Account
from bot.release.changes import ChangeKey
from bot.release.entry import Entry, Outcome
from bot.release.maps import WITHHELD
from bot.release.prepared import PreparedRelease
from bot.review.verdict import review
from bot.rules.catalog import all_rules, severity_of
from bot.rules.context import Context
from bot.rules.definition import Need, Rule
from bot.rules.engine import CheckedNote, check_note
from bot.rules.trial import is_enforced

_STYLE_KEYS = {"past-tense": "tense", "capital-letter": "capital", "final-period": "final_period"}


@value_class
class Row:
    account: Account
    review: Review
    record: Record | None = None
    """What its check records, if sign-offs were read."""

    @property
    def has_own_note(self) -> bool:
        return self.review.status.has_note and not self.review.inherited

    @property
    def signed_off_by(self) -> str | None:
        return signed_off_by(self.record, self.account.context) if self.record else None

    @property
    def sign_off(self) -> str:
        """Say whether the note is signed off. Empty if there is none, or if that was not read."""
        if not self.record or not self.has_own_note:
            return ""
        if self.signed_off_by:
            return f"Signed off by {self.signed_off_by}."
        lapsed = self.record.sign_off
        return f"Changed since {lapsed.by} signed it off." if lapsed else "Not signed off."

    @property
    def published(self) -> str | None:
        return "\n\n".join(entry.wording for entry in self.account.entries) or None

    @property
    def may_need_no_note(self) -> bool:
        draft = self.review.draft
        return self.account.outcome is Outcome.MISSING and draft is not None and draft.text == NONE

    @property
    def blocks_release(self) -> bool:
        """Tell whether it has an error that readers would meet. Words that were reverted harm nobody."""
        return self.review.failed and self.account.outcome in (Outcome.PUBLISHED, Outcome.MISSING)


@value_class
class RuleCount:
    rule: str
    severity: Severity
    pulls: int = 0
    findings: int = 0
    fixable: int = 0
    not_run: str | None = None
    """Why the rule could find nothing, whatever the notes say."""


@value_class
class Audit:
    release: PreparedRelease
    rows: Sequence[Row]

    @property
    def title(self) -> str:
        return f"Release notes of {self.release.project}, {self.release.scope}"

    @cached_property
    def rules(self) -> list[RuleCount]:
        """Count the findings of every rule that is on, the busiest first."""
        found: dict[str, list[tuple[ChangeKey, Finding]]] = {}
        for row in self.rows:
            for finding in row.review.findings:
                found.setdefault(finding.rule, []).append((row.account.change.key, finding))
        counts = [_count(name, hits) for name, hits in found.items()]
        for name, rule in all_rules().items():
            if name not in found and (severity := severity_of(rule, self.release.context.config)):
                counts.append(RuleCount(name, severity, not_run=_why_not_run(rule, self.release)))
        return sorted(counts, key=lambda count: (-count.pulls, count.rule))

    @property
    def not_run(self) -> dict[str, list[str]]:
        """Group the rules that did not run by the reason."""
        reasons = dict.fromkeys(count.not_run for count in self.rules if count.not_run)
        return {reason: [count.rule for count in self.rules if count.not_run == reason] for reason in reasons}

    @property
    def outcomes(self) -> dict[Outcome, int]:
        counts = self.release.counts
        return {name: counts[name] for name in Outcome if counts[name] or name is not Outcome.DIRECT}

    @property
    def failed_checks(self) -> int:
        return sum(row.review.failed for row in self.rows if row.account.change.pull.number)


def _why_not_run(rule: Rule, release: PreparedRelease) -> str | None:
    context = release.context
    given = {
        Need.DIFF: release.has_diffs,
        Need.HISTORY: context.history.notes,
        Need.FILES: context.config.notes.in_diff,
    }
    if rule.needs and not given[rule.needs]:
        return rule.needs.value
    is_free = rule.name in _STYLE_KEYS and context.style[_STYLE_KEYS[rule.name]].value == "free"
    if is_free or not is_enforced(rule, context):
        return "the project's style leaves this free"
    return None


def reviewed(account: Account) -> Row:
    """Review a change, and keep the findings that hold for the words that are published."""
    context = account.context
    if account.outcome is Outcome.DIRECT:
        context = replace(context, ignored=frozenset(all_rules()))
    found = review(context)
    # What a map has replaced or withheld is no longer there to be wrong, and a note from elsewhere is not missing.
    is_brought = context.status is Status.MISSING or (
        context.notes.is_title and account.written[0].note.origin != TITLE
    )
    if (
        account.fate is WITHHELD
        or any(entry.edited for entry in account.entries)
        or (is_brought and account.outcome is Outcome.PUBLISHED)
    ):
        findings = (finding for entry in account.entries for finding in _findings_in(entry, context))
        found = replace(found, findings=tuple(findings), draft=None)
    elif context.notes.is_title:
        found = replace(
            found, findings=tuple(finding for finding in found.findings if _holds_for_title(finding, account))
        )
    return Row(account, found)


def _holds_for_title(finding: Finding, account: Account) -> bool:
    """Tell whether the finding matters once the changelog has left the title out, or given it its capital."""
    if finding.severity is Severity.ERROR:
        return True
    if finding.rule == "capital-letter" and account.entries:
        return any(other.rule == finding.rule for other in _findings_in(account.entries[0], account.context))
    return bool(account.entries)


def checked_text(text: str, entry: Entry, context: Context) -> CheckedNote:
    """Run the wording rules on a text for this entry, which an editor or another change may have written."""
    if entry.note.origin != DESCRIPTION:
        # The title or the entry's format may have held these.
        context = replace(context, ignored=context.ignored | {"final-period", "required-prefix"})
    return check_note(Note(text, entry.note.type), context)


def _findings_in(entry: Entry, context: Context) -> Iterator[Finding]:
    for hit in checked_text(entry.text, entry, context).hits:
        yield Finding(hit.rule.name, hit.severity, hit.message, fixable=bool(hit.fix), suggestion=hit.suggestion)


def _count(rule: str, hits: list[tuple[ChangeKey, Finding]]) -> RuleCount:
    changes, findings = zip(*hits, strict=True)
    fixable = sum(finding.fixable for finding in findings)
    return RuleCount(rule, findings[0].severity, len(set(changes)), len(findings), fixable)


def audit_json(audit: Audit) -> str:
    document = {
        "title": audit.title,
        "outcomes": audit.outcomes,
        "failed_checks": audit.failed_checks,
        "rules": [{key: value for key, value in asdict(count).items() if value is not None} for count in audit.rules],
        "pulls": [_row_json(row) for row in audit.rows if row.account.change.pull.number],
        "commits": [_row_json(row) for row in audit.rows if not row.account.change.pull.number],
    }
    return json.dumps(document, indent=2) + "\n"


def _row_json(row: Row) -> dict[str, object]:
    account, pull = row.account, row.account.change.pull
    return {
        "number": pull.number,
        "commit": account.change.sha,
        "title": pull.title,
        "author": pull.author,
        "url": pull.url,
        "outcome": account.outcome,
        "reason": account.fate.reason,
        "guess": account.fate.is_guess,
        "warnings": account.warnings,
        "note": row.review.note,
        "fixed": row.review.fixed,
        "published": row.published,
        "signed_off_by": row.signed_off_by,
        "findings": [
            {key: getattr(finding, key) for key in ("rule", "severity", "message", "line", "column")}
            for finding in row.review.findings
        ],
    }


_TITLE_WIDTH = 44


def audit_table(audit: Audit) -> str:
    """Write the audit for a terminal: the changes, what to look at, the rules and the counts."""
    details = [line for row in audit.rows for line in _details(row)]
    rules = [
        (count.rule, count.severity, count.pulls, count.findings, count.fixable) for count in audit.rules if count.pulls
    ]
    totals = [audit.release.summary, f"The check would fail on {audit.failed_checks or 'none'} of them."]
    if needless := sum(row.may_need_no_note for row in audit.rows):
        totals.append(f"Of those with a missing note, {needless} may need none. A label or a comment could say so.")
    blocks = [
        [audit.title],
        _table(("PR", "Outcome", "Title", "Reason and findings"), map(_cells, audit.rows)),
        details and ["To look at", *details],
        _table(("Rule", "Severity", "PRs", "Findings", "Fixable"), rules),
        [f"Did not run ({reason}): {', '.join(names)}." for reason, names in audit.not_run.items()],
        totals,
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _cells(row: Row) -> tuple[str, ...]:
    account = row.account
    title = _one_line(account.change.pull.title)
    rules = ", ".join(dict.fromkeys(finding.rule for finding in row.review.findings))
    reason = "A guess: " * account.fate.is_guess + account.fate.reason
    return (
        _short_name(row),
        account.outcome,
        title if len(title) <= _TITLE_WIDTH else title[: _TITLE_WIDTH - 1] + "…",
        " ".join(filter(None, [reason, *account.warnings, row.sign_off, rules and f"[{rules}]"])),
    )


def _details(row: Row) -> Iterator[str]:
    """Yield what the rules said of a published note, with its fix, or the draft for a missing one."""
    review, outcome = row.review, row.account.outcome
    said = []
    if outcome is Outcome.MISSING and review.draft and review.draft.text:
        draft = review.draft
        said = [f"It may need no note. {draft.reason}" if row.may_need_no_note else f"Draft: {draft.text}"]
    elif outcome is Outcome.PUBLISHED and review.findings:
        said = [f"Note: {row.published}", *(f"{finding.rule}: {finding.message}" for finding in review.findings)]
        if (
            review.fixed
            and any(finding.fixable for finding in review.findings)
            and not any(entry.edited for entry in row.account.entries)
        ):
            said.append(f"Fixed: {review.fixed}")
    for at, line in enumerate(said):
        yield f"  {'' if at else _short_name(row):<7}  {_one_line(line)}"


def _short_name(row: Row) -> str:
    change = row.account.change
    return change.name if change.pull.number else change.sha[:7]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Line up the rows in columns under the head. With no rows there is no head either."""
    lines = [head, *(list(map(str, row)) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines] if lines[1:] else []
