"""The cache on disk saves work, and whatever happens to it, a check says what it would say without one."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest

from bot.habits.project import Habits
from bot.history.index import History
from bot.local import cache, history_files
from bot.local.cache import DiskCache
from bot.local.history_files import read_changelogs, read_named
from bot.model.earlier import EarlierNote
from bot.settings.config import Config
from tests.clones import Clone
from tests.terminal import relnote

THINGS = ["upload", "socket", "proxy", "token", "bucket", "shard", "lease", "quota", "volume", "cursor", "façade"]
DETAILS = ["timeout", "retries", "burst", "window", "backoff", "jitter", "buffer", "priority", "weight", "ceiling"]
ENTRIES = [
    f"- server: Added the `--{thing}-{detail}` flag to `widget serve`, for the {detail} of each WidgetSet {thing}."
    for thing in THINGS
    for detail in DETAILS
]
CHANGELOG = "## v1.2.0\n\n" + "".join(f"{entry} (#{number}, @ada)\n" for number, entry in enumerate(ENTRIES, 1))
NOTES = [
    "Server: add the --upload-timeout flag to widget serve, for the timeout of each widgetset upload",
    "server: Fixed a crash when `--socket-priorty` is zero.",
]
BATCH = "".join(json.dumps({"body": f"```release-note\n{note}\n```"}) + "\n" for note in NOTES)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/CHANGELOG.md").write_text(CHANGELOG)
    return tmp_path / "project"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "caches/relnote"


@pytest.fixture
def check(project, folder):
    def run(*arguments, **settings):
        arguments = ["check", "--batch", "-", "--format", "json", *arguments]
        done = relnote(*arguments, folder=project, input=BATCH, **{"XDG_CACHE_HOME": folder.parent} | settings)
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize("arguments", [(), ("--history", "CHANGELOG.md")])
def test_a_second_run_says_the_same_without_parsing_or_indexing(check, folder, monkeypatch, arguments):
    expected = check(*arguments, RELNOTE_NO_CACHE=1)
    assert all(rule in expected[1] for rule in ('"score"', '"already-added"', "--socket-priority"))
    assert not folder.exists()
    assert check(*arguments) == expected

    for name in (
        "history.sources.Changelog",
        "history.index._positions_by",
        "habits.conventions._tally",
        "habits.vocabulary.Vocabulary._learn",
    ):
        monkeypatch.setattr(f"bot.{name}", lambda *_: pytest.fail("This was worked out again."))
    assert check(*arguments) == expected


def test_a_changed_changelog_is_read_again(check, project):
    before = check()
    (project / "CHANGELOG.md").write_text(CHANGELOG.replace("upload", "reload"))
    assert check() == check(RELNOTE_NO_CACHE=1) != before


def test_a_count_of_the_latest_notes_is_not_shared_by_histories_whose_older_notes_differ(project, folder):
    latest = read_named([project / "CHANGELOG.md"]).history.notes
    for older in ("one", "another"):
        history = History([*latest, EarlierNote(older)], latest, DiskCache(folder))
        assert Habits(Config(), history).accepted.tally("a question", lambda _, answer=older: answer).usual == older


def test_a_new_fragment_has_no_changelog_parsed_again(project, folder, monkeypatch):
    read_changelogs(project, cache=DiskCache(folder))
    (project / ".changeset").mkdir()
    (project / ".changeset/a.md").write_text('---\n"widget": patch\n---\n\nFixed a leak.\n')
    expected = read_changelogs(project).history.notes
    monkeypatch.setattr("bot.history.sources.Changelog", None)
    assert read_changelogs(project, cache=DiskCache(folder)).history.notes == expected
    assert expected[0].text == "Fixed a leak."


def test_notes_and_remarks_come_back_whole(project, folder):
    (project / "NEWS.md").write_text("## v0.2.0\n\n- Fix ABC-1 (#900).\n\n## v0.1.0\n\nOnly prose.\n")
    (project / "HISTORY.md").write_bytes(b"\xff")

    def read(kept):
        found = read_changelogs(project, cache=kept)
        notes = [*found.history.notes, *read_named([project / "CHANGELOG.md", project / "NEWS.md"], kept).history.notes]
        return found.left_out, found.unread, list(map(astuple, notes))

    expected = read(history_files.NO_CACHE)
    assert all(expected)
    assert read(DiskCache(folder)) == read(DiskCache(folder)) == expected


@pytest.mark.parametrize("name", ["pathlib\nPath", "bot.local.files\ncreate_text", "bot.history.sources\ndatetime"])
def test_an_entry_that_names_anything_but_a_value_is_worked_out_again(folder, name):
    DiskCache(folder).recall("answer", lambda: 1)
    [path] = folder.iterdir()
    content = f"c{name}\n.".encode()
    path.write_bytes(cache._checksum(path, content) + b"\n" + content)
    assert DiskCache(folder).recall("answer", lambda: 2) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[: len(data) // 2],
        lambda data, other: data.replace(b"upload", b"reload").replace(b"100", b"10"),
        lambda data, other: other,
    ],
    ids=["empty", "cut short", "other values", "another entry"],
)
def test_damaged_entries_are_worked_out_again(check, folder, damage):
    expected = check()
    entries = {path: path.read_bytes() for path in folder.iterdir()}
    for path, data in entries.items():
        path.write_bytes(damage(data, next(iter(entries.values()))))
    assert check() == expected


def test_the_folder_may_be_deleted_or_impossible_to_write(check, folder):
    expected = check()
    shutil.rmtree(folder)
    assert check() == expected
    shutil.rmtree(folder)
    folder.write_text("A file in the folder's place stops even root from writing.")
    assert check() == expected


def test_other_code_has_other_entries(folder, monkeypatch):
    assert DiskCache(folder).recall("answer", lambda: 1) == DiskCache(folder).recall("answer", lambda: 2) == 1
    monkeypatch.setattr(cache, "_code_digest", lambda: "a later version")
    assert DiskCache(folder).recall("answer", lambda: 2) == 2


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 3), ("MOST_BYTES", 3_500)])
def test_runs_that_race_get_whole_results_and_keep_within_the_limits(folder, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    names = list("abcdefgh" * 20)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda name: DiskCache(folder).recall(name, lambda: name * 1_000), names))
    assert results == [name * 1_000 for name in names]
    DiskCache(folder).recall("last", lambda: "z" * 1_000)
    assert 1 <= len(list(folder.iterdir())) <= 3


def test_a_release_keeps_its_drafts_until_a_change_or_the_config_differs(project, folder, monkeypatch):
    clone = Clone(project)
    clone.commit("Start", {"CHANGELOG.md": CHANGELOG})
    clone.git("tag", "v1.2.0")
    clone.commit("fix: close the socket on exit (#200)", {"server/a.go": "a"})

    def release(**settings):
        return relnote("changelog", "--titles", folder=project, XDG_CACHE_HOME=folder.parent, **settings).stdout

    first = release()
    assert "Closed the socket on exit." in first
    with monkeypatch.context() as patch:
        patch.setattr("bot.drafting.entry.entry_from_title", lambda *_: pytest.fail("This was drafted again."))
        assert release() == first
    (project / ".github").mkdir()
    (project / ".github/relnote.yml").write_text("style: {tense: imperative}")
    assert "Close the socket on exit." in release()
    clone.commit("fix: free the lease on exit (#201)", {"server/b.go": "b"})
    assert "Free the lease" in release() == release(RELNOTE_NO_CACHE=1)
