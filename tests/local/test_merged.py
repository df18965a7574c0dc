import pytest

from bot.change.merges import pull_in_message
from bot.local.merged import recent_merged
from tests.clones import Clone


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = Clone(tmp_path_factory.mktemp("clone"))
    clone.commit("Start", {"old.py": "1\n"})
    clone.git("tag", "v1.0.0")
    clone.commit("Add a pager (#1)\n\nIt pages.", {"pager.py": "1\n", "news/1 é.md": "Added a pager.\n"})
    clone.merge("Merge pull request #2 from contributor/x\n\nDrop old", {"old.py": None, "news/2.md": "Dropped.\n"})
    clone.commit("Nothing")
    return clone


@pytest.mark.parametrize(
    ("message", "number", "title", "body"),
    [
        ("Fix it (#3)\r\n\r\nWhy.\r\n\r\nSigned-off-by: contributor", 3, "Fix it", "Why."),
        ("Merge pull request #12 from contributor/fix\n\nFix it\n\nWhy.", 12, "Fix it", "Why."),
        ("Merge pull request #12 from contributor/fix", 12, "", ""),
        ("Merge branch 'main' into fix", None, "", ""),
        ("Merge sorted runs in place", None, "Merge sorted runs in place", ""),
        ("Fix it (#3) (#9)", 9, "Fix it (#3)", ""),
    ],
)
def test_a_message_tells_of_its_pull_request(message, number, title, body):
    pull = pull_in_message(message)
    assert (pull.number, pull.title, pull.body) == (number, title, body)


def test_squashes_and_merges_are_read_newest_first_with_the_patches_asked_for(clone):
    empty, merged, squashed = recent_merged(clone.root, 9, ["news"])
    assert (empty.title, empty.files) == ("Nothing", ())
    assert (merged.number, merged.title) == (2, "Drop old")
    assert [(it.filename, it.status, it.patch) for it in merged.files] == [
        ("news/2.md", "added", "@@ -0,0 +1 @@\n+Dropped."),
        ("old.py", "removed", None),
    ]
    assert (squashed.number, squashed.body) == (1, "It pages.")
    assert squashed.files[0].patch == "@@ -0,0 +1 @@\n+Added a pager."


def test_a_shallow_clone_gives_the_changes_that_it_holds(clone, tmp_path):
    clone.git("clone", "-q", "--depth=3", clone.root.as_uri(), str(tmp_path))
    assert [pull.title for pull in recent_merged(tmp_path, 10, ["news"])] == ["Nothing", "Drop old"]


def test_without_a_repository_there_is_nothing(tmp_path):
    assert recent_merged(tmp_path, 10) == []
