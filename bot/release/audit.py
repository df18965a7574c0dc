"""Lists every pull request of a range with what the rules say of it, as a table, JSON or a page."""

import base64
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.resources import files

from rapidfuzz.distance import Indel

from bot.commands.sign_off import signed_off_by
from bot.model.ledger import Record
from bot.model.verdict import Finding, Review, Severity
from bot.release.merged import PullOrCommit
from bot.release.outcomes import Account, ReleaseOutcome, summary_of
from bot.review.verdict import review
from bot.rules.catalog import all_rules, severity_of
from bot.settings.config import Config


@dataclass(frozen=True, slots=True)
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
        return "\n\n".join(entry.text for entry in self.account.entries) or None

    @property
    def blocks_release(self) -> bool:
        """Whether it has an error that readers would meet. Words that were reverted or replaced harm nobody."""
        account = self.account
        edited = any(entry.edited for entry in account.entries)
        return (
            self.review.failed and account.outcome in (ReleaseOutcome.PUBLISHED, ReleaseOutcome.MISSING) and not edited
        )


@dataclass(frozen=True, slots=True)
class RuleCount:
    rule: str
    severity: Severity
    pulls: int
    findings: int
    fixable: int


@dataclass(frozen=True, slots=True)
class Audit:
    title: str
    rows: tuple[Row, ...]
    rules: tuple[RuleCount, ...]
    """Every rule that is on, the busiest first."""

    @property
    def outcomes(self) -> dict[ReleaseOutcome, int]:
        counts = Counter(row.account.outcome for row in self.rows)
        return {it: counts[it] for it in ReleaseOutcome if counts[it] or it is not ReleaseOutcome.DIRECT}

    @property
    def failed_checks(self) -> int:
        return sum(row.review.failed for row in self.rows if row.account.merged.number)


def audit_of(title: str, rows: Sequence[Row], config: Config) -> Audit:
    found: dict[str, list[tuple[PullOrCommit, Finding]]] = {}
    for row in rows:
        for finding in row.review.findings:
            found.setdefault(finding.rule, []).append((row.account.merged.key, finding))
    severities = {name: severity_of(rule, config) for name, rule in all_rules().items()}
    severities |= {name: hits[0][1].severity for name, hits in found.items()}
    counts = [_count(name, severity, found.get(name, [])) for name, severity in severities.items() if severity]
    return Audit(title, tuple(rows), tuple(sorted(counts, key=lambda count: (-count.pulls, count.rule))))


def reviewed(account: Account) -> Row:
    context = account.context
    if account.outcome is ReleaseOutcome.DIRECT:
        context = replace(context, ignored=frozenset(all_rules()))
    return Row(account, review(context))


def _count(rule: str, severity: Severity, hits: list[tuple[PullOrCommit, Finding]]) -> RuleCount:
    return RuleCount(rule, severity, len({number for number, _ in hits}), len(hits), sum(it.fixable for _, it in hits))


def audit_json(audit: Audit) -> str:
    document = {
        "title": audit.title,
        "outcomes": audit.outcomes,
        "failed_checks": audit.failed_checks,
        "rules": [asdict(count) for count in audit.rules],
        "pulls": [_row_json(row) for row in audit.rows if row.account.merged.number],
        "commits": [_row_json(row) for row in audit.rows if not row.account.merged.number],
    }
    return json.dumps(document, indent=2) + "\n"


def _row_json(row: Row) -> dict[str, object]:
    account, pull = row.account, row.account.merged.pull
    return {
        "number": pull.number,
        "commit": account.merged.sha,
        "title": pull.title,
        "author": pull.author,
        "url": pull.url,
        "outcome": account.outcome,
        "reason": account.reason,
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
    pulls = [("PR", "Outcome", "Title", "Reason and findings"), *map(_cells, audit.rows)]
    rules = [(it.rule, it.severity, str(it.pulls), str(it.findings), str(it.fixable)) for it in audit.rules if it.pulls]
    lines = [audit.title, ""]
    if audit.rows:
        lines += [*_aligned(pulls), ""]
    if rules:
        lines += [*_aligned([("Rule", "Severity", "PRs", "Findings", "Fixable"), *rules]), ""]
    lines.append(summary_of([row.account for row in audit.rows]))
    lines.append(f"The check would fail on {audit.failed_checks}.")
    return "\n".join(lines) + "\n"


def _cells(row: Row) -> tuple[str, ...]:
    account = row.account
    title = " ".join(account.merged.pull.title.split())
    rules = ", ".join(dict.fromkeys(finding.rule for finding in row.review.findings))
    remarks = [account.reason, *account.warnings]
    if row.sign_off:
        remarks.append(row.sign_off)
    if rules:
        remarks.append(f"[{rules}]")
    return (
        f"#{account.merged.number}" if account.merged.number else account.merged.sha[:7],
        account.outcome,
        title if len(title) <= _TITLE_WIDTH else title[: _TITLE_WIDTH - 1] + "…",
        " ".join(remarks),
    )


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


Pieces = list[tuple[str, bool]]
"""A text in pieces, each with whether the other side lacks it."""

_TOKEN = re.compile(r"\w+|\W")
_LONGEST_COMPARED = 20_000


def audit_page(audit: Audit) -> str:
    """The audit as one HTML page that needs no network."""
    from jinja2 import Environment, StrictUndefined  # Slow to load, and only this format needs it.

    style, script = _asset("audit.css"), _asset("audit.js")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    # Behind the escaping stands a policy under which nothing but this style and this script can load or run.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    template = environment.from_string(_asset("audit.html"))
    return template.render(audit=audit, compared=compared, style=style, script=script, policy=policy) + "\n"


def compared(before: str, after: str) -> tuple[Pieces, Pieces]:
    if before == after or len(before) + len(after) > _LONGEST_COMPARED:
        return [(before, False)], [(after, False)]
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    steps = Indel.opcodes(old, new)
    left = [("".join(old[step.src_start : step.src_end]), step.tag != "equal") for step in steps]
    right = [("".join(new[step.dest_start : step.dest_end]), step.tag != "equal") for step in steps]
    return [piece for piece in left if piece[0]], [piece for piece in right if piece[0]]


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


def _digest(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
