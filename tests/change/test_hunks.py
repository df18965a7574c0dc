import difflib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.change.diff.hunks import Line, file_patches, hunks

PATCH = (
    "@@ -3,3 +3,3 @@ def main():\n one\n--- two\n+++ three\n\n@@ -20 +20 @@\n-old\n\\ No newline at end of file\n+new"
)


@pytest.mark.parametrize(
    "patch", [PATCH, PATCH + "\n", PATCH.replace("\n", "\r\n") + "\r", f"--- a/x\n+++ b/x\n{PATCH}"]
)
def test_each_line_has_its_number_in_the_new_file(patch):
    first, second = hunks(patch)
    assert first.heading == "def main():"
    assert first.after == [Line(" ", "one", 3), Line("+", "++ three", 4), Line(" ", "", 5)]
    assert [line.text for line in first.before] == ["one", "-- two", ""]
    assert [line for line in second.lines if line.sign != " "] == [Line("-", "old", 20), Line("+", "new", 20)]


def test_a_patch_without_a_header_starts_at_the_top():
    assert [hunk.after for hunk in hunks("+one\n+two")] == [[Line("+", "one", 1), Line("+", "two", 2)]]
    assert list(hunks("")) == []


FILES = st.lists(st.sampled_from(["", "a", "b", "- c", "+ d", "-- e", "@@ -1 +1 @@", "\\ f", "g\fh"]), max_size=20)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(FILES, FILES)
def test_the_numbers_point_into_the_new_file(old, new):
    found = list(hunks("\n".join(difflib.unified_diff(old, new, n=1, lineterm=""))))
    assert all(new[line.number - 1] == line.text for hunk in found for line in hunk.after)
    assert sum(len(hunk.after) - len(hunk.before) for hunk in found) == len(new) - len(old)


def test_a_git_diff_is_split_by_file():
    diff = (
        "diff --git a/logo.png b/logo.png\nBinary files differ\n"
        "diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+diff --git a/y b/y\n"
    )
    assert file_patches(diff) == ["", "@@ -1 +1 @@\n-a\n+diff --git a/y b/y"]
