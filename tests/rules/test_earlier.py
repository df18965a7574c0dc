import pytest

from bot.model.earlier import EarlierNote
from bot.model.pull import ChangedFile
from bot.model.verdict import Severity
from tests.history.reviewing import findings

CRASH = "Fixed a crash in the exporter when the upload queue is empty."
GATE = "Added the `FastSync` feature gate."


def released(*texts):
    """Oldest first: #1 in v1.1, #2 in v1.2."""
    return [EarlierNote(text, number, releases=(f"v1.{number}",)) for number, text in enumerate(texts, 1)]


def said(rule, text, notes, **details):
    return [finding.message for finding in findings(text, notes, **details) if finding.rule == rule]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CRASH, CRASH),
        (CRASH, CRASH.replace("empty", "emtpy")),
        (CRASH, "fix exporter panic if the upload queue is empty"),
        (CRASH, "The exporter no longer crashes when its upload queue is empty."),
        (CRASH, "Resolved a bug where an empty upload queue caused the exporter to crash."),
        ("Added the `--max-age` flag to `widgets prune`.", "`widgets prune` now has a --max-age option."),
        ("Updated libfoo to v2.1.0.", "Bump libfoo to 2.1"),
        ("Promoted the `FastSync` feature gate to beta.", "These changes promote the FastSync feature gate to beta"),
        (
            "The web server no longer drops idle upload sessions of guest accounts during a nightly backup.",
            "The webserver no longer drops idle upload sessions of guest accounts during a nightly backup.",
        ),
        (
            "Improved exporter throughput for large upload queues.",
            "Improve exporter throughput for large upload queues",
        ),
        ("Promoted `FastSync` to GA.", "The FastSync feature graduated to stable."),
        ("修复了上传队列为空时导出器崩溃的问题。", "修复了上传队列为空时导出器崩溃的问题"),
    ],
)
def test_duplicates(old, new):
    [message] = said("duplicate", new, released(old, "Added a dark theme."))
    assert "#1 (v1.1)" in message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The server is now built with Go 1.22.1.", "The server is now built with Go 1.22.2."),
        ("Added the `--max-age` flag to `widgets prune`.", "Added the `--max-size` flag to `widgets prune`."),
        ("Added the `--max-age` flag to `widgets prune`.", "Added the `--max-age` flag to `widgets list`."),
        ("Added the `--max-age` flag to `widgets prune`.", "Removed the `--max-age` flag from `widgets prune`."),
        ("Promoted the `FastSync` feature gate to beta.", "Promoted the `FastSync` feature gate to GA."),
        ("Promoted the `FastSync` feature gate to beta.", "Promoted the `FastScan` feature gate to beta."),
        (
            "Enabled log compression for rotated files by default.",
            "Disabled log compression for rotated files by default.",
        ),
        ("Migrated the job controller to structured logging.", "Migrated the node controller to structured logging."),
        ("Fixed CVE-2024-1111 in the image parser.", "Fixed CVE-2024-2222 in the image parser."),
        ("Upgraded the linter, see https://example.org/v1.2.0", "Upgraded the linter, see https://example.org/v1.3.0"),
        (CRASH, CRASH.replace("exporter", "importer")),
        ("Nightly backups are encrypted before upload.", "Nightly backups are compressed before upload."),
        (CRASH, f'Reverted "{CRASH}"'),
        ("Fixed typos.", "Fixed typos."),
    ],
)
def test_other_changes_in_like_words(old, new):
    assert said("duplicate", new, released(old)) == []


def test_a_pull_request_does_not_repeat_itself():
    assert findings(GATE, released(GATE), number=1) == []


def test_a_backport_repeats_neither_its_parent_nor_its_siblings():
    notes = released(CRASH, CRASH, GATE)
    assert findings(CRASH, notes, above="Cherry pick of #1 on release-1.0.") == []
    assert findings(GATE, notes, above="Backport of #3") == []
    assert said("duplicate", CRASH, notes, above="Backport of #3")


def test_a_note_without_a_number_is_cited_by_its_tracker_id():
    assert "WG-7 (2.0)" in said("duplicate", CRASH, [EarlierNote(CRASH, ids=("WG-7",), releases=("2.0",))])[0]


NAMES = released("Added `--node-cidr-mask-size`, `NodeAffinity`, `rx_bytes_total`, `v1beta1Route` and `--use-http`.")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("`--node-cidr-mask-sise`", "`--node-cidr-mask-size`"),
        ("--node-cidr-msak-size=24", "--node-cidr-mask-size=24"),
        ("NodeAffinty", "NodeAffinity"),
        ("`spec.nodeAffinitty`", "`spec.nodeAffinity`"),
        ("`rx_bytes_totl`", "`rx_bytes_total`"),
        ("`NodeAffinity`", None),
        ("`nodeaffinity`", None),
        ("`--node-cidr-mask-sizes`", None),
        ("`--node-cidr-task-size`", None),
        ("`tx_bytes_total`", None),
        ("`v1beta2Route`", None),
        ("`--use-https`", None),
        ("`NodeAffinty`, once `NodeAffinity`", None),
        ("https://example.org/NodeAffinty here", None),
    ],
)
def test_near_misses(written, meant):
    found = findings(f"Fixed the default of {written}.", NAMES)
    assert [it.suggestion for it in found] == ([f"Fixed the default of {meant}."] if meant else [])
    assert all(it.rule == "near-miss" and "#1 (v1.1)" in it.message and not it.fixable for it in found)


@pytest.mark.parametrize(
    ("earlier", "new", "cited"),
    [
        (["Promoted `FastSync` to beta."], "The `FastSync` feature gate is now beta, and on by default.", 1),
        ([GATE, "`FastSync` graduated to GA."], "Promoted the `FastSync` feature to beta.", 2),
        (["Fast sync is now generally available."], "Graduated `FastScan` and `FastSync` to stable.", 1),
        (["Added the alpha `FastSync` feature gate."], "Promoted `FastSync` to alpha.", None),
        (["Promoted `FastSync` to beta."], "Promoted `FastSync` from beta to GA.", None),
        (["Promoted `FastSync` to beta."], "Promoted the metrics of `FastSync` to beta.", None),
        (["Promoted `FastSync` to beta.", "Reverted `FastSync`."], "Promoted `FastSync` to beta.", None),
        (["Promoted `FastSync` to GA."], "Moved `FastSync` back to beta.", None),
        (["Promoted `FastSync` to GA."], "The `FastSync` and `FastScan` gates that graduated to GA are gone.", None),
        (["`FastSync` will be promoted to GA."], "Promoted `FastSync` to GA.", None),
    ],
)
def test_stage_reached(earlier, new, cited):
    messages = said("stage-reached", new, released(*earlier))
    assert [f"#{cited} (v1.{cited})" in message for message in messages] == [True] * bool(cited)


@pytest.mark.parametrize(
    ("earlier", "new", "fires"),
    [
        ([GATE], "Introduced a new alpha feature gate `FastSync` for the agent.", True),
        (["agent: Added `--max-age`."], "Added a `--max-age` flag to the agent to bound the cache.", True),
        (["Added the `ttlSeconds` field to `Job`."], "A new field `ttlSeconds` was added to the Job API.", True),
        (["Added the `--cache-max-age` flag to the agent."], "Added `--cache-max-age`, which bounds the cache.", True),
        (["Added `--max-age` to `widgets prune`."], "Added `--max-age` to `widgets list`.", False),
        (["Added the `ttlSeconds` field to `Job`."], "Added the `ttlSeconds` field to `Lease`.", False),
        (["Added the `jobs_total` metric."], "Added a `zone` label to the `jobs_total` metric.", False),
        (["Added the `jobs_total` metric."], "Added `jobs_total` metric labels for zones.", False),
        ([GATE, "Removed `FastSync` for now."], GATE, False),
    ],
)
def test_already_added(earlier, new, fires):
    assert ["#1 (v1.1)" in message for message in said("already-added", new, released(*earlier))] == [True] * fires


@pytest.mark.parametrize(
    ("earlier", "new", "fires"),
    [
        (["Added `--fast-sync`."], "Removed the `--fast-sync` flag.", True),
        (["Added the `spec.maxAge` field."], "The `spec.maxAge` field has been removed from `Job`.", True),
        ([GATE], "Removed the `FastSync` feature gate.", True),
        (["Added a dark theme."], "Removed the `--fast-sync` flag.", True),
        (["Added `--fast-sync`.", "Deprecated `--fast-sync`."], "Removed the `--fast-sync` flag.", False),
        (["Deprecated the fast sync option."], "Removed the `--fast-sync` flag.", False),
        (["Added `--fast-sync`."], "Removed the deprecated `--fast-sync` flag.", False),
        (["Added `--fast-sync`."], "Removed a warning about the `--fast-sync` flag.", False),
        (["Added `--fast-sync`."], "The `--fast-sync` flag will be removed in v2.", False),
        ([GATE, "Graduated fast file sync to GA."], "Removed the `FastSync` feature gate.", False),
        ([], "Removed the `--fast-sync` flag.", False),
    ],
)
def test_removed_undeprecated(earlier, new, fires):
    found = findings(new, released(*earlier))
    assert [(it.rule, it.severity) for it in found] == [("removed-undeprecated", Severity.SUGGESTION)] * fires


@pytest.mark.parametrize(
    ("old", "new", "details", "verb"),
    [
        (CRASH, "NONE", {"above": "Reverts acme/widgets#1"}, "reverts"),
        (CRASH, "NONE", {"above": "This PR reverts https://github.com/acme/widgets/pull/1."}, "reverts"),
        (CRASH, "NONE", {"title": 'Revert "Fix the exporter (#1)"'}, "reverts"),
        (CRASH, "Reverted #7 and #1.", {}, "reverts"),
        (CRASH, "Reverted the fix for an exporter crash on an empty upload queue.", {}, "undoes"),
        (GATE, "Removed the `FastSync` feature gate.", {}, "undoes"),
        ("Added `--max-age`, which bounds the cache.", "Renamed `--max-age` to `--ttl`.", {}, "updates"),
        ("Updated libfoo to v2.1.", "Bump libfoo to 2.2", {}, "updates"),
        ("Promoted `FastSync` to beta.", "Promoted `FastSync` to GA.", {}, "updates"),
        ("Updated libfoo to v2.1.", "Updated libbar to v2.2.", {}, None),
        ("Fixed CVE-2024-1111.", "Fixed CVE-2024-2222.", {}, None),
        (CRASH, "NONE", {"above": "We chose not to revert #1.\n\n> Reverts #1"}, None),
        (CRASH, "NONE", {"above": "Reverts other/repo#1"}, None),
        ("Updated libfoo to v2.1.", "Updated libfoo to v2.2.", {"above": "Backport of #8"}, None),
    ],
)
def test_superseded(old, new, details, verb):
    details = {"url": "https://github.com/acme/widgets/pull/900", **details}
    found = findings(new, [EarlierNote(old, 1)], **details)
    assert [(it.rule, it.message.partition(":")[0]) for it in found] == (
        [("superseded", f"This {verb} #1 (not yet released)")] if verb else []
    )
    assert said("superseded", new, released(old), **details) == []


def test_a_run_of_upgrades_is_one_finding():
    notes = [EarlierNote(f"Updated libfoo to v2.{number}.", number) for number in (1, 2, 3)]
    [message] = said("superseded", "Updated libfoo to v2.4.", notes)
    assert message.index("#3") < message.index("#2") < message.index("#1")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Added `--skip-old` to `widgets push`.", "Added `--skip-old` to `widgets push` for mirrors."),
        ("io: add `PipeReader`", "io: stabilize `PipeReader`"),
        ("Store: Added the `--read-only` flag.", "Compactor: Added the `--read-only` flag."),
        ("Updated the Japanese translation.", "Updated the Japanese translation."),
        ("**deps:** update all minor dependencies", "**deps:** update all minor dependencies"),
    ],
)
def test_a_narrower_later_or_recurring_change_is_no_duplicate(old, new):
    assert said("duplicate", new, released(old, "Added a dark theme.")) == []


def test_a_note_of_several_releases_recurs():
    text = "Fixed typos in the manual pages."
    assert said("duplicate", text, released(text)) and not said("duplicate", text, released(text, text, text))


def test_upkeep_is_announced_once_in_a_release():
    text = "Updated the Japanese translation."
    assert said("duplicate", text, [EarlierNote(text, 1)])


@pytest.mark.parametrize(("changed", "count"), [("packages/a/index.js", 1), ("packages/b/index.js", 0), ("main.js", 1)])
def test_the_same_change_in_another_package_is_no_duplicate(changed, count):
    earlier = [EarlierNote(CRASH, 1, releases=("v1.1",), path="packages/a/CHANGELOG.md")]
    assert len(said("duplicate", CRASH, earlier, files=(ChangedFile(changed),))) == count


@pytest.mark.parametrize(("path", "count"), [(".changelog/1.txt", 0), ("changelog.d/1.misc.md", 1)])
def test_a_fragment_that_is_never_deleted_may_have_shipped(path, count):
    earlier = [EarlierNote("Updated libfoo to v2.1.", 1, path=path, is_fragment=True)]
    assert len(said("superseded", "Updated libfoo to v2.2.", earlier)) == count


def test_a_fix_under_another_condition_is_no_duplicate():
    fix = "Fixed a false positive of `Layout/ChainedCallIndent` in the strict aligned style when {}."
    old, new = fix.format("a block follows"), fix.format("a block follows in a nested hash value")
    assert said("duplicate", fix.format("a short block follows"), released(old, "Added a dark theme."))
    assert said("duplicate", new, released(old, "Added a dark theme.")) == []


def test_a_fix_that_quotes_another_input_is_no_duplicate():
    old = "Fixed false positives of `no-bare-selector` for nested selectors in imported style sheets."
    assert said("duplicate", old, released(old, "Added a dark theme."))
    assert said("duplicate", old.replace(" in ", " with `&` in "), released(old, "Added a dark theme.")) == []
