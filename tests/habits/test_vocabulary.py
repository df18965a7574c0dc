from itertools import repeat

from bot.habits.vocabulary import HALF_LIFE, MOST_NOTES, Vocabulary
from bot.model.earlier import EarlierNote
from bot.text.shapes import Shape


def vocabulary(*texts):
    return Vocabulary(map(EarlierNote, texts))


def test_a_term_has_its_usual_spelling_and_format():
    known = vocabulary("Fixed `widgetd` on FreeBSD.", "Moved `widgetd` to FreeBSD.", "Ran widgetd on freebsd.")
    assert (known.term("WIDGETD").spelling, known.term("widgetd").usage.code_share > 0.5) == ("widgetd", True)
    assert (known.term("freebsd").spelling, known.term("freebsd").usage.code_share > 0.5) == ("FreeBSD", False)
    assert known.term("plan9") is None


def test_recent_notes_outweigh_more_older_ones():
    texts = ["Fixed `widgetd`."] * 10 + ["Other."] * (3 * HALF_LIFE) + ["Fixed widgetd."] * 30
    assert vocabulary(*texts).term("widgetd").usage.code_share > 0.5
    assert vocabulary(*reversed(texts)).term("widgetd").usage.code_share < 0.5


def test_links_code_blocks_and_opening_capitals_teach_nothing():
    known = vocabulary("Widgetd moved to https://example.com/some_page\n```\nmax_age\n```")
    assert known.term("widgetd") is None
    assert known.habit(Shape.SNAKE).times == 0


def test_commands_come_from_code_spans():
    known = vocabulary("Fixed `widgetctl cache purge --all`.")
    assert known.is_command("widgetctl cache") and known.is_command("widgetctl cache purge")
    assert not known.is_command("cache purge")


def test_an_endless_history_is_read_only_so_far():
    assert Vocabulary(repeat(EarlierNote("a widget"))).usage("widget").times == MOST_NOTES
