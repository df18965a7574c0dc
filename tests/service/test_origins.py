"""Each origin through the App, the Action and the dry runs."""

import json
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from bot.origins.diff import MOST_FILES_READ
from tests.cases import NOTE, block
from tests.clones import Clone
from tests.notes.projects import CHANGELOG, PROJECTS, STYLE, changeset, chloggen
from tests.terminal import relnote, run_action

TYPO = "Fixed a crash in teh cache."
# The files that hold the note, and the line of the note.
NOTES = {
    "towncrier": ({"news/1.bugfix.rst": TYPO}, 1),
    "changesets": ({".changeset/calm.md": changeset(TYPO)}, 5),
    "chloggen": ({".chloggen/calm.yaml": chloggen(TYPO)}, 4),
    "go-changelog": ({".changelog/1.txt": block(TYPO, "release-note:bug")}, 2),
    "plain": ({"changelogs/unreleased/1-sam-small.md": TYPO}, 1),
    "entries": ({"CHANGELOG.md": CHANGELOG.replace("(#7)\n", f"(#7)\n- {TYPO}\n")}, 8),
}


def create(app, project):
    config, files = PROJECTS[project]
    return app.create_repo(config=f"{config}\n{STYLE}", files=files)


def findings_in(done):
    return [(it["rule"], it.get("path"), it["line"]) for it in json.loads(done.stdout)["findings"]]


def dry_run(pull, folder, *options):
    return relnote("check", pull.url, "--format", "json", *options, folder=folder, **pull.github.cli_environment())


@pytest.mark.also_served
@pytest.mark.parametrize("project", NOTES)
def test_a_note_in_a_file_turns_the_check_green(app, project):
    pull = create(app, project).open_pull(title="Fix a crash", contents={"packages/ui/a.js": "a"})
    app.settle()
    assert pull.check.conclusion == "failure"
    pull.push(contents=NOTES[project][0])
    app.settle()
    assert pull.check.conclusion != "failure"
    assert TYPO in pull.check.summary and "misspelling" in pull.check.summary


@pytest.mark.also_served
def test_the_title_as_the_note(app):
    pull = create(app, "titles").open_pull(title="Fixed a crash in teh cache")
    app.settle()
    assert pull.check.conclusion != "failure"
    assert "Fixed a crash in teh cache" in pull.check.summary and "misspelling" in pull.check.summary


@pytest.mark.parametrize("project", NOTES)
def test_github_and_a_checkout_give_the_same_findings(app, tmp_path, project):
    contents, line = NOTES[project]
    pull = create(app, project).open_pull(contents=contents)
    wanted = [("misspelling", *contents, line)]
    assert findings_in(dry_run(pull, tmp_path)) == wanted
    config, files = PROJECTS[project]
    Clone(tmp_path).commit("Start", files | {".github/relnote.yml": f"{config}\n{STYLE}"})
    row = json.dumps({"body": "", "number": 1, "files": list(pull.files.values())})
    assert findings_in(relnote("check", "--batch", "-", "--format", "json", folder=tmp_path, input=row)) == wanted


@pytest.mark.parametrize("project", NOTES)
def test_the_changelog_and_the_audit_collect_the_note(app, tmp_path, project):
    repo = create(app, project)
    repo.tag("v1.1.0")
    repo.open_pull(contents=NOTES[project][0]).merge()
    repo.open_pull(contents={"app.py": "a"}, labels=["skip-changelog"]).merge()
    span = ("--repo", repo.full_name, "--from", "v1.1.0")
    changelog = relnote("changelog", *span, folder=tmp_path, **app.github.cli_environment())
    assert changelog.stdout.count("Fixed a crash in teh cache") == 1 and "0 missing" in changelog.stderr
    audit = relnote("audit", *span, "--format", "json", folder=tmp_path, **app.github.cli_environment())
    assert audit.returncode == 0 and "misspelling" in audit.stdout


def test_the_tools_settings_come_from_the_default_branch(app, tmp_path):
    repo = create(app, "towncrier")
    settings = {"towncrier.toml": "[tool.towncrier]\ndirectory = 'news'\n[tool.towncrier.fragment.speed]"}
    pull = repo.open_pull(contents={"news/1.speed.rst": NOTE, **settings})
    app.settle()
    assert pull.check.conclusion == "failure"
    assert run_action(pull, tmp_path).code == 1
    repo.push(settings)
    pull.rerun_check()
    app.settle()
    assert pull.check.conclusion == "success"
    assert run_action(pull, tmp_path, "--preset", "towncrier").code == 0


@pytest.mark.parametrize(
    ("data", "said"), [(NOTE.encode("utf-16"), "not UTF-8"), (b"word " * 60_000, "larger than"), (TYPO.encode(), "teh")]
)
def test_a_fragment_with_no_patch_is_read_at_the_head(app, tmp_path, data, said):
    pull = create(app, "towncrier").open_pull(contents={"news/#1 50%.bugfix.rst": data})
    del pull.files["news/#1 50%.bugfix.rst"]["patch"]
    review = json.loads(dry_run(pull, tmp_path).stdout)
    assert review["status"] == "note" and said in review["findings"][0]["message"]


def test_the_file_at_the_head_shows_that_a_release_has_shipped(app, tmp_path):
    pull = create(app, "entries").open_pull(contents={"CHANGELOG.md": f"{CHANGELOG}- {NOTE}\n"})
    assert findings_in(dry_run(pull, tmp_path)) == [("already-released", "CHANGELOG.md", 21)]


def test_three_thousand_fragments_cost_few_requests(github, tmp_path):
    repo = github.create_repo(files=PROJECTS["towncrier"][1])
    pull = repo.open_pull(files=[{"filename": f"news/{n}.bugfix.rst", "status": "added"} for n in range(3000)])
    assert dry_run(pull, tmp_path, "--preset", "towncrier").returncode == 0
    assert sum("/contents/news/" in request.path for request in github.log) == MOST_FILES_READ
    assert len(github.log) < 70


def opened(app, project, contents):
    pull = create(app, project).open_pull(contents=contents)
    app.settle()
    return pull


def test_the_comment_shows_corrections_and_folds_what_they_mend(app):
    files = {"news/1.bugfix.rst": f"{NOTE}\n", "news/1.feature.rst": "\ufeffadd the --fast flag to teh pool\r\n"}
    [comment] = opened(app, "towncrier", files).comments
    in_view, _, folded = comment.body.partition("<details>")
    assert "\nAdded the ``--fast`` flag to the pool.\n" in in_view and "<sub>" not in in_view
    assert "in double backticks" in folded and "news/1.feature.rst:1" in folded


def test_the_advice_leads_to_the_file_at_fault(app):
    pull = opened(app, "towncrier", {"news/1.bugfix.rst": NOTE, "news/1.featur.rst": "Added a limit on retries."})
    assert "To change the note, [edit `news/1.featur.rst`]" in pull.comments[0].body


def test_a_correction_of_several_blocks_shows_them_whole(app):
    text = "\n\n".join([block(TYPO, "release-note:bug"), block("Added teh dark theme.", "release-note:new-feature")])
    pull = opened(app, "go-changelog", {".changelog/1.txt": text + "\n"})
    assert text.replace("teh", "the") in pull.comments[0].body
    assert f"suggestion\n{text.replace('teh', 'the')}\n" in pull.review_comments[0].body


def test_a_refused_fix_points_to_the_suggestion_and_goes_when_its_lines_move(app):
    pull = opened(app, "entries", NOTES["entries"][0])
    pull.comment("/release-note fix")
    app.settle()
    assert "commit the suggestion" in pull.comments[-1].body and "over line 8" in pull.comments[-1].body
    pull.push(contents={"CHANGELOG.md": "\n" + NOTES["entries"][0]["CHANGELOG.md"]})
    app.settle()
    assert "over line 9" in pull.comments[0].body and len(pull.bot_comments) == 1


def test_hostile_text_in_a_path_stays_text(app):
    path = "news/+a`](x) <b>@bob\n# [x](y).bugfix.rst"
    [comment] = opened(app, "towncrier", {path: TYPO}).comments
    parts = [child for token in MarkdownIt().parse(comment.body) for child in token.children or ()]
    assert not any("bob" in part.content for part in parts if part.type != "code_inline")
    links = {unquote(part.attrs["href"]) for part in parts if part.type == "link_open"}
    assert {link.partition("/topic-1/")[2] for link in links} == {"", f"{path}#L1"}


def test_a_tree_that_github_cuts_short_still_gives_the_changelog_at_the_top(github, tmp_path):
    repo = github.create_repo(files={"CHANGELOG.md": CHANGELOG, "packages/ui/CHANGELOG.md": f"## 1.0.0\n\n- {NOTE}\n"})
    pulls = [repo.open_pull(block(note), number=n) for n, note in [(20, "Added a dark theme."), (21, NOTE)]]

    def are_duplicates():
        return ["duplicate" in {it[0] for it in findings_in(dry_run(pull, tmp_path))} for pull in pulls]

    assert are_duplicates() == [True, True]
    repo.has_huge_tree = True
    assert are_duplicates() == [True, False]


@pytest.mark.parametrize("kind", ["bug", "improvement", "new-action"])
def test_a_rewritten_block_keeps_any_type_that_the_publisher_takes(app, kind):
    pull = app.create_repo(config="preset: terraform").open_pull(f"```release-note:{kind} queue: added a limit\n```")
    for command, note in [("/release-note fix", "a limit"), ("/release-note-edit queue: added a cap", "a cap")]:
        pull.comment(command)
        app.settle()
        assert pull.body == block(f"queue: added {note}", f"release-note:{kind}")


def reply_to(app, pull, command):
    pull.comment(command)
    app.settle()
    return pull.comments[-1].body


def test_a_fragment_that_follows_none_is_told_to_remove_that(app):
    pull = opened(app, "towncrier", {"app.py": "a"})
    reply_to(app, pull, "/release-note-none")
    pull.push(contents={"news/1.bugfix.rst": NOTE})
    app.settle()
    [comment] = pull.bot_comments
    assert "has a leftover block. To remove it" in comment.body and "Corrected" not in comment.body
    reply_to(app, pull, "/release-note fix")
    assert not pull.body and not pull.bot_comments


@pytest.mark.parametrize(
    ("project", "lines"),
    [("chloggen", 'note: "`--fast`: Fixed a hang."'), ("entries", "- `--fast`: Fixed a hang.")],
)
def test_new_words_for_a_file_come_as_its_own_lines(app, project, lines):
    contents, line = NOTES[project]
    reply = reply_to(app, opened(app, project, contents), "/release-note-edit `--fast`: Fixed a hang.")
    assert f"\n{lines}\n" in reply and f"paste it over line {line}." in reply


def test_apply_shows_the_wording_that_it_cannot_write(app):
    pull = opened(app, "towncrier", {"news/1.feature.rst": "We added a limit on teh uploads."})
    assert "\nAdded a limit on the uploads.\n" in reply_to(app, pull, "/release-note apply")


def test_after_the_merge_a_file_is_mended_in_a_new_pull_request(app):
    pull = opened(app, "towncrier", NOTES["towncrier"][0]).merge()
    assert "edit the file in a new pull request" in reply_to(app, pull, "/release-note fix")
