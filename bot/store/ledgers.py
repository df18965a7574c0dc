"""Each pull request's ledger. Only one job works on a pull request at a time, so rows need no lock."""

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, Column, ColumnElement, Engine, Integer, Table, Text, select

from bot.model.ledger import Ledger
from bot.model.pull import PullRef
from bot.store.database import metadata
from bot.store.jobs import confirm_claim

ledgers = Table(
    "ledgers",
    metadata,
    Column("repo_id", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("installation", BigInteger, nullable=False, index=True),
    Column("ledger", Text, nullable=False),
)

_JSON = TypeAdapter(Ledger)


def load_ledger(database: Engine, ref: PullRef) -> Ledger | None:
    with database.connect() as connection:
        stored = connection.scalar(select(ledgers.c.ledger).where(_row(ref)))
    return None if stored is None else _JSON.validate_json(stored)


def save_ledger(database: Engine, installation: int, ref: PullRef, ledger: Ledger) -> None:
    values = {"installation": installation, "ledger": _JSON.dump_json(ledger, exclude_defaults=True).decode()}
    with database.begin() as connection:
        if not connection.execute(ledgers.update().where(_row(ref)).values(values)).rowcount:
            connection.execute(ledgers.insert().values(repo_id=ref.repo.id, number=ref.number, **values))
        # A process that wakes after a takeover must not put back what it knew before.
        confirm_claim(connection)


def _row(ref: PullRef) -> ColumnElement[bool]:
    return (ledgers.c.repo_id == ref.repo.id) & (ledgers.c.number == ref.number)
