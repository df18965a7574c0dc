"""Earlier notes in the running App."""

import pytest

from bot.store.database import open_database
from bot.store.notes import NoteStore
from tests.cases import block
from tests.harness import wait_for

CRASH = "Fixed a crash in the exporter when the upload queue is empty."
THEME = "Added a dark theme to the settings page."
CHANGELOG = f"# Changelog\n\n## v1.3.0\n\n- {CRASH} (#412, @ada)\n"
BLOBS = "GET */git/blobs/*"


def synced(app, **options):
    repo = app.create_repo(**options)
    repo.push({"README.md": "Widgets"})
    app.settle()
    return repo


def verdict(app, repo, text, above=""):
    pull = repo.open_pull(f"{above}\n\n{block(text)}")
    app.settle()
    return pull.check.summary.replace("\u200b", "").replace("\\", "")


def merged(app, repo, text):
    pull = repo.open_pull(block(text))
    pull.merge()
    app.settle()
    return pull


@pytest.mark.parametrize("path", ["CHANGELOG.md", "CHANGES", "CHANGELOG/CHANGELOG-1.3.md", "docs/release-notes/a/b.md"])
def test_changelogs_are_found_by_their_usual_names(app, path):
    repo = synced(app, files={path: CHANGELOG})
    assert "412 (v1.3.0)" in verdict(app, repo, CRASH)


def test_the_config_chooses_the_files(app):
    files = {"notes/1 #3.md": CHANGELOG, "CHANGELOG.md": f"## v1.0\n- {THEME}"}
    repo = synced(app, files=files, config="history:\n  paths: [./notes/*.md, missing/folder]")
    assert "duplicate" in verdict(app, repo, CRASH)
    assert "duplicate" not in verdict(app, repo, THEME)


def test_a_file_is_read_again_only_when_it_changes(app):
    repo = synced(app, files={"CHANGELOG/1.3.md": CHANGELOG, "CHANGELOG/1.4.md": "- Fixed the clock."})
    repo.push({"README.md": "More widgets"})
    app.settle()
    assert len(app.github.log.matching(BLOBS)) == 2
    repo.push({"CHANGELOG/1.4.md": f"- {THEME} (#500)"})
    app.settle()
    assert len(app.github.log.matching(BLOBS)) == 3
    assert "500 (1.4)" in verdict(app, repo, THEME)
    repo.push({"CHANGELOG/1.3.md": None})
    app.settle()
    assert "duplicate" not in verdict(app, repo, CRASH)


def test_a_broken_file_does_not_hide_the_others(app):
    repo = synced(app, files={"CHANGELOG.md": CHANGELOG, "release-notes.json": "{", "NEWS.md": b"\xff\xfe"})
    assert "duplicate" in verdict(app, repo, CRASH)


def test_a_review_goes_ahead_while_the_history_loads(app):
    gate = app.github.faults.gate(BLOBS)
    repo = app.create_repo(files={"CHANGELOG.md": CHANGELOG})
    repo.push({"README.md": "Widgets"})
    gate.wait()
    pull = repo.open_pull(block(THEME))
    assert wait_for(lambda: pull.checks, "the check")[0].conclusion == "success"
    gate.release()


def test_a_merged_note_is_followed_through_edits_to_its_release(app):
    repo = synced(app)
    first = merged(app, repo, CRASH)
    assert f"{first.number} (not yet released)" in verdict(app, repo, CRASH)
    assert "superseded" in verdict(app, repo, "NONE", f"Reverts #{first.number}")
    first.edit(block(THEME))
    app.settle()
    assert "duplicate" not in verdict(app, repo, CRASH)
    repo.push({"CHANGELOG.md": f"## v2.0.0\n- {THEME} (#{first.number})"})
    app.settle()
    assert f"{first.number} (v2.0.0)" in verdict(app, repo, THEME)
    assert "superseded" not in verdict(app, repo, "NONE", f"Reverts #{first.number}")


def test_only_merged_notes_that_still_stand_count(app):
    repo = synced(app)
    repo.open_pull(block(THEME)).close()
    merged(app, repo, CRASH).edit(block("NONE"))
    app.settle()
    assert "duplicate" not in verdict(app, repo, THEME) + verdict(app, repo, CRASH)


def test_a_reverted_change_can_land_again(app):
    repo = synced(app)
    first = merged(app, repo, CRASH)
    undo = repo.open_pull(f"Reverts {repo.full_name}#{first.number}\n\n{block('NONE')}").merge()
    app.settle()
    assert "duplicate" not in verdict(app, repo, CRASH)
    undo.edit(block("NONE"))
    app.settle()
    assert "duplicate" in verdict(app, repo, CRASH)


def test_a_github_release_ships_what_merged_before_it(app):
    repo = synced(app)
    first = merged(app, repo, CRASH)
    app.github.advance(5)
    repo.release("v3.0.0", f"* {THEME}")
    app.github.advance(-5)
    repo.push({"README.md": "Released"})
    app.settle()
    assert f"{first.number} (v3.0.0)" in verdict(app, repo, CRASH)
    assert "(v3.0.0)" in verdict(app, repo, THEME)


def test_notes_stay_with_their_repository_under_any_name(app):
    repo, other = synced(app, files={"CHANGELOG.md": CHANGELOG}), synced(app)
    repo.rename("gadgets")
    assert "duplicate" in verdict(app, repo, CRASH)
    assert "duplicate" not in verdict(app, other, CRASH)


def test_removing_the_app_deletes_the_notes(app):
    repos = [synced(app, files={"CHANGELOG.md": CHANGELOG}) for _ in range(2)]
    database = open_database(f"sqlite:///{app.folder / 'relnote.db'}")
    store = NoteStore(database)
    app.github.deselect(repos[0])
    app.settle()
    assert [store.count(repo.id) for repo in repos] == [0, 1]
    app.github.uninstall(repos[1].installation)
    app.settle()
    assert (store.load(repos[1].id), store.stamp(repos[1].id)) == ([], None)
    database.dispose()


def test_the_app_uses_what_an_import_stored(app):
    repo = app.create_repo(installed=False)
    old = repo.open_pull(block(CRASH))
    old.merge()
    done = app.run("history", "import", repo.full_name, "--database", "--output", f"{repo.id}.jsonl")
    assert done.returncode == 0, done.stderr
    app.github.install(repo)
    app.settle()
    assert f"{old.number} (not yet released)" in verdict(app, repo, CRASH)


def test_removing_the_app_deletes_imported_notes_that_it_never_used(app):
    repo = app.create_repo(installed=False)
    repo.open_pull(block(CRASH)).merge()
    app.run("history", "import", repo.full_name, "--database", "--output", f"{repo.id}.jsonl")
    database = open_database(f"sqlite:///{app.folder / 'relnote.db'}")
    assert NoteStore(database).count(repo.id) == 1
    app.github.install(repo)
    app.github.uninstall(repo.installation)
    app.settle()
    assert NoteStore(database).count(repo.id) == 0
    database.dispose()
