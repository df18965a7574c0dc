from dataclasses import replace

import pytest

from bot.model.actions import DeleteComment, Post, Posted, PostInline
from bot.model.ledger import Record
from bot.model.pull import ChangedFile
from bot.review.case import Case
from bot.review.inline import MOST_COMMENTS
from bot.review.messages import comment_text
from bot.review.plan import plan
from bot.review.verdict import review
from tests.cases import NOTE, ROUGH, block, context_of
from tests.notes.projects import CHANGELOG, PROJECTS, STYLE, changed, changeset, chloggen, pull_to
from tests.terminal import run_action


def suggestions(rows, path="CHANGELOG.md", config=""):
    context = context_of(block("NONE"), config, files=(ChangedFile(path, patch="@@ -9,3 +9,4 @@\n" + "\n".join(rows)),))
    comments = comments_of(Case(context, review(context), Record()))
    return [it.body.partition("suggestion\n")[2].removesuffix("\n```") for it in comments]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["+- add a retry limit (#9)"], ["- Added a retry limit. (#9)"]),
        (["+- Added a retry limit. (#9)"], []),
        ([" - add a retry limit (#9)"], []),
        (["+* Add a retry limit by @contributor in #9"], ["* Added a retry limit by @contributor in #9"]),
        ([" - Add a theme (#1)", " - Fix a leak (#2)", "+- Add a retry limit (#9)"], []),
        (["   - build it", "+  - run the tests"], []),
        (["+- run the tests", " ```"], []),
        (["+- add a retry limit (#9)", " ", " ````", " ```", " ````"], ["- Added a retry limit. (#9)"]),
    ],
)
def test_suggestions(rows, expected):
    assert suggestions(rows) == expected


def test_only_changelogs_get_them_and_only_a_few():
    rows = [f"+- add limit number {n} (#{n})" for n in range(1, 30)]
    assert len(suggestions(rows)) == MOST_COMMENTS
    assert len(suggestions(rows, "notes/v2.md", "history: {paths: [notes]}")) == MOST_COMMENTS
    assert suggestions(rows, "README.md") == suggestions(rows, config="feedback: check") == []


def case_of(project, path, before, after, **more):
    context = pull_to(project, changed(path, before, after), **more)
    return Case(context, review(context), Record())


def comments_of(case, *posted):
    actions = plan(case, Posted(posts=posted))
    return [comment for action in actions if isinstance(action, PostInline) for comment in action.comments]


def committed(text, comment):
    """The file after a click on the comment's button."""
    lines = text.splitlines()
    lines[(comment.start_line or comment.line) - 1 : comment.line] = comment.body.partition("`suggestion\n")[2].split(
        "\n"
    )[:-1]
    return "\n".join(lines) + "\n"


def with_entry(note):
    return CHANGELOG.replace("(#7)\n", f"(#7)\n- {note} (#12)\n")


@pytest.mark.parametrize("through", ["app", "action"])
@pytest.mark.parametrize(
    ("project", "path", "holding"),
    [
        ("towncrier", "news/12.feature.rst", "{}\n".format),
        ("changesets", ".changeset/limit.md", changeset),
        ("chloggen", ".chloggen/limit.yaml", chloggen),
        ("go-changelog", ".changelog/1.txt", lambda note: block(note, "release-note:bug") + "\n"),
        ("entries", "CHANGELOG.md", with_entry),
    ],
)
def test_a_fix_in_a_file_is_one_suggestion_that_mends_it(request, tmp_path, through, project, path, holding):
    config, files = PROJECTS[project]
    host = request.getfixturevalue("app" if through == "app" else "github")
    repo = host.create_repo(files=files | {".github/relnote.yml": f"{config}\n{STYLE}"})
    pull = repo.open_pull("", contents={path: holding(ROUGH)})
    look = host.settle if through == "app" else lambda: run_action(pull, tmp_path)
    look()
    pull.push(contents={"other.py": "x = 1\n"})
    look()
    [comment] = pull.review_comments
    assert (comment.path, committed(holding(ROUGH), comment)) == (path, holding(NOTE))
    assert f"commit the suggestion under [Files changed]({pull.url}/files)" in pull.bot_comments[0].body

    pull.push(contents={path: holding(NOTE)})
    look()
    assert (pull.review_comments, pull.bot_comments) == ([], [])
    assert "suggestion" not in pull.reviews[0].body


def test_a_fix_that_adds_a_line_hangs_on_one_that_the_file_has():
    case = case_of("go-changelog", ".changelog/12.txt", None, f"```release-note:bug\n{NOTE}\n")
    [comment] = comments_of(case)
    assert (comment.first_line, comment.line) == (2, 2)
    assert comment.body.endswith(f"````suggestion\n{NOTE}\n```\n````")


@pytest.mark.parametrize("more", [{"more": "comment_severity: error"}, {"more": "feedback: check"}, {"draft": True}])
def test_where_no_suggestion_is_posted_none_is_pointed_to(more):
    case = case_of("changesets", ".changeset/limit.md", None, changeset(ROUGH), **more)
    assert case.review.fixes and not comments_of(case)
    said = comment_text(case)
    assert "paste it over line 5" in said and "commit the suggestion" not in said


def test_a_suggestion_that_the_review_no_longer_makes_is_replaced():
    [old] = comments_of(case_of("changesets", ".changeset/limit.md", None, changeset(ROUGH)))
    posted = Post(1, old.body, "inline", old.path)
    later = case_of("changesets", ".changeset/limit.md", None, changeset(ROUGH), more="rules: {final-period: off}")
    [new] = comments_of(later, posted)
    assert new.body != old.body and DeleteComment(1, "inline") in plan(later, Posted(posts=(posted,)))


def test_a_suggestion_that_github_calls_outdated_is_posted_afresh(app):
    path, rough = "newsfragments/1.bugfix.md", "Fixed a crash in teh cache.\n"
    pull = app.create_repo(config="preset: towncrier").open_pull(contents={path: rough})
    app.settle()
    [old] = pull.review_comments
    app.github.webhooks.hold()
    pull.push(contents={path: "Other words.\n"})
    pull.push(contents={path: rough})
    app.github.webhooks.release()
    app.settle()
    [new] = pull.review_comments
    assert (old.is_outdated, new.is_outdated, new.body) == (True, False, old.body)


def test_a_line_that_the_diff_does_not_show_gets_none():
    before = chloggen(ROUGH) + "#\n" * 8
    file = replace(changed(".chloggen/old.yaml", before, before + "# More.\n"), text=before + "# More.\n")
    context = pull_to("chloggen", file)
    case = Case(context, review(context), Record())
    assert case.review.fixes and not comments_of(case)


@pytest.mark.parametrize("project", ["entries", "titles"])
def test_a_suggestion_under_an_earlier_releases_mark_is_not_posted_again(project):
    case = case_of(project, "CHANGELOG.md", CHANGELOG, with_entry("add a retry limit"))
    body = "<!-- relnote:inline 0123456789abcdef -->\n- Why.\n\n```suggestion\n- Added a retry limit. (#12)\n```"
    assert comments_of(case) and not comments_of(case, Post(1, body, "inline", "CHANGELOG.md"))
