"""What every safe fix must keep, on notes put together from pieces that the rules act on."""

import re
from collections import Counter
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.catalog import all_rules, load_config
from bot.rules.context import Context
from bot.rules.definition import Problem, Rule
from bot.rules.engine import check_note, check_pull
from bot.settings.shipped import preset_names
from bot.text.prose import BLOCK, LINK

NAMES = ["--max-age", "--a=b", "max_age", "MAX_AGE", "spec.maxAge", "FastPath", "/etc/acme", "close()", "widgetd"]
NEGATIONS = ["not", "no", "never", "without", "don't", "cannot"]
PIECES = [
    *NAMES,
    *NEGATIONS,
    *[
        "add",
        "Adds",
        "fixed",
        "Support",
        "remove",
        "Use",
        "making",
        "the",
        "the",
        "a",
        "and",
        "to",
        "of",
        "is",
        "now",
        "we",
        "pods",
        "kubelet",
        "Kubelet",
        "freebsd",
    ],
    *[
        "teh",
        "recieve",
        "e.g.",
        "cli:",
        "fix:",
        "since",
        "1.30",
        "v1.2.3",
        "2.0.1",
        "42",
        "0.5",
        "<name>",
        "flag",
        "Also",
        "Added",
        "it.Also",
        "修复",
        "é",
    ],
    *[
        "`",
        "'",
        '"',
        "(",
        ")",
        "[",
        "]",
        ".",
        ",",
        ":",
        "-",
        "#",
        "*",
        "\\",
        ">",
        "<!--",
        "-->",
        "[BUGFIX]",
        "`teh`",
        "``a`b``",
        "https://example.com/teh_page",
    ],
    *["This PR", "feature gate", "kubectl get", "widgetctl cache", "action required", "[teh](https://example.com/a)"],
    "\n\n```\nteh max_age\n```\n\n",
]
notes = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from([" "] * 8 + ["", "", "\n"])), min_size=1, max_size=12
)
texts = notes.map(lambda pieces: "".join(piece + gap for piece, gap in pieces).strip())
HISTORIES = [History(), History([EarlierNote("CLI: Fixed `widgetd` and `widgetctl cache` on FreeBSD `v1.29`.")] * 30)]
config_of = cache(lambda preset: load_config(preset=preset))
contexts = st.builds(
    lambda preset, history: Context(Pull(), config_of(preset), history),
    st.sampled_from([*preset_names(), "kubernetes", "kubernetes"]),
    st.sampled_from(HISTORIES),
)


def untouchable(text):
    note = Note(text)
    spans = (text[slice(*it.span())] for it in re.finditer(f"{BLOCK}+|{LINK}+", note.prose))
    return [*(word.text for word in note.code), *(span.strip() for span in spans)]


def settled(text, context):
    hits, fixed = check_note(Note(text), context)
    assert not [hit.rule.name for hit in hits if "never settles" in hit.message]
    assert check_note(Note(fixed), context).fixed == fixed
    return fixed


def replacing(name, old, new):
    def check(note, context):
        if old in note.text:
            at = note.text.index(old)
            yield Problem(f"Write `{new}`.", fix=Edit(at, at + len(old), new))

    return Rule(name, Severity.WARNING, check, bad=old, good=new)


@pytest.mark.parametrize(
    "faulty",
    [
        [replacing("grows", "cache", "cache cache")],
        [replacing("changes-nothing", "cache", "cache")],
        [replacing("there", "cache", "store"), replacing("back", "store", "cache")],
    ],
)
def test_a_rule_that_never_settles_is_named_and_the_other_fixes_stay(faulty, monkeypatch):
    context, text = Context(Pull(), config_of("default")), "fix teh cache"
    rules = {**all_rules(), **{rule.name: rule for rule in faulty}}
    monkeypatch.setattr("bot.rules.engine.all_rules", lambda: rules)
    hits, fixed = check_note(Note(text), context)
    assert fixed == "Fixed the cache."
    [unfixed] = [hit for hit in hits if not hit.fix]
    assert f"The fix of `{faulty[0].name}` never settles" in unfixed.message
    with pytest.raises(AssertionError, match=faulty[0].name):
        settled(text, context)


@settings(max_examples=500)
@given(texts, contexts)
def test_fixes_settle_and_lose_nothing(text, context):
    fixed = settled(text, context)
    assume("<!--" not in text)  # Comments are removed whole.
    assert re.findall(r"\d+", fixed) == re.findall(r"\d+", text)
    assert all(fixed.count(name) >= text.count(name) for name in NAMES)
    negations = [Counter(re.findall(rf"\b(?:{'|'.join(NEGATIONS)})\b", it.lower())) for it in (text, fixed)]
    assert negations[0] == negations[1]
    assert all(part in fixed for part in untouchable(text))
    assert not Counter(it.text for it in Note(text).code) - Counter(it.text for it in Note(fixed).code)


@settings(max_examples=200)
@given(texts, st.sampled_from(["default", "kubernetes"]), st.sampled_from(["\n", "\r\n"]))
def test_the_block_still_parses_and_the_rest_is_untouched(text, preset, eol):
    before, after = "teh start\n\n````release-note\n".replace("\n", eol), "\n````\n\nteh end".replace("\n", eol)
    context = Context(Pull(before + text.replace("\n", eol) + after), config_of(preset))
    assume(context.reading.note and not context.reading.blocks[0].defect)
    fixed = check_pull(context).fixed
    assert fixed.source.text.startswith(before) and fixed.source.text.endswith(after)
    assert (fixed.status, [block.defect for block in fixed.blocks]) == (context.reading.status, [None])
