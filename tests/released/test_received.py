"""Objects that released functions return keep their members, although no caller imports their types."""

import pytest

from bot.commands.request import Access, Request, parse_commands
from bot.commands.run import run_request
from bot.model.ledger import Record
from bot.notes.note import Note
from bot.release.forms import form_of
from bot.rules.engine import check_note
from bot.settings.config import ChangelogSettings
from bot.text.markdown import Source
from tests.cases import ROUGH, block, context_of


@pytest.mark.parametrize(("comment", "changes"), [("/release-note fix", True), ("/release-note help", False)])
def test_a_run_says_whether_the_review_changes(comment, changes):
    context = context_of(block(ROUGH))
    request = Request("key", "contributor", Access.EDITOR, parse_commands(comment), context.reading.digest)
    assert run_request(request, context, Record()).changes_review == changes


@pytest.mark.parametrize(("name", "level"), [("keep-a-changelog", 2), ("kubernetes", 1), ("kotlin", 2)])
def test_a_form_has_its_level_and_sections(name, level):
    form = form_of(ChangelogSettings(form=name))
    assert form.level == level and form.sections.first_with(kinds=["feature"])


def test_a_hit_becomes_a_finding_in_a_source():
    [hit], _ = check_note(Note("Fixed a crash on exit"), context_of(""))
    finding = hit.finding(Source("Why.\nFixed a crash on exit"), 5)
    assert (finding.rule, finding.line, finding.column) == ("final-period", 2, 1)
