from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.history.sources import NoteSource
from bot.model.earlier import EarlierNote
from bot.store.database import open_database
from bot.store.notes import NoteStore

REPO, OTHER = 2**40, 2
FULL = EarlierNote("Added zones.\n\n- ünïcode", 5, ("WG-1",), "ada", ("v1.1", "v1.2"), "Feature", ("Node",), True)


@pytest.fixture
def store(database_url):
    database = open_database(database_url)
    yield NoteStore(database)
    database.dispose()


def test_a_source_comes_back_as_it_went_in_and_only_for_its_repository(store):
    source = NoteSource([FULL, EarlierNote("Bare.")], {7: "Edited.", 8: None}, "v1.1", "2024-03-01T00:00:00Z")
    store.enrol(1, REPO)
    store.enrol(1, OTHER)
    store.put(REPO, "file:100%_.md", "abc", source)
    assert store.load(REPO) == [source]
    assert store.versions(REPO, "file:") == {"file:100%_.md": "abc"}
    assert (store.load(OTHER), store.count(OTHER), store.versions(OTHER, "")) == ([], 0, {})


def test_characters_that_a_database_refuses_are_replaced(store):
    store.enrol(1, REPO)
    store.put(REPO, "pull:5", "1", NoteSource([EarlierNote("a\0b\ud800")]))
    assert store.load(REPO)[0].notes == [EarlierNote("a\ufffdb\ufffd")]


def test_every_write_changes_the_revision_and_an_edit_keeps_the_date_of_the_merge(store):
    store.enrol(1, REPO)
    revisions = [store.stamp(REPO).revision]
    for day in "12":
        store.put(REPO, "pull:5", day, NoteSource([EarlierNote(day)], dated=day), keep_date=True)
        revisions.append(store.stamp(REPO).revision)
    assert store.load(REPO) == [NoteSource([EarlierNote("2")], dated="1")]
    store.drop(REPO, ["pull:5"])
    assert store.load(REPO) == []
    assert len({*revisions, store.stamp(REPO).revision}) == 4


def test_forgetting_is_final_and_keeps_to_its_installation(store):
    for installation, repo in ((1, REPO), (9, OTHER)):
        store.enrol(installation, repo)
        store.put(repo, "file:a", "1", NoteSource([FULL]))
    assert store.forget(1, [OTHER]) == []
    assert store.forget(1, None) == [REPO]
    store.put(REPO, "file:late", "1", NoteSource([FULL]))
    assert (store.stamp(REPO), store.load(REPO), store.count(OTHER)) == (None, [], 1)


def test_an_import_leaves_a_repository_with_its_installation(store):
    store.enrol(1, REPO)
    store.backfill(REPO, {f"pull:{number}": NoteSource([EarlierNote("A.", number)]) for number in range(1, 251)})
    assert store.count(REPO) == 250
    assert store.forget(1, None) == [REPO]


def test_writers_of_one_source_take_turns(store):
    def write(version):
        store.enrol(1, REPO)
        store.put(REPO, "file:a", version, NoteSource([EarlierNote(version)] * 50))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, "abcdefgh"))
    assert store.load(REPO) == [NoteSource([EarlierNote(store.versions(REPO, "file:")["file:a"])] * 50)]
