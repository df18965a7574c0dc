from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.drafting.propose import propose
from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.verdict import NONE, Parent, Severity, Status
from bot.notes.writing import render_block
from bot.review.verdict import review
from tests.cases import KUBERNETES, block, context_of
from tests.diffs import changed, go_flag, touched

PRESETS = ["default", "kubernetes", "prometheus", "terraform", "gardener", "moby", "electron", "tidb"]
GATE = "\tFastSync: {{Default: {}, PreRelease: featuregate.{}}},"
BUMP = changed("go.mod", "-\tgithub.com/acme/yaml v1.0.1\n+\tgithub.com/acme/yaml v1.1.0")


def draft(title="", body="", config="", notes=(), template="", **pull):
    history = History(EarlierNote(text, number) for number, text in enumerate(notes, 1))
    return propose(replace(context_of(body, config, title=title, **pull), history=history, template=template))


@pytest.mark.parametrize(
    ("title", "note"),
    [
        ("Add a retry limit", "Added a retry limit."),
        ("Remove the shared pool, use a pool for each host", "Removed the shared pool, used a pool for each host."),
        ("Drop the host label from the rows_total metric", "Dropped the host label from the `rows_total` metric."),
        ("Fix rounding in rows_total metric names", "Fixed rounding in `rows_total` metric names."),
        ("[WIP] feat: adds a retry limit (#12)", "Added a retry limit."),
        ("fix(importer): crash on empty rows", "importer: Fixed crash on empty rows."),
        ("fix: uploads fail when the disk is full", "Fixed a bug where uploads fail when the disk is full."),
        ("Prevent a panic on empty rows", "Prevented a panic on empty rows."),
        ("Close idle sockets to avoid a leak", "Closed idle sockets to avoid a leak."),
        ("fix: prevent old jobs from blocking the queue", "Prevented old jobs from blocking the queue."),
        ("Don't retry cancelled jobs", "Don't retry cancelled jobs."),
        ("Add support for and and or in filters", "Added support for and and or in filters."),
        ("Support nested groups", "Added support for nested groups."),
        ("Support for nested groups", "Added support for nested groups."),
        ("Log slow queries at start-up", "Logged slow queries at start-up."),
        ("Properly close the cursor", "Properly closed the cursor."),
        ("Parse and validate tags on upload", "Parsed and validated tags on upload."),
        ("feat: experimental workspace support", "Added experimental workspace support."),
        ("Fast sync: promote to beta", "Promoted Fast sync to beta."),
        ("Add a pool and use it for uploads", "Added a pool and used it for uploads."),
        ("Fix lost rows and requeue delays", "Fixed lost rows and requeue delays."),
        ("Overwrite stale labels on start", "Overwrote stale labels on start."),
        ("fix: 修复导入空行时的崩溃", "修复导入空行时的崩溃"),
        ("The exporter no longer drops rows", "The exporter no longer drops rows."),
        ('Revert "Add a retry limit"', 'Reverted "Add a retry limit".'),
        ("Add field validation", "Added field validation."),
        ("Fix listing of files not owned by root", "Fixed listing of files not owned by root."),
        ("Fix key not found in old indexes", "Fixed key not found in old indexes."),
        ("Return an error if the file is empty", "Now returns an error if the file is empty."),
        ("Ensure that rows are sorted", "Ensured that rows are sorted."),
        ("Ensure cleanup of jobs that are gone", "Ensured cleanup of jobs that are gone."),
        ("Add Spring Boot 4 SDK", "Added Spring Boot 4 SDK."),
        ("Minor, move the pager", "Minor, move the pager."),
        ("feat: custom payloads allow any type", "Custom payloads allow any type."),
    ],
)
def test_a_title_becomes_a_sentence(title, note):
    assert draft(title).text == note


@pytest.mark.parametrize(
    ("title", "note"),
    [
        ("Fix ranking: paused jobs should not vote", "Fixed ranking: paused jobs should not vote."),
        ("Fix rows not saved on exit", "Fixed rows not saved on exit."),
        ("Legacy billing gateway sunset", "Legacy billing gateway sunset."),
        ("Speed limit for uploads", "Speed limit for uploads."),
        ("Retry limit for uploads", "Retry limit for uploads."),
        ("Log level for uploads", "Log level for uploads."),
        ("Test mode for uploads", "Test mode for uploads."),
        ("Support matrix for arm64 hosts", "Support matrix for arm64 hosts."),
        (
            "Fix ranking, paused jobs should not participate in the vote",
            "Fixed ranking, paused jobs should not participate in the vote.",
        ),
        ("fix: loading at run time", "Loading at run time."),
        ("fix: backfill the metadata of crashes", "backfill the metadata of crashes."),
        ("Export to CSV", "Export to CSV."),
        ("Update checker for plugins", "Update checker for plugins."),
        ("Cache warming on start", "Cache warming on start."),
        ("Upgrade to Go 1.24", "Upgraded to Go 1.24."),
        ("List view for jobs", "List view for jobs."),
        ("Limit retries for uploads", "Limited retries for uploads."),
        ("Speed up uploads", "Sped up uploads."),
        ("Upload speed improvements", "Upload speed improvements."),
        ("feat: removal of the old exporter", "Removal of the old exporter."),
        ("Optimize imports", "Optimized imports."),
        ("Add a param for the output dir", "Added a param for the output dir."),
        ("Drop support for FTP", "Dropped support for FTP."),
    ],
)
def test_no_verb_or_claim_is_invented(title, note):
    assert draft(title).text == note


@pytest.mark.parametrize(
    "title", ["", "WIP", "fix", "Fix bug", "Update main.go", "Fixes #12", "Minor changes", "Queue"]
)
def test_with_nothing_to_go_on_the_author_is_asked(title):
    proposed = draft(title, files=touched("main.go"))
    assert proposed.text is None
    assert "what changes for users" in proposed.reason


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("This PR adds a retry limit to failed uploads.", "Added a retry limit to failed uploads."),
        (
            "- Adds a **retry limit** to [big uploads](https://example.com/(b)) (#4).",
            "Added a retry limit to big uploads.",
        ),
        ("**Testing:** by hand\n\nAdds a retry limit to the fake uploader.", "Added a retry limit."),
        ("Uploads loop. This makes the whole queue stall for hours.", "Added a retry limit."),
        ("I think we should add a retry limit here, as discussed in #4.", "Added a retry limit."),
        ("Adds unit tests for the retry limit logic.", "Added a retry limit."),
        ("## Notes for reviewers\nAdds a retry limit to the fake uploader.", "Added a retry limit."),
        ("<!-- Adds a retry limit to failed uploads. -->", "Added a retry limit."),
        ("> Adds a retry limit to failed uploads.", "Added a retry limit."),
        ("- [x] Added a retry limit entry to the changelog", "Added a retry limit."),
    ],
)
def test_the_description_adds_only_what_is_for_users(body, note):
    assert draft("Add a retry limit", body).text == note


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("This drops unknown fields from each export.", "Fixed unknown fields."),
        ("This adds unknown fields to each export.", "Fixed unknown fields."),
        ("It fixes a bug in the writer. This drops unknown fields from each export.", "Fixed unknown fields."),
        ("This fixes unknown fields in nightly exports.", "Fixed unknown fields in nightly exports."),
    ],
)
def test_what_the_bug_does_is_not_taken_for_the_change(sentence, note):
    assert draft("Fix unknown fields", f"The writer has a fixed schema. {sentence}").text == note


def test_a_note_in_the_wrong_place_is_the_draft():
    body = block("Fix a hang in the clock")
    assert draft("docs: tidy", body, config="preset: towncrier").text == "Fixed a hang in the clock."


def test_the_template_is_not_the_authors_word():
    line = "Adds a retry limit, as the contribution guide asks."
    assert "guide" in draft("Add a retry limit", line).text
    assert draft("Add a retry limit", line, template=f"{line}\n").text == "Added a retry limit."


def test_the_config_names_headings_and_proposals_that_are_not_for_users():
    under_heading = "### Rollout plan\nAdds a retry limit to failed uploads."
    citing = "Adds a retry limit to failed uploads, after the ADR."
    config = "drafting: {skipped_headings: [Rollout], proposals: [ADR]}"
    for body in (under_heading, citing):
        assert "failed uploads" in draft("Add a retry limit", body).text
        assert draft("Add a retry limit", body, config).text == "Added a retry limit."


def test_a_title_that_github_cut_is_put_together_again():
    assert draft("Add a retry li…", "…mit to uploads\n").text == "Added a retry limit to uploads."
    assert draft("Add a retry li…").text is None
    assert draft("Add a retry limit and upda…").text == "Added a retry limit."
    assert draft("Stop sending metrics to unreacha…").text is None
    assert draft("Raise the limit of uploads for lar…").text == "Raised the limit of uploads."
    assert draft("Add a retry limit for uplo…", "Add a retry limit for uplo…\n").text == "Added a retry limit."


def test_a_merges_subject_gives_way_to_the_title_on_its_next_line():
    subject = "Merge pull request #12 from contributor/fix-pager"
    assert draft(subject, "Fix the pager\n\nIt hung.").text == "Fixed the pager."
    assert draft(subject, commits=(f"{subject}\n\nFix the pager",)).text == "Fixed the pager."
    assert draft(f"{subject}\n\nFix the pager").text == "Fixed the pager."
    assert draft(subject).text is None


@pytest.mark.parametrize(
    "subject",
    [
        "Add changelog entry",
        "Address review",
        "Address maintainer's feedback",
        "Add a changeset",
        "Update CHANGELOG.md",
    ],
)
def test_housekeeping_is_not_the_change(subject):
    commits = ("Add syntax colours for INI files", subject)
    assert draft(commits=commits).text == "Added syntax colours for INI files."


@pytest.mark.parametrize(
    "file",
    [
        go_flag("-", "tries", path="pkg/tools/migrate/main.go"),
        changed("src/internal.d.ts", "-  tries: number;", heading="export interface State {"),
        changed("pkg/queue/types.go", '-\tTries int `json:"tries"`', heading="type Item struct {"),
    ],
)
def test_what_users_cannot_see_is_no_news(file):
    assert draft("Limit failed uploads", files=(file,)).text == "Limited failed uploads."


def test_commits_speak_for_a_title_that_does_not():
    commits = (
        "cli: add a retry limit",
        "fix typo",
        "Address review comments",
        "Add changelog entry",
        "Merge branch 'main'",
    )
    assert draft("Updates", commits=commits).text == "cli: Added a retry limit."
    assert draft("Updates", commits=tuple(f"Add the {it} exporter" for it in "abcde")).text is None


@pytest.mark.parametrize(
    ("title", "files", "note"),
    [
        ("Update dependencies", [BUMP], "Updated `github.com/acme/yaml` from v1.0.1 to v1.1.0."),
        ("Add tries flag", [go_flag("+", "tries")], "Added the `--tries` flag."),
        ("Add `--tries` for uploads", [go_flag("+", "tries")], "Added `--tries` for uploads."),
        (
            "refactor: tidy the options",
            [go_flag("-", "tries")],
            "ACTION REQUIRED: Tidied the options. Removed the `--tries` flag. "
            "Update any use of `--tries` before upgrading.",
        ),
        (
            "wip",
            [go_flag("-", "tries"), go_flag("+", "depth", "7", purpose="Levels to read.", path="b.go")],
            "ACTION REQUIRED: Removed the `--tries` flag. Added the `--depth` flag. "
            "Update any use of `--tries` before upgrading.",
        ),
        (
            "wip",
            [go_flag("-", "tries", "3"), go_flag("+", "tries", "5", path="b.go")],
            "Changed the default of the `--tries` flag from `3` to `5`.",
        ),
        (
            "Promote FastSync",
            [changed("features.go", f"-{GATE.format('false', 'Alpha')}\n+{GATE.format('true', 'Beta')}")],
            "Promoted the `FastSync` feature gate to beta, enabled by default.",
        ),
        ("Bump yaml", [BUMP], "Updated `github.com/acme/yaml` from v1.0.1 to v1.1.0."),
        ("Add a retry limit", [BUMP, *touched("main.go")], "Added a retry limit."),
    ],
)
def test_facts_from_the_diff(title, files, note):
    assert draft(title, files=tuple(files)).text == note


def test_a_breaking_change_requires_action():
    footer = "feat!: read the config from one file\n\nBREAKING CHANGE: move your settings into `app.toml`."
    assert draft("Change the config path", commits=(footer,)).text == (
        "ACTION REQUIRED: Changed the config path. Move your settings into `app.toml`."
    )
    assert draft("feat!: change the config path").text.startswith("ACTION REQUIRED: Changed the config path. ")
    assert draft("Remove the deprecated --tries flag").text.startswith("ACTION REQUIRED")
    assert "ACTION" not in draft("Remove an unused flag").text


@pytest.mark.parametrize(
    ("title", "paths", "why"),
    [
        ("Fix the race", "pkg/a_test.go", "only tests"),
        ("Add a guide", "docs/a.md .github/workflows/ci.yml", "only documentation and CI or tooling"),
        ("chore: prepare 2.1.0-rc.0", "", "usually go without"),
        ("Prepare widgets v2.1.0", "version.go", "usually go without"),
    ],
)
def test_none_comes_with_its_reason(title, paths, why):
    proposed = draft(title, files=touched(*paths.split()))
    assert proposed.text == NONE
    assert why in proposed.reason


@pytest.mark.parametrize(
    ("title", "pull"),
    [
        ("Fix a crash on empty rows", {"files": touched("pkg/a.go", "pkg/a_test.go", "docs/a.md")}),
        ("Refactor the queue to fix a leak", {"files": touched("pkg/a.go")}),
        ("Refactor the queue", {"labels": ("kind/bug",)}),
        ("Refactor the queue", {"files": (go_flag("+", "tries"),)}),
        ("Add a command to run tests", {}),
        ("Add the readme key only once", {"files": touched("pkg/a.go", "pkg/a_test.go")}),
        ("Remove the FTP code path from restores", {"files": touched("pkg/a.go")}),
        ("refactor: remove the legacy XML export", {"files": touched("pkg/a.go")}),
        ("Fix a flake caused by stale reads", {"files": touched("pkg/a.go")}),
        ("Bump yaml for CVE-2031-1234", {"files": touched("go.sum")}),
        ("Bump yaml to address CVEs", {"files": touched("go.sum")}),
        ("Deprecate the old exporter", {"files": touched("docs/a.md")}),
        ("Add a deprecation notice for the old exporter", {"files": touched("docs/a.md")}),
        ("Mark the old exporter as deprecated", {"files": touched("docs/a.md")}),
        ("zipkin exporter deprecation notice", {"files": touched("docs/zipkin/a.md")}),
        ("Add the new exporter", {"files": touched("docs/a.md"), "cut_short": ("files",)}),
        ("Add an exporter guide", {"files": touched("docs/a.md"), "labels": ("kind/deprecation",)}),
    ],
)
def test_doubt_counts_for_a_note(title, pull):
    assert draft(title, config=KUBERNETES, **pull).text not in (NONE, None)


def test_a_fault_that_is_prevented_is_fixed_where_the_project_says_so():
    notes = [f"Fixed a crash on {name}." for name in ("start", "exit", "import", "export")]
    assert draft("Prevent panics on empty rows", notes=notes).text == "Fixed panics on empty rows."
    assert draft("Prevent a panic from losing rows", notes=notes).text == "Prevented a panic from losing rows."
    assert draft("Avoid copies of rows", notes=notes).text == "Avoided copies of rows."


def test_a_backport_says_what_its_parents_say():
    none, noted = Parent(1, Status.NONE), Parent(2, Status.NOTE, "Fixed a crash on empty rows.")
    title = "Cherry pick of #1: Add a retry limit"
    assert draft(title, parents=(none,)).text == NONE
    assert draft(title, parents=(none, noted)).text == noted.note
    assert draft(title, parents=(none, Parent(3, Status.MISSING))).text == "Added a retry limit."
    assert draft(title, config=KUBERNETES, parents=(none,), labels=("kind/deprecation",)).text == "Added a retry limit."


NOTES = [
    *(f"Storage: Fixed a bug where {it} snapshots were lost." for it in ("old", "big", "new")),
    *(f"WebUI: Introduced a {it} theme for each WorkQueue." for it in ("dark", "light", "blue")),
    *(f"Scheduling: Introduced a {it} order for a WorkQueue." for it in ("fair", "random", "strict")),
]


@pytest.mark.parametrize(
    ("title", "paths", "note"),
    [
        ("webui: fix the menu", "", "WebUI: Fixed the menu."),
        ("Fix the menu", "cmd/webui/menu.ts", "WebUI: Fixed the menu."),
        ("Fix a slow start", "pkg/scheduler/run.go", "Scheduling: Fixed a slow start."),
        ("Compress snapshots", "pkg/disk.go", "Storage: Compressed snapshots."),
        ("Update the login page", "", "Updated the login page."),
    ],
)
def test_the_earlier_notes_give_the_prefix(title, paths, note):
    assert draft(title, files=touched(*paths.split()), notes=NOTES).text == note


@pytest.mark.parametrize(
    ("title", "paths", "is_guess"),
    [("Compress snapshots", "pkg/disk.go", True), ("Fix a slow start", "pkg/scheduler/run.go", False)],
)
def test_a_prefix_that_the_change_does_not_name_is_called_a_guess(title, paths, is_guess):
    assert ("a guess" in draft(title, files=touched(paths), notes=NOTES).reason) == is_guess


RARE = [f"{name}: Fixed lost rows." for name in ("ColdArchive", "DNS", "Relay", "MirrorViaSignedBundles", "Widget v2")]


@pytest.mark.parametrize(
    ("title", "paths", "prefix"),
    [
        ("Fix the size of a cold archive", "", "ColdArchive"),
        ("Fix the ShortDNSCache setting", "", "DNS"),
        ("Fix the login", "cmd/relay/login.go", "Relay"),
        ("Fix the BulkEdit login", "pkg/bulkedit/login.go pkg/auth/login.go", None),
        ("Fix the widget login", "pkg/widget/login.go", None),
    ],
)
def test_where_most_notes_have_a_prefix_one_that_the_change_names_will_do(title, paths, prefix):
    files, plain = touched(*paths.split()), [f"Fixed lost column {number}." for number in range(40)]
    assert draft(title, files=files, notes=NOTES + RARE).text.startswith(f"{prefix}: " if prefix else "Fixed")
    assert draft(title, files=files, notes=plain + RARE).text.startswith("Fixed")


@pytest.mark.parametrize(
    ("preset", "title", "text", "note_type"),
    [
        ("prometheus", "TSDB: fixed a leak on restart", "[BUGFIX] TSDB: Fix a leak on restart.", None),
        ("prometheus", "perf: reduce allocations", "[PERF] Reduce allocations.", None),
        ("terraform", "feat(compute): Add disk labels", "compute: added disk labels", "feature"),
        ("terraform", "compute: Fix a crash on import", "compute: fixed a crash on import", "bug"),
        ("gardener", "Fix a crash on import", "Fix a crash on import.", "bugfix"),
        ("moby", "Added a retry limit", "Add a retry limit.", None),
    ],
)
def test_dialects(preset, title, text, note_type):
    proposed = draft(title, config=f"preset: {preset}")
    assert (proposed.text, proposed.type) == (text, note_type)


def test_a_draft_that_cannot_pass_the_rules_says_what_is_wrong():
    config = "style: {prefixes: [server, client]}"
    assert (
        draft("Add a retry limit", config=config, files=touched("client/a.go")).text == "client: Added a retry limit."
    )
    proposed = draft("Add a retry limit", config=config)
    assert proposed.text == "Added a retry limit."
    assert "`server" in proposed.reason


def test_a_note_that_is_there_already_does_not_shape_the_draft():
    assert draft("Add a retry limit", block("Added a retry limit for ever.")).text == "Added a retry limit."


WORDS = (
    "fix: feat!: [a] Add remove don't support the --tries flag `x` uploads to and is not when ( ) \" < @ #1 . TBD none"
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.sampled_from(PRESETS),
    st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join),
    st.lists(st.sampled_from([*WORDS.split(), "\n", "This PR adds"]), max_size=12).map(" ".join),
    st.lists(
        st.sampled_from([go_flag("+", "depth", purpose=""), go_flag("-", "tries"), BUMP]), unique=True, max_size=2
    ),
)
def test_an_applied_draft_leaves_nothing_to_fix(preset, title, body, files):
    context = context_of(body, f"preset: {preset}", title=title, files=tuple(files))
    proposed = propose(context)
    assert proposed.reason
    if proposed.text:
        body = render_block(proposed.text, context.config.dialect, proposed.type)
        applied = review(replace(context, pull=replace(context.pull, body=body)))
        assert applied.status is not Status.MISSING
        assert applied.fixed == applied.note
        left = [it for it in applied.findings if it.severity is not Severity.SUGGESTION]
        assert all(it.severity is Severity.WARNING for it in left)
        assert not left or any(it.message in proposed.reason for it in applied.findings)
