import pytest

from bot.change.kinds import Kind, kind_of_section
from bot.habits.past import Past
from bot.habits.sections import section_for
from bot.model.past import PastChange

NAMES = ("Breaking changes", "Security", "Deprecations", "Preview features", "Features", "Bug fixes", "Server")
FILED = [
    PastChange(f"{title} {number}", (path,), "A note.", section=section)
    for number in range(30)
    for title, path, section in (
        ("Add the rule", "preview/rules.py", "Preview features"),
        ("Add the option", "core/options.py", "Features"),
        ("Fix the option", "core/options.py", "Bug fixes"),
        ("Fix the hover", "server/hover.py", "Server"),
        ("Rework the format", "format/a.py", "Breaking changes"),
    )
]


def section(title, path, stated=Kind.OTHER, past=FILED):
    sections = {name: kind_of_section(name) for name in NAMES}
    return section_for(PastChange(title, (path,)), stated, sections, Past(lambda: past))


@pytest.mark.parametrize(
    ("title", "path", "stated", "wanted"),
    [
        ("Add a pager", "core/pager.py", Kind.FEATURE, "Features"),
        ("Add a pager", "preview/pager.py", Kind.FEATURE, "Preview features"),
        ("Fix a hang", "core/pager.py", Kind.OTHER, "Bug fixes"),
        ("Fix a hang", "server/pager.py", Kind.FIX, "Server"),
        ("Add the option 3", "core/options.py", Kind.FIX, "Bug fixes"),
        ("Fix the hover", "server/hover.py", Kind.SECURITY, "Security"),
        ("Fix the hover", "server/hover.py", Kind.BREAKING, "Breaking changes"),
        ("Deprecate the hover", "server/hover.py", Kind.OTHER, "Deprecations"),
    ],
)
def test_the_projects_own_sections_are_learnt_and_a_stated_kind_stands(title, path, stated, wanted):
    assert section(title, path, stated) == wanted


def test_a_breaking_change_is_not_guessed():
    assert section("Rework the format", "format/a.py") != "Breaking changes"


@pytest.mark.parametrize(("title", "wanted"), [("Add a pager", "Features"), ("Fix a hang on exit", "Bug fixes")])
def test_with_no_record_the_shipped_weights_choose(title, wanted):
    assert section(title, "core/pager.py", past=()) == wanted


def test_a_record_of_one_kind_does_not_draw_in_a_verb_that_it_has_never_seen():
    fixes = [change for change in FILED if change.section == "Bug fixes"]
    assert section("Add a dark theme", "core/options.py", past=fixes) == "Features"
