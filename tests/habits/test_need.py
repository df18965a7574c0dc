"""When a pull request with no note passes."""

from dataclasses import replace

import pytest

from bot.habits.past import Past
from bot.model.past import PastChange
from bot.review.verdict import review
from tests.cases import block, context_of
from tests.diffs import touched

FILES = "preset: towncrier\n"
CODE, CI = "src/core/run.py", ".github/workflows/ci.yml"


def past_of(*groups):
    """Interleave many changes of each group, which is a title, a path and whether it had a note."""
    changes = [
        PastChange(f"{title} {number}", (path,), "A note." if has_note else None)
        for number in range(150)
        for title, path, has_note in groups
    ]
    return Past(lambda: changes)


def context(title, path, body="", config=FILES, past=None, **pull):
    return replace(context_of(body, config, title=title, files=touched(path), **pull), past=past or Past())


def test_a_change_to_tests_passes_with_its_reason():
    verdict = review(context("Fix a flaky test of the pool", "tests/test_pool.py"))
    assert (verdict.spared, verdict.findings, verdict.draft.text) == ("it changes only tests", (), "NONE")


@pytest.mark.parametrize(
    ("config", "body"),
    [(FILES + "always_ask: true", ""), ("preset: kubernetes", ""), ("", block(""))],
    ids=["the key", "a preset for blocks", "an empty block"],
)
def test_a_project_can_want_an_answer_on_every_one(config, body):
    verdict = review(context("Fix a flaky test of the pool", "tests/test_pool.py", body, config))
    assert verdict.failed and not verdict.spared and verdict.draft.text == "NONE"


def test_a_part_that_the_project_leaves_out_is_spared():
    titles = ("Fix a panic in rule", "Add a check of type", "Avoid a hang in loop")
    past = past_of(*(each for title in titles for each in [(f"[lab] {title}", "lab/a.py", False), (title, CODE, True)]))
    assert review(context("[lab] Fix a crash on empty rows", "lab/rows.py", past=past)).spared
    assert review(context("Fix a crash on empty rows", CODE, past=past)).failed


@pytest.mark.parametrize("path", [CODE, CI, "docs/a.md"])
@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("chore!: tidy the pager", {}),
        ("Tidy the pager", {"labels": ("breaking-change",)}),
        ("Tidy the pager", {"body": "BREAKING CHANGE: The pager needs a terminal."}),
        ("Tidy the pager", {"commits": ("refactor!: tidy the pager",)}),
        ("Tidy the pager", {"labels": ("deprecation",)}),
        ("chore: deprecate the pager", {}),
        ("Rename the pager and deprecate its old name", {}),
        ("Soft-deprecating the pager", {}),
        ("chore: add a deprecation warning to the pager", {}),
        ("ci: drop Python 3.8", {}),
        ("chore: drop EOL Ruby 2.7", {}),
        ("Remove support for 32-bit Windows", {}),
        ("Tidy the matrix and drop support for Solaris", {}),
        ("End support for Solaris", {}),
        ("chore: require Node.js 20 or later", {}),
        ("chore: update MSRV to 1.80", {}),
        ("Raise the minimum Go version", {}),
    ],
)
def test_what_users_must_hear_of_is_never_guessed_away(title, more, path):
    past = past_of((title, path, False))
    assert review(context("Tidy the pager", path, past=past)).spared
    assert review(context(title, path, past=past, **more)).failed


@pytest.mark.parametrize("path", [CODE, "go.mod", "go.sum"])
@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("chore: bump yaml for CVE-2031-1234", {}),
        ("chore: bump yaml", {"body": "This fixes GHSA-aaaa-bbbb-cccc."}),
        ("chore: bump yaml", {"labels": ("security",)}),
        ("security: bump yaml", {}),
        ("chore: prevent XSS in the pager", {}),
    ],
)
def test_a_security_fix_is_never_guessed_away(title, more, path):
    past = past_of((title, path, False))
    assert review(context("chore: bump yaml", path, past=past)).spared
    assert review(context(title, path, past=past, **more)).failed


@pytest.mark.parametrize("title", ["Fix deprecation warnings in the tests", "Remove a deprecated call from the tests"])
def test_another_projects_deprecation_is_no_news(title):
    assert review(context(title, "tests/test_pool.py")).spared
