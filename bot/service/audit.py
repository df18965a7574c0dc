"""Reviews every change of a release, with what the bot's checks on GitHub have recorded. It prints nothing."""

from dataclasses import replace

from bot.commands.handlers import silenced
from bot.commands.sign_off import uses_sign_off
from bot.release.audit import Audit, Row, reviewed
from bot.release.prepared import PreparedRelease
from bot.release.reading import with_ignored
from bot.service.release import Progress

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

    with open_bulk(progress) as bulk:
        records = read_records(bulk, span.repo, [row.account.change.pull for row in wanted])
    if ignores:
        ignored = {number: silenced(record, config) for number, record in records.items()}
        release = replace(
            release,
            written=[
                with_ignored(account, ignored.get(account.change.pull.number or 0, frozenset()))
                for account in release.written
            ],
        )
        rows = _reviewed(release, progress)
    if sign_offs:
        rows = [replace(row, record=records.get(row.account.change.pull.number or 0)) for row in rows]
    return Audit(release, rows)


def _reviewed(release: PreparedRelease, progress: Progress) -> list[Row]:
    rows = []
    for done, account in enumerate(release.accounts, 1):
        rows.append(reviewed(account))
        if done % _PROGRESS_STEP == 0:
            progress(f"Reviewed {done:,} of {len(release.accounts):,} pull requests.")
    return rows
