import pytest

from bot.model.pull import Pull
from bot.model.verdict import Parent, Status
from bot.release.forms import published_lines
from bot.rules.catalog import load_config
from bot.rules.context import Context

URL = "https://github.example/acme/widgets/pull/7"
KOTLIN = "changelog: {form: kotlin}"


def block(text):
    return f"```release-note\n{text}\n```"


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (block("Added a flag."), "- Added a flag. (#7, @dev)"),
        (block("NONE\nAdded a flag. <!-- say more -->"), "- Added a flag. (#7, @dev)"),
        (block("- Added a flag.\n- Fixed\n  a crash."), "- Added a flag. (#7, @dev)\n- Fixed\n  a crash. (#7, @dev)"),
        (block("Added:\n- a flag"), "- Added:\n  - a flag (#7, @dev)"),
        (f"Backport of #3\n\n{block('Fixed it.')}", "- Fixed it. (#7)"),
        (block("NONE"), ""),
        (block("TBD"), ""),
    ],
)
def test_what_a_description_publishes(body, lines):
    assert published_lines(Context(Pull(body, 7, author="dev"), load_config())) == lines


def test_a_backport_shows_its_parents_note_and_author():
    pull = Pull("Backport of #3", 7, author="picker", labels=("sig/node",))
    context = Context(pull, load_config(preset="kubernetes"), parents=(Parent(3, Status.NOTE, "Fixed it.", "dev"),))
    assert published_lines(context) == "- Fixed it. (#7, @dev) [SIG Node]"


def test_an_inherited_list_is_split_as_in_the_changelog():
    parent = Parent(3, Status.NOTE, "- Fixed it.\n- Added it. <!-- a hint -->", "dev")
    context = Context(Pull("Backport of #3", 7), load_config(), parents=(parent,))
    assert published_lines(context) == "- Fixed it. (#7, @dev)\n- Added it. (#7, @dev)"


@pytest.mark.parametrize(
    ("title", "text", "lead"),
    [
        ("[WID-4] Read UTF-8", "", f"[`WID-4`]({URL})"),
        ("Read it", "Fixes https://tracker.example/issue/WID-4", "[`WID-4`](https://tracker.example/issue/WID-4)"),
        ("Read it", "^WID-4 Fixed\nSee also WID-9.", f"[`WID-4`]({URL})"),
        ("Use SHA-256 for CVE-2030-1", "", f"[`#7`]({URL})"),
    ],
)
def test_tickets_lead_in_the_kotlin_form(title, text, lead):
    pull = Pull(f"{text}\n\n{block('Crash')}", 7, title, url=URL)
    assert published_lines(Context(pull, load_config(KOTLIN))) == f"- {lead} Crash"


def test_a_description_of_countless_notes_shows_the_first():
    lines = published_lines(Context(Pull(f"{block('Added it.')}\n" * 500, 7), load_config()))
    assert len(lines.split("\n")) == 30
