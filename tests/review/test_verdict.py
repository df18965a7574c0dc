import pytest

from bot.model.verdict import Parent, Status
from bot.review.verdict import review
from tests.cases import KUBERNETES, NOTE, ROUGH, block, context_of, rules_in

NEEDED = "do-not-merge/release-note-label-needed"
NONE = "release-note-none"
EXEMPT = "exempt: {authors: ['ci-*[bot]'], labels: [chore], branches: ['gh-*']}"


@pytest.mark.parametrize(
    ("body", "pull", "label", "rules"),
    [
        (block(NOTE), {}, "release-note", set()),
        (block("NONE"), {}, NONE, set()),
        (block(""), {}, NEEDED, {"missing-note"}),
        (block("TBD"), {}, NEEDED, {"placeholder"}),
        (block(""), {"labels": (NONE,)}, NONE, set()),
        (block("TBD"), {"labels": (NONE,)}, NEEDED, {"placeholder"}),
        (block(NOTE), {"labels": (NONE,)}, "release-note", set()),
        (block("NONE"), {"labels": ("kind/deprecation",)}, NEEDED, {"missing-note"}),
        (block(""), {"labels": (NONE, "kind/deprecation")}, NEEDED, {"missing-note"}),
        ("/Release-Note-None", {}, NONE, set()),
        ("`/release-note-none`\n\n<!--\n/release-note-none\n-->", {}, NEEDED, {"missing-note"}),
        (f"/release-note-none\n{block(NOTE)}", {}, "release-note", {"lost-by-publisher"}),
        (block(ROUGH), {"author": "renovate[bot]"}, NONE, set()),
        ("", {"author": "CI-sync[bot]"}, NONE, set()),
        ("", {"author": "ci-syncb"}, NEEDED, {"missing-note"}),
        (block(ROUGH), {"labels": ("Chore",)}, "release-note", set()),
        ("", {"base": "gh-pages"}, NONE, set()),
        ("", {"merged": True}, None, {"missing-note"}),
    ],
)
def test_label_and_findings(body, pull, label, rules):
    verdict = review(context_of(body, KUBERNETES + EXEMPT, **pull))
    assert (verdict.labels, rules_in(verdict)) == ((label,) if label else (), rules)


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        (f"{block('NONE')}\n\n{block(NOTE)}", "conflicting-none"),
        (f"{block(NOTE)}\n\n{block('N/A')}", "conflicting-none"),
        (block(f"NONE\n{NOTE}"), "conflicting-none"),
        (block(f"{NOTE}\n\nNONE"), "conflicting-none"),
        (f"{block('TBD')}\n\n{block(NOTE)}", "placeholder"),
        (block(f"<!-- a hint -->\n{NOTE}"), "leftover-comment"),
    ],
)
def test_leftovers_beside_a_note_are_removed(body, rule):
    verdict = review(context_of(body))
    assert (verdict.status, verdict.fixed) == ("note", NOTE)
    assert rule in rules_in(verdict)


def test_a_leftover_with_more_in_it_is_reported_and_kept():
    verdict = review(context_of(f"{block(NOTE)}\n{block('TODO: mention the new flag as well')}"))
    assert "placeholder" in rules_in(verdict)
    assert "mention the new flag" in verdict.fixed_body


def test_no_blocking_label_without_a_finding():
    assert review(context_of("", KUBERNETES + "rules: {missing-note: off}")).labels == ()


def test_a_wrapped_sentence_may_end_in_none():
    assert "conflicting-none" not in rules_in(review(context_of(block("Changed the default to\nNone."))))


def test_positions_are_in_the_description():
    verdict = review(context_of("- item\r\n\r\n  ```release-note\r\n  Fixed a crash in\r\n  the cache\r\n  ```"))
    assert [(it.rule, it.line, it.column) for it in verdict.findings] == [("final-period", 5, 12)]
    assert "\r\n  the cache.\r\n  ```" in verdict.fixed_body


def test_severity_decides_failure_and_a_rule_that_is_off_fixes_nothing():
    verdict = review(context_of(block(ROUGH), "rules: {final-period: off, past-tense: error}"))
    assert (verdict.failed, verdict.fixed) == (True, NOTE.rstrip("."))
    assert not review(context_of(block(ROUGH))).failed


def test_a_missing_note_is_drafted_from_the_title():
    assert review(context_of("", title=ROUGH)).draft.text == NOTE


NOTED, URGENT, BARE = Parent(1, Status.NOTE, NOTE), Parent(2, Status.ACTION_REQUIRED, "x"), Parent(3, Status.MISSING)


@pytest.mark.parametrize(
    ("body", "parents", "status", "inherits"),
    [
        ("", (NOTED,), "note", True),
        (block(""), (NOTED, URGENT), "action-required", True),
        (block(NOTE), (URGENT,), "note", False),
        (block("NONE"), (NOTED,), "none", False),
        ("", (NOTED, BARE), "missing", False),
    ],
)
def test_backports(body, parents, status, inherits):
    verdict = review(context_of(body, parents=parents))
    assert (verdict.status, verdict.inherited) == (status, parents if inherits else ())
