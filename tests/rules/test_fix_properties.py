"""What every safe fix must keep, on notes put together from pieces that the rules act on."""

import re
from collections import Counter
from functools import cache

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.rules.catalog import load_config
from bot.rules.context import Context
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


@settings(max_examples=500)
@given(texts, contexts)
def test_fixes_settle_and_lose_nothing(text, context):
    fixed = check_note(Note(text), context)[1]
    assert check_note(Note(fixed), context)[1] == fixed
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
