"""Notes that are entries of the changelog, or titles; and pull requests that need none."""

from dataclasses import replace

import pytest

from bot.changelog.document import Changelog
from bot.changelog.editing import with_unreleased_entry
from bot.history.changelogs import read_changelog
from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import ChangedFile, Pull
from bot.model.text import fingerprint
from bot.model.verdict import Status
from bot.origins.creating import NewNote
from bot.review.verdict import review
from tests.cases import NOTE, ROUGH, block, context_of, rules_in
from tests.notes.projects import CHANGELOG, changed, config_of, drafted_for, pull_to

PENDING, SHIPPED, OLDEST = "- Added exports to CSV. (#7)\n", "- Added a dark theme. (#5)\n", "login. (#1)\n"
LINK = "[#12](https://example.com/a/b/pull/12)"


def with_entry(text, new):
    return with_unreleased_entry(Changelog(text, new.path), new.content, new.section).text


def edited(old, new):
    return changed("CHANGELOG.md", CHANGELOG, CHANGELOG.replace(old, new))


@pytest.mark.parametrize(
    ("lead", "tail"),
    [("- ", ""), ("* ", " #12"), ("- ", " (#12, #13)"), (f"- {LINK} ", ""), ("- ", f" ({LINK})"), ("  - ", "")],
)
def test_an_entry_is_found_and_fixed_between_its_references(lead, tail):
    verdict = review(pull_to("entries", edited(PENDING, f"{PENDING}{lead}{ROUGH}{tail}\n")))
    assert (verdict.status, verdict.note, verdict.fixed) == (Status.NOTE, ROUGH + tail, NOTE + tail)
    assert {(it.origin.path, it.line) for it in verdict.findings} == {("CHANGELOG.md", 8)}
    assert [fix.after for fix in verdict.fixes] == [lead + NOTE + tail]


@pytest.mark.parametrize("tail", [" (#12).", " by @sam in #12"])
def test_no_full_stop_goes_inside_a_sentence(tail):
    assert not review(pull_to("entries", edited(PENDING, f"{PENDING}- Fixed a crash on exit{tail}\n"))).findings


def test_an_entry_is_no_duplicate_of_itself_in_a_checkout():
    context = pull_to("entries", edited(PENDING, f"{PENDING}- {NOTE}\n"))
    assert not review(replace(context, history=History([EarlierNote(NOTE, path="CHANGELOG.md")]))).findings
    shipped = History([EarlierNote(NOTE, releases=("1.0",), path="CHANGELOG.md")])
    assert rules_in(review(replace(context, history=shipped))) == {"duplicate"}


def test_an_entry_takes_what_is_indented_under_it():
    text = "Added a limit\non uploads:\n- Set it like this.\n  ```yaml\n  - limit: 3\n  ```"
    entry = "- " + text.replace("\n", "\n  ")
    assert review(pull_to("entries", edited(PENDING, f"{PENDING}{entry}\n- {NOTE}\n"))).note == f"{text}\n\n{NOTE}"


@pytest.mark.parametrize(
    ("heading", "has_shipped"),
    [
        ("## 1.1.0", True),
        ("## <small>[v1.1.0](https://example.com/v1.0.0...main) (2024-03-01)</small>", True),
        ("Version 1.1.0\n-------------", True),
        ("## 1.1.0 (Unreleased)", False),
        ("## [v1.1.0](https://example.com) - in progress", False),
        ("Version 1.1.0\n-------------\n\nUnreleased", False),
        ("## main / (unreleased)", False),
        ("### Upgrade to 2.0", False),
        ("## 1.1.0 in progress", False),
        ("## 1.1.0-SNAPSHOT", False),
        ("## 1.1.0-next.3", True),
        ("## 2024-03-01", True),
        ("1.1.0\n=====\n\nTo be removed in the next release\n---------------------------------", True),
    ],
)
def test_an_entry_under_a_shipped_release(heading, has_shipped):
    file = changed("CHANGELOG.md", f"{heading}\n", f"{heading}\n- {NOTE}\n")
    file = replace(file, text=f"{heading}\n- {NOTE}\n")
    assert rules_in(review(pull_to("entries", file))) == ({"already-released"} if has_shipped else set())


@pytest.mark.parametrize("heading", ["1.1.0 in progress", "1.1.0-dev", "Next release (TBD)", "1.1.0 (2024-??-??)"])
def test_the_history_agrees_on_what_has_not_shipped(heading):
    text = f"## {heading}\n\n- {NOTE}\n\n## 1.0.0-dev\n\n{SHIPPED}"
    assert not review(pull_to("entries", changed("CHANGELOG.md", text.replace(f"- {NOTE}\n", ""), text))).findings
    assert [note.release for note in read_changelog(text)] == [None, "1.0.0-dev"]


def test_a_release_that_the_patch_does_not_show_needs_the_file():
    file = edited(OLDEST, f"{OLDEST}- {NOTE}\n")
    assert not review(pull_to("entries", file)).findings
    [finding] = review(pull_to("entries", replace(file, text=f"{CHANGELOG}- {NOTE}\n"))).findings
    assert (finding.rule, finding.line) == ("already-released", 21)


@pytest.mark.parametrize(
    ("file", "status", "reason"),
    [
        (edited("## Unreleased", "## Unreleased\n\n## 1.2.0"), Status.NONE, "it prepares a release"),
        (edited("## Unreleased", "## 1.2.0\n\n- One more."), Status.NONE, "it prepares a release"),
        (edited("a dark theme", "a darker theme"), Status.NONE, "it mends earlier notes"),
        (edited("to CSV", "to CSV and XML"), Status.NOTE, None),
        (edited("# Changelog", "# Changes"), Status.MISSING, None),
        (ChangedFile("CHANGELOG.md"), Status.NOTE, None),
    ],
)
def test_other_changes_to_the_changelog(file, status, reason):
    verdict = review(pull_to("entries", replace(file, text=CHANGELOG)))
    assert (verdict.status, verdict.exemption, verdict.failed) == (status, reason, status is Status.MISSING)


@pytest.mark.parametrize(("path", "status"), [("src/pager.py", Status.MISSING), ("docs/themes.md", Status.NONE)])
def test_rewording_a_published_entry_does_not_excuse_a_change_to_the_product(path, status):
    reworded = replace(edited("a dark theme", "a darker theme"), text=CHANGELOG)
    assert review(pull_to("entries", reworded, changed(path, "a\n", "b\n"))).status is status


@pytest.mark.parametrize(("code", "fixed"), [("close()\n", NOTE), ("VERSION = '1.2.0'\n", None)])
def test_an_entry_under_a_new_version_is_reviewed_if_it_comes_with_a_change(code, fixed):
    file = edited(PENDING, f"{PENDING}\n## 1.2.0\n\n- {ROUGH}\n")
    verdict = review(pull_to("entries", file, changed("src/pager.py", "a\n", code)))
    assert verdict.fixed == fixed and "already-released" not in rules_in(verdict)


def test_an_entry_takes_its_section_from_the_file_where_the_patch_does_not_show_it():
    before = "## Unreleased\n\n### Breaking changes\n\n" + "".join(f"- Dropped part {at}.\n" for at in range(9))
    file = replace(changed("CHANGELOG.md", before, f"{before}- {NOTE} (#12)\n"), text=f"{before}- {NOTE} (#12)\n")
    [note] = pull_to("entries", file).notes
    assert (note.text, note.type, note.is_breaking, note.pulls) == (NOTE, "Breaking changes", True, (12,))


def test_a_moved_entry_is_no_note():
    moved = CHANGELOG.replace(SHIPPED, "").replace(PENDING, PENDING + SHIPPED)
    verdict = review(pull_to("entries", changed("CHANGELOG.md", CHANGELOG, moved)))
    assert (verdict.status, verdict.note) == (Status.NONE, None)


@pytest.mark.parametrize(
    ("text", "section", "after"),
    [
        ("Added a limit.", "Added", f"{PENDING}- Added a limit. (#12)\n"),
        (NOTE, "Fixed", f"{PENDING}\n### Fixed\n\n- {NOTE} (#12)\n"),
    ],
)
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_a_new_entry_looks_like_its_neighbours(text, section, after, eol):
    new = drafted_for(text, Pull(number=12), config_of("entries"))
    assert new == NewNote("CHANGELOG.md", f"- {text} (#12)", is_entry=True, section=section)
    assert with_entry(CHANGELOG.replace("\n", eol), new) == CHANGELOG.replace(PENDING, after).replace("\n", eol)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "## Unreleased\n\n- New.\n"),
        ("# Log\n\n## 1.0\n\n- Old.", "# Log\n\n## Unreleased\n\n- New.\n\n## 1.0\n\n- Old."),
        ("## Unreleased\n\n<!-- Out -->\n## 1.0\n", "## Unreleased\n\n- New.\n\n<!-- Out -->\n## 1.0\n"),
        ("**Unreleased**\n\n* A.\n\n**1.0.0**\n", "**Unreleased**\n\n* A.\n* New.\n\n**1.0.0**\n"),
        ("**1.0.0**\n\n- Old.\n", "**Unreleased**\n\n- New.\n\n**1.0.0**\n\n- Old.\n"),
        ("1.0\n===\n\n- Old.\n", "Unreleased\n==========\n\n- New.\n\n1.0\n===\n\n- Old.\n"),
        ("## 2.0 - TBD\n\n- Far.\n\n## Unreleased\n", "## 2.0 - TBD\n\n- Far.\n\n## Unreleased\n\n- New.\n"),
    ],
)
def test_a_new_entry_gets_the_headings_that_it_needs(before, after):
    assert with_entry(before, NewNote("CHANGELOG.md", "- New.", is_entry=True)) == after


def test_the_title_is_the_note_until_the_description_says_more():
    verdict = review(pull_to("titles", title="Fixed teh cache"))
    assert (verdict.status, verdict.fixed, rules_in(verdict)) == (Status.NOTE, "Fixed the cache", {"misspelling"})
    assert verdict.draft.text
    assert review(pull_to("titles", title="Fixed teh cache", body=block(NOTE))).note == NOTE
    assert review(pull_to("titles", title="Fixed teh cache", body=block(""))).status is Status.NOTE
    assert review(pull_to("titles", title="Fixed teh cache", body="/release-note-none")).status is Status.NONE
    assert review(pull_to("titles", title="Fixed teh cache", labels=("no-changelog",))).status is Status.NONE


DOCS = (ChangedFile("docs/a/b.html"), ChangedFile("README.md"))


@pytest.mark.parametrize(
    ("body", "pull", "status"),
    [
        ("", {"files": DOCS}, Status.NONE),
        (block(""), {"files": DOCS}, Status.NONE),
        (block(ROUGH), {"files": DOCS}, Status.NOTE),
        ("", {"files": ()}, Status.MISSING),
        ("", {"files": (*DOCS, ChangedFile("app.py"))}, Status.MISSING),
        ("", {"files": (ChangedFile("docs/app.py", "renamed", previous_filename="app.py"),)}, Status.MISSING),
        ("", {"files": DOCS, "cut_short": ("files",)}, Status.MISSING),
        ("", {"files": DOCS, "labels": ("breaking",)}, Status.MISSING),
        ("", {"labels": ("skip-changelog",)}, Status.MISSING),
    ],
)
def test_exempt_paths(body, pull, status):
    verdict = review(
        context_of(body, "exempt: {paths: [docs/, '**/*.md']}\nrequire_note_for: [breaking]\nalways_ask: true", **pull)
    )
    assert (verdict.status, "exempt.paths" in (verdict.exemption or "")) == (status, status is Status.NONE)


@pytest.mark.parametrize(
    ("sections", "chosen"),
    [(["### Performance", "### Parser", "### Output"], "Parser"), (["Features:", "Bugfixes:"], "Bugfixes")],
)
def test_a_fix_goes_under_a_fitting_section_and_names_no_issue(sections, chosen):
    entries = ["- Old. {pr}`3`", *["- Older. {issue}`1` {pr}`2`"] * 2]
    text = "## 1.0.0\n\n" + "".join(f"{title}\n\n" + "\n".join(entries) + "\n\n" for title in sections)
    new = drafted_for(NOTE, Pull(number=12), config_of("entries", files={"CHANGELOG.md": text}))
    assert (new.section, new.content) == (chosen, f"- {NOTE} {{pr}}`12`")


@pytest.mark.parametrize(
    ("title", "path", "cited", "found"),
    [
        ("", "src/pager.py", "(#12)", 5),
        ("Release 1.2.0", "src/pager.py", "", 0),
        ("", "docs/releasing.md", "", 0),
        ("Merge the release back", "src/pager.py", "(#2{})", 0),
    ],
)
def test_any_number_of_entries_under_a_new_version_is_reviewed_except_in_a_release(title, path, cited, found):
    entries = "".join(f"- Fixed crash {at}. {cited.format(at)}\n" for at in range(5))
    file = edited(PENDING, f"{PENDING}\n## 1.2.0\n\n{entries}")
    assert len(pull_to("entries", file, changed(path, "a\n", "b\n"), title=title).notes.entries) == found


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("exports to CSV", "export to CSV", Status.MISSING),
        (PENDING, "", Status.MISSING),
        ("CSV. (#7)", "CSV and XML. (#7, #12)", Status.NOTE),
    ],
)
def test_beside_code_an_edit_of_an_unreleased_entry_counts_only_if_it_cites_the_change(old, new, status):
    assert review(pull_to("entries", edited(old, new), changed("src/pager.py", "a\n", "b\n"))).status is status


@pytest.mark.parametrize("form", ["{} Fixed it.", "({}) Fixed it.", "**{}**: Fixed it."])
def test_the_stored_digest_of_an_entry_covers_a_leading_link_to_a_bug(form):
    entry = form.format("[BUG #1](https://example.com/a/b/issues/1)")
    digest = pull_to("entries", edited(PENDING, f"{PENDING}- {entry}\n")).notes.digest
    assert digest.partition(".")[0] == fingerprint([(None, entry, False)])
