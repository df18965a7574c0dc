"""What drafts learn from a project's past changes."""

import json
from dataclasses import replace

import pytest

from bot.drafting.entry import entry_from_title
from bot.drafting.filing import placed
from bot.drafting.propose import propose
from bot.habits.past import Past
from bot.history.index import History
from bot.history.pairing import paired
from bot.model.earlier import EarlierNote
from bot.model.past import PastChange
from bot.model.verdict import NONE
from tests.cases import context_of
from tests.clones import Clone
from tests.diffs import go_flag, touched
from tests.terminal import relnote

THINGS = [
    f"{size} {noun}" for size in ("empty", "large", "old", "new", "stale") for noun in ("rows", "jobs", "keys", "tags")
]


def changes(title, note, path="src/core/run.go", **more):
    return [PastChange(title.format(it), (path,), note and note.format(it), **more) for it in THINGS]


CODE = changes("Skip {}", "Skip {}.")
FULL = changes("Skip {}", "Skip {} that used to slow down every nightly export of the whole archive.")


def context_with(past, title, paths="src/core/run.go", body="", config="", files=()):
    history = History(EarlierNote(it.note, releases=("v1.0.0",)) for it in past if it.note)
    context = context_of(body, config, title=title, files=(*touched(*paths.split()), *files))
    return replace(context, history=history, past=Past(lambda: past))


def drafted(*arguments, **more):
    return propose(context_with(*arguments, **more)).text


@pytest.mark.parametrize(
    ("past_title", "past_note", "title", "note"),
    [
        ("net: skip {}", "net: skip {}", "disk: add retry limit", "disk: add retry limit"),
        ("net: skip {}", "Skip {}.", "disk: add retry limit", "Add retry limit."),
        ("rt: skip {}", "runtime: skip {}", "rt: add retry limit", "runtime: add retry limit"),
        ("fix(net): skip {}", "Net: Skipped {}.", "feat(disk): retry uploads", "Disk: Retried uploads."),
        ("fix: skip {}", "fix: skip {}", "feat: ring buffer for events", "feat: ring buffer for events"),
        ("fix: skip {}", "fix: skip {}", "feat!: remove --tries", "feat!: remove --tries"),
        ("fix: skip {}", "[BUGFIX] Skip {}", "fix: close the pager", "[BUGFIX] Close the pager"),
        ("Skip {} in row_limit", "Skip {} in `row_limit`", "Raise max_rows", "Raise `max_rows`"),
        ("core: skip {}", "Skip {} in `core`.", "core: close the pager", "Close the pager in `core`."),
        ("core: skip {}", "Skip {} in `core`.", "core: wait if it is full", "Wait if it is full (`core`)."),
        ("fix(net): skip {}", "`[net]` Skip {}", "fix(disk): close the pager", "`[disk]` Close the pager"),
        ("[`net`] Skip {}", r"\[`net`\] Skip {}", "[`disk`] Close the pager", r"\[`disk`\] Close the pager"),
        ("net: skip {}", "[net] Skip {}", "disk: close the pager", "[disk] Close the pager"),
        ("Skip {}", "Skip {}", "CBOR: Close the pager", "CBOR: Close the pager"),
        ("Skip {}", "Skip {}", "Revised the rules and added tests on R8", "Revise the rules and add tests on R8"),
        ("Skip {}", "Skip {}", "Resolves #12 Report the compiler", "Report the compiler"),
        ("net: skip {}", "net: skip {}", "net,disk: close the pager", "net,disk: close the pager"),
        ("Skip {}", "Skip {}", "cache clear: ask for sizes[0]", "cache clear: Ask for sizes[0]"),
        ("feat: skip {}", "Skip {}", "fix: crash on exit", "Fix crash on exit"),
        ("feat: skip {}", "Skip {}", "fix: sync permission issue", "Fix sync permission issue"),
        ("feat: skip {}", "Skip {}", "fix: report the path of each issue", "Report the path of each issue"),
        ("feat: skip {}", "Skip {}", "fix: backfill crash metadata", "backfill crash metadata"),
        ("feat: skip {}", "Skip {}", "fix: route plain blocks through it", "Route plain blocks through it"),
        ("feat: skip {}", "Skip {}", "fix: typo in the debug message", "Fix typo in the debug message"),
        ("feat: skip {}", "Skip {}", "fix: variables lose reactivity", "Variables lose reactivity"),
        ("Skip {}", "Core: Skip {}", "Close the pager", "Core: Close the pager"),
        ("Skip {}", "Skip {}", 'Revert "Add a pager"', 'Revert "Add a pager"'),
        ("fix: skip {}", "fix: skip {}", "revert: paging of rows", "revert: paging of rows"),
        ("Skip {}", "Core: Skip {}", "*: Close the pager", "*: Close the pager"),
        ("Skip {}", "Core: Skip {}", "Page all rows except in core", "Core: Page all rows except in core"),
        ("fix: skip {}", "fix: skip {}", "feat(api): revert: add paging", 'feat(api): revert "add paging"'),
        ("fix: skip {}", "fix: skip {}", 'Revert "revert: add paging"', "add paging"),
        ("net: skip {}", "Net: Skip {}", "log: close the pager", "Log: Close the pager"),
        ("fix(net): skip {}", "net: skip {}", "docs(api): add paging", "docs(api): add paging"),
        ("fix: skip {}", "Skip {} on Android", "fix: Android pagers", "Fix Android pagers"),
    ],
)
def test_a_title_changes_as_past_titles_did(past_title, past_note, title, note):
    assert drafted(changes(past_title, past_note), title) == note


def test_a_sentence_that_adds_little_does_not_replace_the_title():
    body = "This PR limits failed uploads on disk."
    assert drafted(FULL, "Limit failed uploads", body=body) == "Limit failed uploads."


@pytest.mark.parametrize(
    ("past", "title", "heading", "entry"),
    [
        (CODE, "docs: add paging", "Documentation", "Add paging."),
        (CODE, "test: fix the pager", "Tests", "Fix the pager."),
        (CODE, "docs: add a guide to paging", "Added", "Add a guide to paging."),
        (CODE, "docs: add paging", "Added", "docs: Add paging."),
        (changes("docs: explain {}", "Explain {}."), "docs: add paging", "", "Add paging."),
        (changes("fix: skip {}", "fix: skip {}"), "docs: add paging", "Documentation", "docs: add paging"),
        (changes("fix: skip {}", "[BUGFIX] Skip {}"), "fix: close the pager", "", "Close the pager"),
        (CODE, "fix: do not crash on empty rows", "", "Do not crash on empty rows."),
        (CODE, "fix: a tilde in the path hides every row", "", "A tilde in the path hides every row."),
        (CODE, "Fix typos", "", "Fix typos."),
        (CODE, "#12", "", "#12"),
    ],
)
def test_a_title_becomes_an_entry(past, title, heading, entry):
    assert entry_from_title(context_with(past, title), heading) == entry


def test_an_entry_gets_a_prefix_that_the_change_names_and_none_that_is_guessed():
    past = changes("Skip {}", "Storage: Skip {}", "disk/a.go") + changes("Skip {}", "Web: Skip {}", "web/a.ts")
    assert entry_from_title(context_with(past, "Close the pager", "web/b.ts")) == "Web: Close the pager"
    assert entry_from_title(context_with(past, "Close the pager", "disk/b.go")) == "Close the pager"


def test_the_prefix_goes_with_the_paths():
    past = changes("Skip {}", "Storage: Skip {}", "disk/a.go") + changes("Skip {}", "Web: Skip {}", "ui/a.ts")
    assert drafted(past, "Close the pager", "ui/b.ts") == "Web: Close the pager"
    assert drafted(past, "Close the pager", "disk/b.go") == "Storage: Close the pager"


def test_a_prefix_that_the_title_names_wins_over_a_commoner_one():
    past = changes("Skip {}", "Query: Skip {}")[:4] + changes("Skip {}", "Receive: Skip {}")[:1]
    past += changes("Skip {}", "Query: Skip {}")
    assert drafted(past, "Close the pager of receive") == "Receive: Close the pager of receive"


def test_a_cut_title_is_mended_from_the_list_in_a_squashed_message():
    body = "* Skip objects with zero properties\n\nFixes #3"
    assert drafted(changes("Skip {}", "Skip {}"), "Skip objects with zero prope…", body=body).endswith("properties")


def test_the_prefix_is_set_as_most_notes_set_it():
    past = changes("net: skip {}", "**net:** skip {}") + changes("net: drop {}", "net: drop {}")[:8]
    context = context_with(past, "disk: close the pager", config="notes: {origins: [changelog]}")
    assert propose(context).text == "**disk:** close the pager"


def test_a_draft_says_more_than_the_title_only_where_notes_do():
    body = "This PR limits failed uploads to three tries."
    assert drafted(CODE, "Limit failed uploads", body=body) == "Limit failed uploads."
    assert drafted(FULL, "Limit failed uploads", body=body) == "Limit failed uploads to three tries."


def test_a_flag_that_the_draft_has_no_room_for_is_given_with_the_reason():
    draft = propose(context_with(changes("Skip {}", "Skip {}."), "Limit failed uploads", files=[go_flag("+", "tries")]))
    assert draft.text == "Limit failed uploads."
    assert '"Add the `--tries` flag."' in draft.reason


def test_commit_types_stay_once_the_project_has_taken_them_up():
    past = changes("fix: skip {}", "fix: skip {}") + changes("Drop {}", "Drop {}") * 2
    assert drafted(past, "fix: crash on exit") == "fix: crash on exit"
    assert drafted(past, "Close the pager") == "Close the pager"


def test_a_prefix_is_spelt_as_that_very_spelling_was_before():
    past = changes("api: skip {}", "API: Skip {}") + changes("Api: drop {}", "Api: Drop {}")[:4]
    assert drafted(past, "api: Close the pager") == "API: Close the pager"
    assert drafted(past, "Api: Close the pager") == "Api: Close the pager"


def test_the_case_after_a_prefix_stays_where_authors_are_left_to_choose_it():
    past = changes("Skip {}", "Skip {}") * 3 + changes("net: drop {}", "net: drop {}")[:6]
    past += changes("net: Keep {}", "net: Keep {}")[:6]
    titles = ["net: close the pager", "net: Close the pager"]
    assert [drafted(past, title) for title in titles] == titles


def test_a_breaking_change_is_marked_in_the_projects_way():
    past = changes("Skip {}", "Skip {}.") + changes("Drop {}", "**Breaking:** Drop {}.")[:8]
    assert drafted(past, "feat!: drop the pager") == "**Breaking:** Drop the pager."


@pytest.mark.parametrize(
    ("past", "title", "path", "is_none"),
    [
        (changes("Explain {}", None, "docs/a.md"), "Explain the pager", "docs/b.md", True),
        (changes("Explain {}", "Explain {}.", "docs/a.md"), "Explain the pager", "docs/b.md", False),
        (changes("Bump {}", "Bump {}.", "go.mod"), "chore: bump yaml to 1.1", "go.mod", False),
        (changes("Model {}", None, "sim/a.go") * 3, "Model the pager", "sim/b.go", True),
        (changes("Model {}", None, "sim/a.go") * 3, "Close the pager", "src/core/b.go", False),
        (changes("Run {}", None, "ci/a.yml"), "Drop Python 3.8 support", "ci/a.yml", False),
        (changes("Run {}", None, "ci/a.yml"), "ci: drop Solaris as a release platform", "ci/a.yml", False),
        (changes("Run {}", None, "ci/a.yml"), "ci: add support for retries", "ci/a.yml", True),
        (changes("Test {}", None, "src/a_test.go"), "Allow huge pages", "src/pod_spec.go", False),
    ],
)
def test_none_follows_which_changes_had_a_note(past, title, path, is_none):
    assert (drafted(CODE + past, title, path) == NONE) == is_none


def test_the_config_wins_over_what_is_learnt():
    past = CODE + changes("Explain {}", None, "docs/a.md")
    assert drafted(past, "Explain the pager", "docs/b.md", config="drafting: {shipped_paths: [docs/*]}") != NONE


def test_a_new_file_is_filed_as_the_closest_changes_were():
    past = changes("Add {}", "Add {}", "disk/a.go", kind="new_component", components=("pkg/storage",))
    past += changes("Add {}", "Add {}", "ui/a.ts", kind="enhancement", components=("pkg/web",))
    context = context_with(past, "Add a pager", "disk/b.go", config="preset: chloggen")
    assert placed(propose(context).text, context).content.startswith(
        "change_type: new_component\ncomponent: pkg/storage\n"
    )


def test_only_a_change_that_a_release_has_covered_had_no_note():
    merged = [PastChange(f"Change {number}", ("a.go",), number=number) for number in range(200, 0, -1)]
    # A patch release picked one of the last hundred.
    notes = [EarlierNote("A note.", number, releases=("v1.0.0",)) for number in (180, *range(2, 101, 2))]
    had_none = [change.number for change in paired(merged, notes) if change.note is None]
    assert had_none == list(range(99, 2, -2))


def test_a_checkout_learns_from_its_commits_and_runs_git_only_for_a_draft(tmp_path, monkeypatch):
    clone = Clone(tmp_path)
    clone.commit("Start", {".github/relnote.yml": "preset: towncrier\n"})
    for number, thing in enumerate(THINGS, 1):
        clone.commit(
            f"rt: skip {thing} (#{number})",
            {"rt/a.py": thing, f"newsfragments/{number}.bugfix": f"runtime: skip {thing}\n"},
        )
    pull = {"number": 30, "title": "rt: close the pager", "body": "", "files": [{"filename": "rt/a.py"}]}
    (tmp_path / "batch.jsonl").write_text(json.dumps(pull))
    checked = relnote("check", "--batch", "batch.jsonl", "--format", "json", folder=tmp_path)
    assert json.loads(checked.stdout)["draft"] == "runtime: close the pager"

    pull["files"] = [{"filename": "newsfragments/30.bugfix", "status": "added", "patch": "+runtime: close the pager"}]
    (tmp_path / "batch.jsonl").write_text(json.dumps(pull))
    monkeypatch.setattr("bot.local.merged.recent_merged", lambda *_: pytest.fail("The history was read."))
    assert relnote("check", "--batch", "batch.jsonl", folder=tmp_path).returncode == 0
