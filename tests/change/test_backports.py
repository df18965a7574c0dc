import pytest

from bot.change.backports import parent_numbers
from bot.model.pull import Pull


@pytest.mark.parametrize(
    ("body", "parents"),
    [
        ("Cherry pick of #1 #2 on release-1.30.\n\n#1: A title about #9", (1, 2)),
        ("This is an automated cherry-pick of #12\r\n\r\n/assign", (12,)),
        ("Backport of #3, #4 and #5", (3, 4, 5)),
        ("Intro.\n\nbackport of #3\nBackport of #3", (3,)),
        ("**This is a backport of PR #3 as merged into main (0123abcd).**", (3,)),
        ("Backport of #7", ()),
        ("This needs a backport of #3 first.", ()),
        ("<!-- Backport of #3 -->\n> Backport of #4\n\n```\nBackport of #5\n```", ()),
    ],
)
def test_parents(body, parents):
    assert parent_numbers(Pull(body, number=7)) == parents


@pytest.mark.parametrize(
    ("title", "parents"), [("[PR #3/0123abcd backport][3.14] Fix #9", (3,)), ("[PR #3] Follow it up", ())]
)
def test_parents_in_patchbacks_title(title, parents):
    assert parent_numbers(Pull(title=title, number=7)) == parents
