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


@pytest.fixture
def slow_index(monkeypatch):
    """Every history counts as large, and is indexed only once the event is set."""
    go_on, warmed = threading.Event(), History.warmed
    monkeypatch.setattr(history_store, "SMALL_HISTORY", 0)
    monkeypatch.setattr(History, "warmed", lambda history: go_on.wait(30) and warmed(history))
    yield go_on
    go_on.set()


def write(database, text, repo_id=7):
    NoteStore(database).enrol(1, repo_id)
    NoteStore(database).put(repo_id, "file:a", text, NoteSource([EarlierNote(text)]))


async def texts(histories, repo_id=7):
    return [note.text for note in (await histories.get(repo_id)).notes]


async def loads_ended():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


def test_each_process_sees_what_another_wrote_or_forgot(database):
    async def scenario():
        one, other = Histories(database), Histories(database)
        assert await texts(one) == []
        for text in ("First.", "Second."):
            write(database, text)
            assert await texts(one) == await texts(other) == [text]
        assert await one.get(7) is await one.get(7)
        await other.forget(1, None)
        assert await texts(one) == []

    asyncio.run(scenario())


def test_a_review_does_not_wait_for_a_large_history(database, slow_index):
    async def scenario():
        histories = Histories(database)
        write(database, "First.")
        assert await texts(histories) == []
        slow_index.set()
        await loads_ended()
        slow_index.clear()
        write(database, "Second.")
        assert await texts(histories) == ["First."]
        slow_index.set()
        await loads_ended()
        assert await texts(histories) == ["Second."]

    asyncio.run(scenario())


def test_a_load_that_fails_costs_the_review_only_its_history(database, monkeypatch):
    async def scenario():
        histories = Histories(database)
        write(database, "First.")
        for broken in ("stamp", "load"):
            with monkeypatch.context() as patch:
                patch.setattr(NoteStore, broken, lambda *_: 1 / 0)
                assert await texts(histories) == []
        assert await texts(histories) == ["First."]

    asyncio.run(scenario())


def test_indexes_that_have_not_been_used_lately_make_room(database, monkeypatch):
    async def scenario():
        histories = Histories(database)
        for repo_id in range(4):
            write(database, f"Note {repo_id}.", repo_id)
        first = [await histories.get(repo_id) for repo_id in range(4)]
        assert await histories.get(3) is first[3]
        again = await histories.get(0)
        assert again is not first[0] and again.notes == first[0].notes

    monkeypatch.setattr(history_store, "CACHED_NOTES", 500)
    asyncio.run(scenario())


def test_a_sync_is_asked_for_once(database):
    histories = Histories(database)
    assert [histories.sync_due(7), histories.sync_due(7), histories.sync_due(8)] == [True, False, True]
