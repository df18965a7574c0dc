from itertools import product

import pytest

from bot.history.index import History
from bot.history.sources import NoteSource, history_of, read_source
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context

THINGS = [" ".join(it) for it in product(["slow", "empty", "large", "remote", "old"], ["uploads", "exports", "jobs"])]


def notes(pattern, count=30, release="1.0"):
    releases = (release,) if release else ()
    return [EarlierNote(pattern.format(THINGS[at % len(THINGS)]), releases=releases) for at in range(count)]


def reviewed(text, earlier, config=""):
    history = earlier if isinstance(earlier, History) else History(earlier)
    return review(Context(Pull(f"```release-note\n{text}\n```"), load_config(config), history))


def rules(text, earlier, config=""):
    return {finding.rule for finding in reviewed(text, earlier, config).findings}


@pytest.mark.parametrize(
    ("pattern", "rough", "fixed"),
    [
        ("Fixed {}.", "add a pager", "Added a pager."),
        ("fix {}", "Added a pager.", "add a pager"),
        ("Fixes {}.", "Add a pager", "Adds a pager."),
        ("fix: speed up {}", "feat!: Added a pager.", "feat!: add a pager"),
        ("[BUGFIX] Store: Fix {}.", "[FEATURE] store: added a pager", "[FEATURE] Store: Add a pager."),
        ("**store:** fix {}", "**Store:** Added a pager", "**store:** add a pager"),
        ("store: fix {}", "**cli**: add a pager", "cli: add a pager"),
        ("`[store]` Fix {}", "`[cli, @acme/ui]` added a pager", "`[cli, @acme/ui]` Add a pager"),
        ("`[store]` Fix {}", "[cli] Speed up listing: cache it", "`[cli]` Speed up listing: cache it"),
        ("[store] Fix {}", "[cli] Added a pager", "[cli] Add a pager"),
        ("Fix {}", "`[tool.acme]` tables are read", "`[tool.acme]` tables are read"),
        ("[BUG #4](https://a.example/4):\nFix {}", "Added a pager", "Add a pager"),
        ("(store) Fix {}", "(cli) added a pager", "(cli) Add a pager"),
        ("(db) [#4](https://a.example/4) Fix {}", "(cli/ui) #5 added a pager", "(cli/ui) #5 Add a pager"),
        ("Fix {}.", "Fix a hang. `CVE-2031-1`", "Fix a hang. `CVE-2031-1`"),
        ("Fix `--fast` for {}", "Add **--pager**", "Add **--pager**"),
        ("⚠️ Fix {}", "✨ added a pager", "✨ Add a pager"),
        (":bug: Fix {}", ":sparkles: added a pager", ":sparkles: Add a pager"),
        ("[BUGFIX] Fix {}.", "[CHANGE/BUGFIX] Fixed a hang.", "[CHANGE/BUGFIX] Fix a hang."),
        ("Fix `--fast` for {}", "Add --pager", "Add `--pager`"),
        ("Fix --fast for {}", "Add --pager", "Add --pager"),
        ("Fix {}", "Fix a crash on recieving", "Fix a crash on receiving"),
    ],
)
def test_a_convention_is_enforced_in_either_direction(pattern, rough, fixed):
    assert reviewed(rough, notes(pattern)).fixed == fixed
    assert not rules(fixed, notes(pattern))


def test_a_finding_gives_its_evidence():
    earlier = notes("fix {}", 48, "2.0") + notes("Fix {}", 2)
    [finding] = reviewed("Add a pager", earlier).findings
    assert finding.message == "Start in lower case. 48 of your last 50 notes do."


@pytest.mark.parametrize(
    "earlier",
    [
        [note for group in zip(*[notes("Fixed {}.", 10)] * 5, notes("fix {}", 10), strict=True) for note in group],
        notes("fix {}", 9),
        notes("Fixed {}.", 4) + notes("fix {}", 1),
    ],
)
@pytest.mark.parametrize("text", ["Added a pager.", "add a pager"])
def test_a_mixed_or_thin_record_enforces_nothing(earlier, text):
    assert not rules(text, earlier)


@pytest.mark.parametrize("earlier", [[], notes("Fixed {}.", 3)])
def test_with_no_record_the_default_style_applies(earlier):
    assert reviewed("add --pager", earlier).fixed == "Added `--pager`."


def test_the_newest_notes_weigh_most():
    def fixed(newer, older):
        return reviewed("Added a pager", notes(*newer, "2.0") + notes(*older)).fixed

    assert fixed(("Fix {}", 80), ("Fixed {}", 20)) == "Add a pager"
    assert fixed(("Fixed {}", 20), ("Fix {}", 80)) == "Added a pager"


@pytest.mark.parametrize(
    ("fragments", "text", "fixed"),
    [(0, "add a pager", "Add a pager."), (4, "add a pager", "add a pager"), (12, "Add a pager.", "add a pager")],
)
def test_authors_words_outweigh_what_a_tool_published(fragments, text, fixed):
    assert reviewed(text, notes("fix {}", fragments, None) + notes("Fix {}.", 100)).fixed == fixed


@pytest.mark.parametrize("pattern", ["**store:** Fix {}", "`store`: Fix {}"])
def test_a_prefix_that_a_tool_may_have_added_is_not_asked_for(pattern):
    assert not rules("Add a pager", notes(pattern)) and not rules("cli: Add a pager", notes(pattern))
    entries = "notes: {origins: [changelog, description]}"
    assert reviewed("cli: Add a pager", notes(pattern), entries).fixed == pattern.replace("store", "cli").replace(
        "Fix {}", "Add a pager"
    )


def test_a_full_stop_after_the_reference_is_no_sign_that_notes_have_none():
    page = "## 1.0\n\n" + "".join(f"- Fix {it} (#{at}).\n" for at, it in enumerate(THINGS, 1))
    earlier = read_source(page, "CHANGELOG.md").notes
    assert not rules("Add a pager.", earlier) and not rules("Add a pager", earlier)


@pytest.mark.parametrize(
    ("config", "fixed"),
    [
        ("style: {tense: past}", "added a pager"),
        ("style: {tense: free, capital: free}", "Adds a pager"),
        ("preset: kubernetes", "Added a pager."),
        ("preset: kubernetes\nstyle: {tense: learn}", "Add a pager."),
        ("rules: {final-period: error}", "add a pager."),
        ("rules: {final-period: error}\nstyle: {final_period: learn}", "add a pager"),
        ("preset: towncrier\nnotes: {origins: [description]}", "add a pager"),
    ],
)
def test_the_config_wins(config, fixed):
    assert reviewed("Adds a pager", notes("fix {}"), config).fixed == fixed


@pytest.mark.parametrize(
    ("pattern", "text", "said"),
    [
        ("fix: speed up {}", "add a pager", "Start with a commit type, such as `fix:`."),
        ("speed up {}", "feat: add a pager", "`feat:` belongs in a commit message."),
        ("[BUGFIX] Fix {}", "Add a pager", "Start with a tag, such as `[BUGFIX]`."),
        ("Fix {}", "[FEATURE] Add a pager", "Leave out `[FEATURE]`."),
        ("store: fix {}", "add a pager", "Start with the component, such as `store:`."),
        ("**Breaking:** Drop {}", "BREAKING CHANGE: Drop the pager", "Mark a breaking change with `**Breaking:**`."),
        ("**Breaking:** Remove the flag for {}", "Remove the `--pager` flag", "add `**Breaking:**` and say how."),
        ("Fix {}", "Add a pager" + " for long lists" * 15, "Try for at most 40"),
    ],
)
def test_openings_marks_and_length(pattern, text, said):
    found = reviewed(text, notes(pattern))
    assert found.fixed == text and [it for it in found.findings if said in it.message]


@pytest.mark.parametrize(
    ("rule", "pattern", "text"),
    [
        ("first-person", "We sped up {}.", "We added a pager."),
        ("deprecation-unclear", "Deprecated {}.", "Deprecated the pager."),
        ("maybe-action-required", "Removed the flag for {}.", "Removed the `--pager` flag."),
    ],
)
def test_a_rule_that_the_record_breaks_is_silent_unless_it_is_named(rule, pattern, text):
    assert rule in rules(text, [])
    assert rule not in rules(text, notes(pattern))
    assert rule in rules(text, notes(pattern), f"rules: {{{rule}: warning}}")


def test_merged_pull_requests_have_no_say_and_releases_only_without_files():
    pulls = [NoteSource([note], dated="2026-01-02T00:00:00Z") for note in notes("Fixes {}", release=None)]
    release = NoteSource(notes("Fix {}.", release="2.0"), release="2.0", dated="2026-01-01T00:00:00Z")
    file = NoteSource(notes("speed up {}"))
    assert reviewed("Added a pager", history_of([*pulls, release], 30)).fixed == "Add a pager."
    assert reviewed("Added a pager", history_of([*pulls, release, file], 30)).fixed == "add a pager"


def test_a_warm_history_gives_the_verdict_of_a_cold_one():
    earlier = notes("**store:** fix `--fast` for {}")
    warm = History(earlier).warmed()
    for config in ("notes: {origins: [changelog, description]}", "preset: kubernetes", ""):
        assert reviewed("cli: We added --pager.", warm, config) == reviewed("cli: We added --pager.", earlier, config)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("breaking: drop the pager", "action-required"),
        ("**Breaking Change:** Dropped the pager.", "action-required"),
        ("cli: [breaking] Dropped the pager.", "action-required"),
        ("feat(cli)!: drop the pager", "action-required"),
        ("Breaking change: none. Added a pager.", "note"),
        ("Non-breaking: Added a pager.", "note"),
        ("Breaking out of a loop no longer leaks.", "note"),
    ],
)
def test_a_breaking_change_is_known_by_its_mark(text, status):
    assert reviewed(text, []).status == status
    assert reviewed(text, [], "preset: kubernetes").labels == ("release-note",)


@pytest.mark.parametrize(
    "text",
    [
        "Deprecated the `stats` parameter. It will be rejected in the next major release.",
        "Fixed a hang in the importer. (#25)",
        "Support matrix for arm64 hosts.",
    ],
)
def test_reported_notes_get_no_finding(text):
    assert not rules(text, [])


def test_the_case_after_a_prefix_is_a_convention_of_its_own():
    bare = notes("Fix {}", 120, "2.0")
    for earlier in (bare, bare + notes("Store: speed up {}", 12)):
        assert rules("add a pager", earlier) == {"capital-letter"}
        assert not rules("Store: add a pager", earlier)
    assert rules("Store: add a pager", bare + notes("Store: Speed up {}", 12)) == {"capital-letter"}


def test_what_the_projects_own_script_may_have_set_is_no_convention():
    script = "notes: {own_formatter: true}"
    assert rules("Add a pager.", notes("Fix {}")) == {"final-period"}
    assert not rules("Add a pager.", notes("Fix {}"), script)
    assert rules("Add a pager.", notes("Fix {}") + notes("Mend {}.", 1), script) == {"final-period"}
    assert rules("Add a pager.", notes("Mend {}", 12, None) + notes("Fix {}"), script) == {"final-period"}
