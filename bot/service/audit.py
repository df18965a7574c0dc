"""Reviews every change of a release, with what the bot's checks on GitHub have recorded. It prints nothing."""

from dataclasses import replace

from bot.commands.handlers import silenced
from bot.commands.sign_off import uses_sign_off
from bot.model.ledger import Record
from bot.release.account import Account
from bot.release.audit import Audit, Row, reviewed
from bot.release.entry import Fate, Outcome
from bot.release.prepared import PreparedRelease
from bot.service.delivering import Progress

_PROGRESS_STEP = 250


def audit_release(
    release: PreparedRelease, progress: Progress, *, ignores: bool = False, sign_offs: bool | None = None
) -> Audit:
    """Review each change. `ignores` and `sign_offs` read checks, and the latter is by default as the config uses it."""
    span, config = release.span, release.context.config
    if sign_offs is None:
        sign_offs = not span.from_clone and uses_sign_off(config)
    rows = _reviewed(release, progress)
    wanted = [row for row in rows if (ignores and row.review.findings) or (sign_offs and row.has_own_note)]
    if not wanted:
        return Audit(release, rows)
    from bot.github.bulk import open_bulk
    from bot.service.ranges import read_records

    with open_bulk(span.repo, progress) as bulk:
        records = read_records(bulk, [row.account.change.pull for row in wanted])
    if ignores:
        written = [
            _with_ignored(account, silenced(records.get(account.change.pull.number or 0, Record()), config))
            for account in release.written
        ]
        release = replace(release, written=written)
        rows = _reviewed(release, progress)
    if sign_offs:
        rows = [replace(row, record=records.get(row.account.change.pull.number or 0)) for row in rows]
    return Audit(release, rows)


def _with_ignored(account: Account, rules: frozenset[str]) -> Account:
    first, context = account.written[0], replace(account.context, ignored=account.context.ignored | rules)
    excused = replace(first, fate=Fate(Outcome.NONE, "`/release-note ignore` excused it from a note."))
    is_excused = "missing-note" in rules and first.fate.outcome is Outcome.MISSING
    return replace(account, context=context, written=(excused,) if is_excused else account.written)


def _reviewed(release: PreparedRelease, progress: Progress) -> list[Row]:
    rows = []
    for done, account in enumerate(release.accounts, 1):
        rows.append(reviewed(account))
        if done % _PROGRESS_STEP == 0:
            progress(f"Reviewed {done:,} of {len(release.accounts):,} pull requests.")
    return rows
