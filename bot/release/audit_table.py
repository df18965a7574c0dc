"""An audit as plain text."""

from collections.abc import Iterator, Sequence

from bot.release.accounts import summary
from bot.release.audit import Audit, Row

_TITLE_WIDTH = 44


def audit_table(audit: Audit) -> str:
    pulls = [("PR", "Outcome", "Title", "Reason and findings"), *map(_cells, audit.rows)]
    rules = [(it.rule, it.severity, str(it.pulls), str(it.findings), str(it.fixable)) for it in audit.rules if it.pulls]
    lines = [
        audit.title,
        "",
        *([*_aligned(pulls), ""] if audit.rows else []),
        *([*_aligned([("Rule", "Severity", "PRs", "Findings", "Fixable"), *rules]), ""] if rules else []),
        summary(row.account.outcome for row in audit.rows),
        f"The check would fail on {audit.failed_checks}.",
    ]
    return "\n".join(lines) + "\n"


def _cells(row: Row) -> tuple[str, ...]:
    account = row.account
    title = " ".join(account.merged.pull.title.split())
    rules = ", ".join(dict.fromkeys(finding.rule for finding in row.review.findings))
    return (
        f"#{account.merged.number}",
        account.outcome,
        title if len(title) <= _TITLE_WIDTH else title[: _TITLE_WIDTH - 1] + "…",
        " ".join([account.reason, *account.warnings, *([f"[{rules}]"] if rules else [])]),
    )


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
