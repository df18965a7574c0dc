"""Fragments on the default branch are notes that have not shipped, and all notes come in an order of age."""

import pytest

from bot.history.index import History
from bot.history.merging import newest_first
from bot.history.sources import FILE, combine, read_source
from bot.model.pull import ChangedFile, Pull
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.store.database import open_database
from bot.store.notes import NoteStore

TEXT = "Added the `--queue-length` flag to the exporter."


def notes_of(files):
    return combine([read_source(text, path) for path, text in files.items()])


@pytest.mark.parametrize(
    ("path", "content", "pr", "kind"),
    [
        ("news/12.feature.rst", TEXT, 12, "feature"),
        ("CHANGES/12.bugfix", f"{TEXT[:-1]} -- by :user:`ada`.\r\n", 12, "bugfix"),
        ("changelog.d/+queue.added.md", TEXT, None, "added"),
        (".changeset/calm-owls.md", f"---\n'core': minor\n---\n\n{TEXT}\n", None, "minor"),
        (
            ".chloggen/queue.yaml",
            f"change_type: enhancement\ncomponent: a\nnote: {TEXT}\nissues: [12]",
            12,
            "enhancement",
        ),
        (".changelog/12.txt", f"```release-note:feature\n{TEXT}\n```\n", 12, "feature"),
        ("changelogs/unreleased/12-ada-small.md", TEXT, 12, None),
        ("changelog.d/20250101_queue.md", f"### Added\n\n- {TEXT} (#12)\n", 12, "added"),
    ],
)
def test_a_fragment_is_a_note_that_has_not_shipped(path, content, pr, kind):
    [note] = notes_of({path: content})
    assert (note.text, note.pr, note.kind, note.release, note.is_fragment) == (TEXT, pr, kind, None, True)


def test_a_fragment_that_was_kept_after_its_release_counts_once():
    files = {".changelog/12.txt": f"```release-note:feature\n{TEXT}\n```", "CHANGELOG.md": f"## 1.0\n* {TEXT} [GH-12]"}
    assert [note.release for note in notes_of(files)] == ["1.0"]


def test_a_second_change_for_one_issue_is_another_note():
    assert len(notes_of({"news/12.bugfix.md": "Closed idle sockets.", "NEWS.md": f"## 1.0\n* {TEXT} (#12)"})) == 2


def test_packages_take_turns_and_old_fragments_wait():
    files = {
        "packages/core/CHANGELOG.md": "".join(f"## 1.{n}\n- core {n} (#10{n})\n" for n in (4, 3, 2, 1)),
        "packages/cli/CHANGELOG.md": "## 9.2\n- cli 2\n## 9.1\n- cli 1",
        "news/7.feature.md": "old",
        "news/200.feature.md": "new",
        "news/201.feature.md": "newest",
    }
    ordered = [note.text for note in newest_first(notes_of(files))]
    assert ordered == ["newest", "new", "core 4", "core 3", "cli 2", "core 2", "core 1", "cli 1", "old"]


def test_the_database_gives_back_where_a_note_is_from(tmp_path):
    store = NoteStore(open_database(f"sqlite:///{tmp_path}/notes.db"))
    store.enrol(1, 1)
    store.put(1, FILE + "news/12.feature.md", "a", read_source(TEXT, "news/12.feature.md"))
    assert [(note.path, note.is_fragment) for note in combine(store.load(1))] == [("news/12.feature.md", True)]


@pytest.mark.parametrize(("path", "content"), [("news/+a.feature.md", TEXT), ("CHANGELOG.md", f"- {TEXT}")])
@pytest.mark.parametrize("is_own", [True, False])
def test_a_note_does_not_repeat_its_own_fragment_or_entry(path, content, is_own):
    changed = ChangedFile(path if is_own else "main.py", patch=f"@@ -0,0 +1 @@\n+{content}")
    pull = Pull(f"```release-note\n{TEXT}\n```", files=(changed,))
    found = {each.rule for each in review(Context(pull, load_config(), History(notes_of({path: content})))).findings}
    assert found & {"duplicate", "already-added"} == (set() if is_own else {"duplicate", "already-added"})


def test_kept_fragments_that_releases_have_passed_by_are_left_out():
    files = {f".changelog/{number}.txt": f"```release-note:bug\n{TEXT}\n```" for number in (3, 30)}
    files["CHANGELOG.md"] = "## 1.1\n- Fixed a. (#20)\n- Fixed b. (#21)\n- Fixed c. (#9000)"
    assert [note.pr for note in notes_of(files) if not note.release] == [30]
