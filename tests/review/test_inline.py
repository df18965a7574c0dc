import pytest

from bot.model.actions import Posted
from bot.model.ledger import Record
from bot.model.pull import ChangedFile
from bot.review.case import Case
from bot.review.inline import MOST_COMMENTS, inline_actions
from bot.review.verdict import review
from tests.cases import block, context_of


def suggestions(rows, path="CHANGELOG.md", config=""):
    context = context_of(block("NONE"), config, files=(ChangedFile(path, patch="@@ -9,3 +9,4 @@\n" + "\n".join(rows)),))
    posts = inline_actions(Case(context, review(context), Record()), Posted())
    return [it.body.partition("suggestion\n")[2].removesuffix("\n```") for post in posts for it in post.comments]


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
