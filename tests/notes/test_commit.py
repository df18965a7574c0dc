import pytest

from bot.change.kinds import prepares_release
from bot.change.title import read_title
from bot.model.pull import Pull
from bot.rules.catalog import load_config
from bot.rules.context import Context

TITLES = "notes: {origins: [description, title]}"


def notes(title, body="", template=""):
    return Context(Pull(body, 7, title), load_config(TITLES), template=template).notes


def block(text):
    return f"```release-note\n{text}\n```\n"


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("feat(api)!: rename the limit", ("rename the limit", "feat", ["api"], True)),
        ("Fix: keep the cursor", ("keep the cursor", "fix", [], False)),
        ("docs: explain the limit", ("docs: explain the limit", "docs", [], False)),
        ("build!: drop Node 16", ("drop Node 16", "build", [], True)),
        ("[2.x] feat!: drop it", ("[2.x] feat!: drop it", None, [], True)),
        ("[BREAKING] Drop it", ("Drop it", "breaking", [], True)),
        ('Revert "feat!: drop it"', ('Revert "feat!: drop it"', None, [], False)),
        ("Fix `vec!` in tests!", ("Fix `vec!` in tests!", None, [], False)),
    ],
)
def test_a_subject_is_parted_into_fields(title, fields):
    [note] = notes(title)
    assert (note.text, note.type, [scope.name for scope in note.components], note.is_breaking) == fields


@pytest.mark.parametrize(
    ("body", "explanation"),
    [
        ("Why.\n\nBREAKING CHANGE: Spread it.", "Spread it."),
        ("BREAKING-CHANGE: Spread\r\nit.\r\nRefs: #4\r\nSigned-off-by: Dev", "Spread\nit."),
        (
            "BREAKING CHANGE:\n\nSpread it:\n\n```\n# new\nf(*a)\n```\n\nCloses #4",
            "Spread it:\n\n```\n# new\nf(*a)\n```",
        ),
        (
            "BREAKING CHANGE: One.\n\n* fix: a slip\n\nBREAKING CHANGE: Two.\n\n## Checklist\n- [x] Tests",
            "One.\n\nTwo.",
        ),
        (f"BREAKING CHANGE: Spread it. <!-- say how -->\n\n{block('Changed it.')}\nThanks.", "Spread it."),
        ("BREAKING CHANGE: none", ""),
        ("BREAKING CHANGE:\n\n## Checklist", ""),
        ("BREAKING CHANGE: say what breaks", ""),
        ("> BREAKING CHANGE: Theirs.", ""),
        ("<blockquote>\nBREAKING CHANGE: Theirs.\n</blockquote>", ""),
        ("<!--\nBREAKING CHANGE: An example.\n-->", ""),
        ("```\nBREAKING CHANGE: An example.\n```", ""),
        ("This is no BREAKING CHANGE: it only adds.", ""),
    ],
)
def test_the_footer_explains_a_breaking_change(body, explanation):
    [note] = notes("feat: take a list", body, template="BREAKING CHANGE: say what breaks")
    assert (note.explanation, note.is_breaking) == (explanation, bool(explanation))


def test_the_issues_that_it_closes():
    [note] = notes("Mend it", "Fixes #4, #5 and #4. See #6.\n\n> Closes #8\n\nresolves: #9\nFixes other/repo#10")
    assert note.issues == (4, 5, 9)


@pytest.mark.parametrize(
    ("second", "marks"),
    [("Added B.", [(True, "Spread it."), (True, "")]), ("Breaking: Moved B.", [(False, ""), (True, "Spread it.")])],
)
def test_the_mark_goes_to_the_notes_of_another_origin(second, marks):
    found = notes("Take a list", f"{block('Added A.')}{block(second)}\nBREAKING CHANGE: Spread it.")
    assert [(note.is_breaking, note.explanation) for note in found] == marks


def test_a_sign_off_covers_the_mark_and_its_explanation():
    pulls = [
        ("fix: it", ""),
        ("fix!: it", ""),
        ("fix!: it", "BREAKING CHANGE: A."),
        ("fix!: it", "BREAKING CHANGE: B."),
    ]
    assert len({notes(title, block("Fixed it.") + body).digest for title, body in pulls}) == 4
    assert notes("Other words", block("Fixed it.") + "More.").digest == notes("fix: it", block("Fixed it.")).digest


@pytest.mark.parametrize(
    "title",
    [
        "release: @acme/adapter@0.5.2",
        "chore(release): 1.2.0 [skip ci]",
        "chore(release): publish",
        "chore(main): release widget 1.2.0",
        "chore: release main",
        "Release version 1.2.0-rc.1",
        "v1.2.0",
        "Version Packages (next)",
        "[ci] release",
        "Bump version to 1.2",
        "Bump to 2.20.0.dev0",
    ],
)
def test_a_release_commit_is_no_note(title):
    assert not list(notes(title))


@pytest.mark.parametrize(
    "title",
    ["Release the lock sooner", "fix: release 1.2", "Python: 3.13", "release: sign the archives", "Support Node 22.1"],
)
def test_other_talk_of_releases_is_a_change(title):
    assert not prepares_release(read_title(title))
