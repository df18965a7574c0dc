"""A note outside the description gets the same review, from nothing but a finder and a format."""

import json
from dataclasses import replace

import pytest
import yaml

from bot.cli import report
from bot.model.origin import DESCRIPTION, Fix, Markup, Origin, OriginKind
from bot.model.pull import ChangedFile
from bot.model.text import Edit, Span
from bot.model.verdict import Severity, Status
from bot.notes.block import Block, Passage
from bot.notes.reading import MARKED_BLOCKS, NoteFormat, read_notes
from bot.release.entry import new_notes
from bot.review.verdict import review
from bot.rules.definition import Problem, Rule
from tests.cases import NOTE, ROUGH, block, context_of

FILE = Origin(OriginKind.FILE, "changes/next", first_line=40)
TITLE = Origin(OriginKind.TITLE)


def read_after(lead):
    def read(source, dialect):
        return [Block.at(source, source.whole.start + len(lead), source.whole.end)]

    return read


def read_scalar(source, dialect):
    try:
        [(_, value)] = yaml.compose(source.text).value
    except yaml.YAMLError:
        return []
    span = Span(value.start_mark.index, value.end_mark.index)
    return [Block(span, Passage(value.value, span))]


WHOLE = NoteFormat(read_after(""))
BULLET = NoteFormat(read_after("- "))
SCALAR = NoteFormat(read_scalar, lambda passage, source, text: Edit(*passage.span, json.dumps(text)))


def context_with(text, note_format, origin=FILE, body="", **pull):
    context = context_of(body, **pull)
    return replace(context, readings=[context.reading, read_notes(text, context.config.dialect, origin, note_format)])


def places(verdict, rule):
    return [(it.origin, it.line, it.column) for it in verdict.findings if it.rule == rule]


@pytest.mark.parametrize(
    ("note_format", "origin", "before", "after"),
    [
        (WHOLE, TITLE, ROUGH, NOTE.removesuffix(".")),
        (WHOLE, FILE, f"\ufeff{ROUGH}\r\n", f"\ufeff{NOTE}\r\n"),
        (BULLET, FILE, "- fix a crash\r\n  in teh cache\r\n", "- Fixed a crash\r\n  in the cache.\r\n"),
        (SCALAR, FILE, f"note: {ROUGH} # why\n", f'note: "{NOTE}" # why\n'),
        (SCALAR, FILE, 'note: "fix a crash\\nin teh cache"', 'note: "Fixed a crash\\nin the cache."'),
        (MARKED_BLOCKS, FILE, f"```release-note {ROUGH}\n```\n", block(NOTE) + "\n"),
    ],
)
def test_fixes_are_written_at_the_origin_and_settle(note_format, origin, before, after):
    verdict = review(context_with(before, note_format, origin, body="Background."))
    assert (verdict.status, verdict.fixed_body) == (Status.NOTE, "Background.")
    assert verdict.fixes == (Fix(origin, before, after),)
    assert {finding.origin for finding in verdict.findings} == {origin}
    again = review(context_with(after, note_format, origin))
    assert (again.note, again.findings, again.fixes) == (verdict.fixed, (), ())


def test_each_origin_has_its_own_findings_and_fix():
    context = context_with("- Added a flag\n  for teh cache.", BULLET, body=block("Fixed teh parser."))
    verdict = review(context)
    assert verdict.fixed == "Fixed the parser.\n\nAdded a flag\nfor the cache."
    assert places(verdict, "misspelling") == [(DESCRIPTION, 2, 7), (FILE, 41, 7)]
    assert [fix.origin for fix in verdict.fixes] == [DESCRIPTION, FILE]
    assert [it.get("path") for it in report.as_json(context.pull, verdict)["findings"]] == [None, FILE.path]
    printed = "\n".join(report.as_text("#1", context.pull, verdict))
    assert "  41 |   for teh cache." in printed and "changes/next:41:7: " in printed
    assert "file=changes/next,line=41,col=7" in list(report.as_workflow_commands("#1", verdict))[1]


def test_a_fix_that_would_not_read_back_is_not_offered():
    text = "note: --max-age now accepts days."
    assert review(context_with(text, SCALAR)).fixed == "`--max-age` now accepts days."
    unquoted = review(context_with(text, NoteFormat(read_scalar)))
    assert unquoted.findings and not any(finding.fixable for finding in unquoted.findings)
    assert unquoted.fixes == ()


@pytest.mark.parametrize(
    ("body", "text", "status", "found"),
    [
        ("", "Action required: Removed a flag. Use the other instead.", Status.ACTION_REQUIRED, []),
        ("", "NONE", Status.NONE, []),
        ("/release-note-none", "", Status.NONE, []),
        ("", "", Status.MISSING, [("missing-note", FILE)]),
        ("", "TBD", Status.MISSING, [("placeholder", FILE)]),
        (block("NONE"), NOTE, Status.NOTE, [("conflicting-none", DESCRIPTION)]),
    ],
)
def test_the_status_comes_from_all_origins(body, text, status, found):
    verdict = review(context_with(text, WHOLE, body=body))
    assert (verdict.status, [(it.rule, it.origin) for it in verdict.findings]) == (status, found)


def test_advice_from_the_diff_and_the_changelog_reach_a_note_in_a_file():
    bump = ChangedFile("requirements.txt", patch="@@ -1 +1 @@\n-urllib3==2.1.0\n+urllib3==2.2.1")
    context = context_with("- Updated urllib3 to 2.2.0.", BULLET, files=(bump,))
    assert places(review(context), "version-differs") == [(FILE, 40, 22)]
    assert [entry.text for entry in new_notes(context)] == ["Updated urllib3 to 2.2.0."]


def test_a_rule_is_told_the_markup_of_each_note(monkeypatch):
    rule = Rule("markup", Severity.WARNING, lambda note, context: [Problem(note.markup)], bad="", good="")
    monkeypatch.setattr("bot.rules.engine.all_rules", lambda: {rule.name: rule})
    context = context_with(NOTE, WHOLE, replace(FILE, markup=Markup.RESTRUCTUREDTEXT), block(NOTE))
    assert [finding.message for finding in review(context).findings] == ["markdown", "restructuredtext"]
