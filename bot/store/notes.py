"""Earlier notes in the database, by repository id and by the source that each came from."""

import re
import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import sqlalchemy as sa

from bot.history.sources import FILE, NoteSource, located
from bot.model.earlier import EarlierNote
from bot.store.tables import histories, notes, sources, upsert

_ROWS_AT_ONCE = 2_000
_SOURCES_AT_ONCE = 200
_UNCLAIMED = 0
"""The installation of a repository that was imported before the App first saw it."""
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_FIELDS = [name for name in EarlierNote.__dataclass_fields__ if name in notes.c]


class NoteStore:
    """Reads and writes each repository's earlier notes.

    Every write first updates the repository's row in `histories`. So writers take turns, and nothing is written for
    a repository that has been forgotten.
    """

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def stamp(self, repo_id: int) -> sa.Row[Any] | None:
        """Read `synced_at`, and the `revision` that every write changes so that a process can tell its index is old."""
        with self._database.connect() as connection:
            return connection.execute(histories.select().filter_by(repo_id=repo_id)).first()

    def count(self, repo_id: int) -> int:
        with self._database.connect() as connection:
            return connection.execute(sa.select(sa.func.count()).where(notes.c.repo_id == repo_id)).scalar_one()

    def versions(self, repo_id: int, prefix: str) -> dict[str, str]:
        """Read the stored version of each source whose name starts so."""
        query = sources.select().filter_by(repo_id=repo_id).where(sources.c.name.startswith(prefix, autoescape=True))
        with self._database.connect() as connection:
            return {row.name: row.version for row in connection.execute(query)}

    def load(self, repo_id: int) -> list[NoteSource]:
        shared = cache(lambda value: value)  # Equal lists share one object, which saves much memory.
        with self._database.connect() as connection:
            found = {
                row.name: NoteSource([], {int(pr): text for pr, text in row.overrides.items()}, row.release, row.dated)
                for row in connection.execute(sources.select().filter_by(repo_id=repo_id))
            }
            query = sa.select(*notes.c["source", *_FIELDS]).filter_by(repo_id=repo_id).order_by("source", "position")
            for name, *cells in connection.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)):
                values = (shared(tuple(cell)) if isinstance(cell, list) else cell for cell in cells)
                note = EarlierNote(**dict(zip(_FIELDS, values, strict=True)))
                found.setdefault(name, NoteSource()).notes.append(note)
        for name, source in found.items():
            if name.startswith(FILE):
                source.notes[:] = located(source.notes, name.removeprefix(FILE))
        return [found[name] for name in sorted(found)]

    def enrol(self, installation: int, repo_id: int) -> None:
        """Make room for a repository's notes, or hand them to the installation that it now belongs to."""
        owner = {"installation": histories.c.installation if installation == _UNCLAIMED else installation}
        with self._database.begin() as connection:
            upsert(
                connection, histories, {"repo_id": repo_id}, owner, installation=installation, revision="", synced_at=0
            )

    def put(self, repo_id: int, name: str, version: str, source: NoteSource, *, keep_date: bool = False) -> None:
        """Replace one source and its notes, unless the repository has been forgotten."""
        with self._database.begin() as connection:
            if not _new_revision(connection, repo_id):
                return
            if keep_date:
                known = sa.select(sources.c.dated).filter_by(repo_id=repo_id, name=name)
                source = replace(source, dated=connection.scalar(known) or source.dated)
            _replace(connection, repo_id, name, version, source)

    def backfill(self, repo_id: int, imported: Mapping[str, NoteSource]) -> None:
        """Store what an import read, in transactions short enough that a running App is not kept waiting."""
        self.enrol(_UNCLAIMED, repo_id)
        names = list(imported)
        for first in range(0, len(names), _SOURCES_AT_ONCE):
            with self._database.begin() as connection:
                if not _new_revision(connection, repo_id):
                    continue
                for name in names[first : first + _SOURCES_AT_ONCE]:
                    _replace(connection, repo_id, name, "imported", imported[name])

    def drop(self, repo_id: int, names: Collection[str]) -> None:
        if not names:
            return
        with self._database.begin() as connection:
            _new_revision(connection, repo_id)
            for name in names:
                _delete(connection, repo_id, name)

    def mark_synced(self, repo_id: int, now: float) -> None:
        with self._database.begin() as connection:
            connection.execute(histories.update().filter_by(repo_id=repo_id).values(synced_at=now))

    def forget(self, installation: int, repo_ids: Iterable[int] | None) -> Sequence[int]:
        """Delete all that is stored for these repositories of the installation, and say which had anything."""
        if repo_ids is None:
            deletion = histories.delete().filter_by(installation=installation)
        else:
            owned = histories.c.installation.in_([installation, _UNCLAIMED])
            deletion = histories.delete().where(owned, histories.c.repo_id.in_(list(repo_ids)))
        with self._database.begin() as connection:
            forgotten: Sequence[int] = connection.scalars(deletion.returning(histories.c.repo_id)).all()
            for repo_id in forgotten:
                for table in (sources, notes):
                    connection.execute(table.delete().filter_by(repo_id=repo_id))
        return forgotten


def _new_revision(connection: sa.Connection, repo_id: int) -> bool:
    """Give the repository a new revision, which locks its row. Returns False if it has been forgotten."""
    update = histories.update().filter_by(repo_id=repo_id).values(revision=uuid.uuid4().hex)
    return connection.execute(update).rowcount > 0


def _delete(connection: sa.Connection, repo_id: int, name: str) -> None:
    connection.execute(sources.delete().filter_by(repo_id=repo_id, name=name))
    connection.execute(notes.delete().filter_by(repo_id=repo_id, source=name))


def _replace(connection: sa.Connection, repo_id: int, name: str, version: str, source: NoteSource) -> None:
    _delete(connection, repo_id, name)
    details = {"release": source.release, "dated": source.dated, "overrides": source.overrides}
    connection.execute(sources.insert().values(repo_id=repo_id, name=name, version=version, **details))
    for first in range(0, len(source.notes), _ROWS_AT_ONCE):
        batch = enumerate(source.notes[first : first + _ROWS_AT_ONCE], first)
        rows = [{field: _storable(getattr(note, field)) for field in _FIELDS} | {"position": at} for at, note in batch]
        connection.execute(notes.insert().values(repo_id=repo_id, source=name), rows)


def _storable(value: object) -> object:
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
