"""Each pull request's ledger. Only one job works on a pull request at a time, so rows need no lock."""

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.model.ledger import Ledger
from bot.model.pull import PullRef
from bot.store.jobs import confirm_claim
from bot.store.tables import ledgers, upsert

_JSON = TypeAdapter(Ledger)


def load_ledger(database: sa.Engine, ref: PullRef) -> Ledger | None:
    with database.connect() as connection:
        stored = connection.scalar(sa.select(ledgers.c.ledger).filter_by(repo_id=ref.repo.id, number=ref.number))
    return None if stored is None else _JSON.validate_json(stored)


def save_ledger(database: sa.Engine, installation: int, ref: PullRef, ledger: Ledger) -> None:
    stored = _JSON.dump_json(ledger, exclude_defaults=True).decode()
    with database.begin() as connection:
        key = {"repo_id": ref.repo.id, "number": ref.number}
        upsert(connection, ledgers, key, {"installation": installation, "ledger": stored})
        # A process that wakes after a takeover must not put back what it knew before.
        confirm_claim(connection)
