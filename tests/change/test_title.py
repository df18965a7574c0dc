import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.change.title import read_title


@pytest.mark.parametrize(
    "title",
    [
        "feat: Add retry limit",
        "feat(api)!: Add retry limit.",
        "[WIP] Add retry limit",
        "WIP: [release-1.4] Add retry limit (#812)",
        "Draft: ACME-123: Add retry limit",
        "[ACME-123] Add retry limit",
        "ACME-123 Add retry limit",
        "Add retry limit (ACME-123)",
        "KEP-1234: Add retry limit [2/3]",
        "Automated cherry pick of #12: Add retry limit",
        "Cherry pick of #12 #13 on release-1.4: Add retry limit",
        "[Backport 2.x] Add retry limit",
        "[backport release/1.4] Add retry limit #77",
        "Add retry limit (backport #12)",
        "✨ Add retry limit",
        ":sparkles: Add   retry limit",
        "Fixes #12: Add retry limit",
    ],
)
def test_workflow_marks_are_cleared(title):
    assert read_title(title).text == "Add retry limit"


@pytest.mark.parametrize(
    "title",
    [
        "Fix CVE-2031-1234",
        "Decode names as UTF-8",
        "SHA-256 digests are checked",
        "Draft invoices can be deleted",
        "Add an option: retries",
        "Allow [::1] as a host",
        "--force skips the prompt",
        ".env files are read",
    ],
)
def test_what_belongs_to_the_title_stays(title):
    assert read_title(title).text == title


def test_the_parts_are_kept():
    title = read_title("[scheduler] fix(queue)!: drop old jobs")
    assert (title.types, title.components, title.breaking) == (("fix",), ("scheduler", "queue"), True)


@pytest.mark.parametrize(
    ("title", "prefix", "text"),
    [
        ("fix(bug): close the pager", "", "close the pager"),
        ("docs: explain the pager", "docs", "explain the pager"),
        ("Fast sync: promote to GA", "", "promote Fast sync to GA"),
        ("chore(deps): upgrade to yaml 2", "deps", "upgrade to yaml 2"),
        ("fix(deps): bump to v2", "", "bump deps to v2"),
        ("pager: bump to version 2", "", "bump pager to version 2"),
        ("Fix/cleanup the pager", "", "Fix/cleanup the pager"),
    ],
)
def test_a_prefix_names_a_part_of_the_project(title, prefix, text):
    assert (read_title(title).prefix, read_title(title).text) == (prefix, text)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Add a pager as per ABC-12", "Add a pager"),
        ("Add a pager for #12", "Add a pager"),
        ("Fix a crash caused by #12", "Fix a crash caused by #12"),
        ("Address the alerts #11 and #12", "Address the alerts #11 and #12"),
        ("Fix a crash introduced in #12", "Fix a crash introduced in #12"),
    ],
)
def test_a_closing_reference_goes_only_if_it_leaves_no_word_hanging(title, text):
    assert read_title(title).text == text


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["[", "]", "(", ")", ": ", "#1", " ", "fix", "WIP", "a", '"', "Revert ", "!", "-"])))
def test_clearing_only_ever_removes(pieces):
    title = "".join(pieces)
    remaining = iter(title)
    assert all(character in remaining for character in read_title(title).text.replace(" ", ""))
