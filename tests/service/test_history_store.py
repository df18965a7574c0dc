"""Two `Histories` on one database stand for two processes."""

import asyncio
import threading

import pytest

from bot.history.index import History
from bot.history.sources import NoteSource
from bot.model.earlier import EarlierNote
from bot.service import history_store
from bot.service.history_store import Histories
from bot.store.database import open_database
from bot.store.notes import NoteStore


@pytest.fixture
def database(database_url):
    database = open_database(database_url)
    yield database
    database.dispose()


def write(database, text, repo_id=7):
    NoteStore(database).enrol(1, repo_id)
    NoteStore(database).put(repo_id, "file:a", text, NoteSource([EarlierNote(text)]))


async def texts(histories, repo_id=7):
    return [note.text for note in (await histories.current(repo_id)).notes]


def test_each_process_sees_what_another_wrote_or_forgot(database):
    async def scenario():
        one, other = Histories(database), Histories(database)
        assert await texts(one) == []
        for text in ("First.", "Second."):
            write(database, text)
            assert await texts(one) == await texts(other) == [text]
        assert await one.current(7) is await one.current(7)
        await other.forget(1, None)
        assert await texts(one) == []

    asyncio.run(scenario())


def test_a_small_history_does_not_wait_behind_a_large_one(database, monkeypatch):
    go_on, warmed = threading.Event(), History.warmed
    monkeypatch.setattr(history_store, "SMALL_HISTORY", 1)
    monkeypatch.setattr(
        History, "warmed", lambda history: (len(history.notes) < 2 or go_on.wait(30)) and warmed(history)
    )

    async def scenario():
        histories = Histories(database)
        write(database, "Small.")
        NoteStore(database).backfill(8, {"file:a": NoteSource([EarlierNote("One."), EarlierNote("Two.")])})
        large = asyncio.create_task(texts(histories, 8))
        await asyncio.sleep(0.1)
        assert await texts(histories) == ["Small."] and not large.done()
        go_on.set()
        assert len(await large) == 2

    asyncio.run(scenario())


def test_a_load_that_fails_is_tried_again(database, monkeypatch):
    async def scenario():
        histories = Histories(database)
        write(database, "First.")
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(NoteStore, "load", lambda *_: 1 / 0)
            await texts(histories)
        assert await texts(histories) == ["First."]

    asyncio.run(scenario())


def test_indexes_that_have_not_been_used_lately_make_room(database, monkeypatch):
    async def scenario():
        histories = Histories(database)
        for repo_id in range(4):
            write(database, f"Note {repo_id}.", repo_id)
        first = [await histories.current(repo_id) for repo_id in range(4)]
        assert await histories.current(3) is first[3]
        again = await histories.current(0)
        assert again is not first[0] and again.notes == first[0].notes

    monkeypatch.setattr(history_store, "CACHED_NOTES", 500)
    asyncio.run(scenario())


def test_a_sync_is_asked_for_once(database):
    histories = Histories(database)
    assert [histories.sync_due(7), histories.sync_due(7), histories.sync_due(8)] == [True, False, True]
