import pytest

from bot.model.verdict import Severity, Status
from bot.notes.writing import Wording, with_notes
from bot.review.verdict import review
from bot.rules.catalog import all_rules, load_config, severity_of
from bot.rules.definition import Scope
from bot.settings.shipped import preset_names
from tests.cases import block, context_of

PREAMBLE = "### What changes\n\n<!-- Describe it. For no note, write NONE. -->\n\n```sh\nmake test\n```\n\n"
# What each project's template leaves, what that means, a rough note, and that note in house style.
HOUSES = {
    "default": (block(""), Status.MISSING, block("fix a slow start"), "Fixed a slow start."),
    "kubernetes": (
        block("") + "\n\n" + block("", "docs"),
        Status.MISSING,
        block("kubeadm: fix a slow start since 1.30"),
        "`kubeadm`: Fixed a slow start since `v1.30`.",
    ),
    "prometheus": (
        block("", "release-notes"),
        Status.MISSING,
        block("[BUGFIX] tsdb: Fixed a slow start\n[PERF] API: Reduces allocations.", "release-notes"),
        "[BUGFIX] TSDB: Fix a slow start.\n[PERF] API: Reduce allocations.",
    ),
    "terraform": (
        block("", "release-note:REPLACEME"),
        Status.MISSING,
        block("storage: Add max_age to `acme_bucket`", "release-note:enhancement")
        + "\n"
        + block("acme_queue", "release-note:new-resource"),
        "storage: added `max_age` to `acme_bucket`\n\nacme_queue",
    ),
    "gardener": (
        block("", "other operator"),
        Status.MISSING,
        block("fix a slow start", "bugfix user"),
        "Fix a slow start.",
    ),
    "moby": (
        block("", "markdown changelog"),
        Status.NONE,
        block("Fixed a slow start", "markdown changelog"),
        "Fix a slow start.",
    ),
    "electron": (
        "Notes: <!-- One line, or 'none'. -->",
        Status.MISSING,
        "Notes:\n* fix a slow start on macos\n* Adds a tray icon",
        "* Fixed a slow start on macOS.\n* Added a tray icon.",
    ),
    "tidb": (block("None."), Status.NONE, block("fixed a slow start of tikv"), "Fix a slow start of TiKV"),
}


def context_for(preset, body):
    return context_of(PREAMBLE + body + "\n\n### Checklist\n", f"preset: {preset}")


@pytest.mark.parametrize("preset", preset_names())
def test_the_untouched_template(preset):
    template, status, *_ = HOUSES[preset]
    found = review(context_for(preset, template))
    assert found.status is status
    assert [it.rule for it in found.findings] == (["missing-note"] if status is Status.MISSING else [])


@pytest.mark.parametrize("preset", preset_names())
def test_a_rough_note_is_put_in_house_style(preset):
    *_, rough, fixed = HOUSES[preset]
    found = review(context_for(preset, rough))
    assert (found.fixed, found.failed) == (fixed, False)
    assert not review(context_of(found.fixed_body, f"preset: {preset}")).findings


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.parametrize(("text", "status"), [("NONE", Status.NONE), ("Fix a slow start.", Status.NOTE)])
def test_commands_write_in_the_dialect(preset, text, status):
    body = with_notes(context_for(preset, HOUSES[preset][0]).reading, [Wording(text)])
    reading = context_of(body, f"preset: {preset}").reading
    assert (reading.status, [it.defect for it in reading.blocks]) == (status, [None])


@pytest.mark.parametrize("preset", preset_names())
def test_style_never_fails_the_check(preset):
    config = load_config(preset=preset)
    errors = [rule for rule in all_rules().values() if severity_of(rule, config) is Severity.ERROR]
    assert {rule.scope for rule in errors} == {Scope.BODY}
