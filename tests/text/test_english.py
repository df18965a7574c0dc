import pytest

from bot.notes.note import Note
from bot.text.english.grammar import CHANGE_VERBS, opening_verb
from bot.text.english.verbs import Deed, find_verb, inflect, verbs_for
from bot.text.english.words import parts_of_speech


@pytest.mark.parametrize(
    "forms",
    [
        "add adds added adding",
        "remove removes removed removing",
        "fix fixes fixed fixing",
        "prefetch prefetches prefetched prefetching",
        "simplify simplifies simplified simplifying",
        "deploy deploys deployed deploying",
        "skip skips skipped skipping",
        "free frees freed freeing",
        "overwrite overwrites overwrote overwriting",
        "unhide unhides unhid unhiding",
    ],
)
def test_regular_and_irregular_verbs(forms):
    base, *others = forms.split()
    assert [inflect(base, form) for form in ("third", "past", "gerund")] == others
    assert {inflect(other, "base") for other in others} == {base}


def test_the_lexicon_has_every_verb_of_change():
    assert not [verb for verb in CHANGE_VERBS | verbs_for(*Deed) if not find_verb(verb)]


@pytest.mark.parametrize(
    ("word", "parts"),
    [("policies", {"noun"}), ("quickly", {"adv"}), ("supports", {"noun", "verb"}), ("policys", set())],
)
def test_parts_of_speech(word, parts):
    assert parts_of_speech(word) == parts


@pytest.mark.parametrize(
    ("base", "past"),
    [
        ("Make", "Made"),
        ("drop", "dropped"),
        ("retry", "retried"),
        ("set", "set"),
        ("refactor", "refactored"),
        ("unpin", "unpinned"),
        ("re-enable", "re-enabled"),
        ("widgetd", "widgetd"),
    ],
)
def test_inflection_goes_both_ways(base, past):
    assert (inflect(base, "past"), inflect(past, "base")) == (past, base)


@pytest.mark.parametrize(
    "text",
    [
        "Support for plugins is gone",
        "Support for plugins",
        "Support bundles contain the logs",
        "Update requests return an error",
        "Upgrade check runs faster",
        "Updates to the index are atomic",
        "Changes in the index trigger a sync",
        "Use of the cache is optional",
        "Log lines now have a time",
        "Default timeout increased",
        "Deprecated flags are rejected",
        "Removing a node no longer hangs",
        "Converting an empty list failed",
        "Fix for slow exports",
        "Exports failed on retry",
        "Changes take effect at once",
        "Upgrade jobs crashed on retry",
        "Note that exports are slow",
        "Requests that time out are retried",
        "ADD is accepted in build files",
    ],
)
def test_a_subject_is_not_an_opening_verb(text):
    assert opening_verb(text) is None


@pytest.mark.parametrize(
    ("text", "prefix", "opening"),
    [
        ("cli: fix it", "cli", "fix"),
        ("`cli`: fix it", "`cli`", "fix"),
        ("- [BUGFIX] Remote write: fix it", "Remote write", "fix"),
        ("ACTION REQUIRED: cli: fix it", "cli", "fix"),
        ("Fixed a bug: it crashed", None, "Fixed"),
        ("Add flag: verbose", None, "Add"),
        ("https://example.com: it moved", None, None),
    ],
)
def test_prefix_and_opening(text, prefix, opening):
    note = Note(text)
    assert (note.prefix and note.prefix.text) == prefix
    assert opening is None or note.opening.text == opening


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        ("Widgetd is now built with Golang", True),
        ("upgrade zstd to 1.5", True),
        ("faster startup", True),
        ("Fixed the café example", True),
        ("修复 no 参数导致的启动失败", False),
        ("Исправлена ошибка в parser", False),
        ("Corrige un error en el servidor", False),
        ("Ajout option pour application mobile", False),
        ("Fehler beim Start behoben", False),
    ],
)
def test_language(text, is_english):
    assert Note(text).is_english is is_english
