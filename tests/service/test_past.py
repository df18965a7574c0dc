"""The App learns from merged pull requests, in the background."""

from bot.service import past
from tests.cases import block
from tests.harness import wait_for


def repo_with_merges(app):
    """Sixteen pull requests were merged before the App was installed."""
    repo = app.create_repo(installed=False)
    for size in range(2, 18):
        note = block(f"runtime: Skipped {size} rows.")
        repo.open_pull(note, title=f"rt: skip {size} rows", files=["rt/a.go"]).merge("squash")
    app.github.install(repo)
    app.settle()
    app.github.log.clear()
    return repo


def test_a_draft_follows_the_merged_pull_requests(app):
    repo = repo_with_merges(app)
    repo.push({"README.md": "Widgets\n"})
    app.settle()
    pull = repo.open_pull("", title="rt: close the pager", files=["rt/b.go"])
    app.settle()
    assert "runtime: Closed the pager." in pull.bot_comments[0].body


def test_a_sync_reads_a_bounded_number_and_the_next_goes_on(app, monkeypatch):
    monkeypatch.setattr(past, "MOST_READ_AT_ONCE", 10)
    repo = repo_with_merges(app)
    for expected in (10, 6, 0):
        repo.push({"README.md": f"Widgets {expected}\n"})
        app.settle()
        assert len(app.github.log.matching("GET */pulls/*/files")) == expected
        app.github.log.clear()


def test_a_review_does_not_wait_for_them(app):
    repo = repo_with_merges(app)
    gate = app.github.faults.gate("GET */pulls/16/files")
    repo.push({"README.md": "Widgets\n"})
    gate.wait()
    pull = repo.open_pull("", title="rt: close the pager", files=["rt/b.go"])
    assert "Closed the pager." in wait_for(lambda: pull.bot_comments)[0].body
    gate.release()
    app.settle()


def test_a_spared_change_gets_no_comment_and_its_guess_stands_until_it_changes(app):
    repo = app.create_repo(config="preset: towncrier", files={"news/.gitkeep": ""})
    pull = repo.open_pull("", title="Explain the pager", files=["docs/pager.md"])
    app.settle()
    assert pull.check.conclusion == "success" and not pull.bot_comments
    # From now on, the project announces its documentation.
    for size in range(20):
        note = {f"news/{size}.doc.rst": f"Explained the pager of {size} rows."}
        repo.open_pull("", title="Explain the pager", contents={"docs/pager.md": str(size), **note}).merge("squash")
    app.settle()
    repo.push({"README.md": "Widgets\n"})
    app.settle()
    pull.push(files=["docs/pager.md"])
    app.settle()
    assert pull.check.conclusion == "success"
    pull.push(files=["docs/index.md"])
    app.settle()
    assert pull.check.conclusion == "failure"
