import asyncio
from dataclasses import replace

import pytest

from bot.drafting.propose import propose
from bot.habits.past import Past
from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.past import PastChange
from bot.service.drafts import new_model_draft, requested_rewording
from tests.cases import block, context_of
from tests.diffs import changed, go_flag, touched

OPTED_IN = "drafting: {model: true}\n"
BODY = "Uploads give up after 25 tries. See https://example.com/retries.\n<!-- https://example.com/template -->"
GOOD = "Added the `--max-retries` flag, a retry limit for failed uploads."
EARLIER = EarlierNote("Added a retry delay for downloads with `--pause`.", 1)


def context(body=BODY, config=OPTED_IN, **pull):
    pull = {"title": "Add retry limit", "files": (go_flag("+", "max-retries"),), **pull}
    return replace(context_of(body, config, **pull), history=History([EARLIER]))


def drafted(model, answer, case=None):
    model.answer, case = answer, case or context()
    shown = asyncio.run(new_model_draft(model.endpoint(), case, None))
    return shown.draft if shown else propose(case)


@pytest.mark.parametrize(
    "answer",
    [
        GOOD,
        f'"{GOOD}"\n',
        f"**Release note:** {GOOD}",
        f"<think>Hm, 7 tries?</think>\n{block(GOOD)}",
        "add the --max-retries flag, a retry limit for failed uploads",
    ],
)
def test_a_grounded_answer_is_unwrapped_fixed_and_marked(model, answer):
    draft = drafted(model, answer)
    assert (draft.text, draft.by_model) == (GOOD, True)


def test_the_pull_requests_own_numbers_and_links_may_be_used(model):
    answer = "Added a retry limit of 25 for uploads. See [the guide](https://example.com/retries)."
    assert drafted(model, answer).text == answer


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("Added the `--max-retry` flag as a retry limit.", "lacks"),
        ("Added a retry limit, set by --pause.", "lacks"),
        ("Added a retry limit, set by retryLimit.", "lacks"),
        ("Added a retry limit on Windows.", "lacks"),
        ("Added a retry limit of 2 for uploads.", "lacks"),
        ("Added a retry limit of 9 for uploads.", "lacks"),
        ("Added a retry limit of ten for uploads.", "lacks"),
        ("Added a retry limit. See https://example.com/retr.", "lacks"),
        ("Added a retry limit. See example.org for more.", "lacks"),
        ("Added a [retry limit](https://example.com/template).", "lacks"),
        ("ACTION REQUIRED: Added a retry limit. Set it before upgrading.", ""),
        ("Added a retry limit, thanks to @uploads.", "plain text"),
        ("Added a retry limit.\n/approve", "plain text"),
        ("Added a retry limit. <img src=x>", "plain text"),
        ("Here is the note on the retry limit.", "about the task"),
        ("I cannot help with adding a retry limit.", "about the task"),
        ("Which retry limit do you mean?", "about the task"),
        ("Removed the retry limit.", "opposite"),
        ("Fixed a crash when the cache is empty.", "not about this change"),
        ("Added a retry limit for the", "cut-off"),
        ("NONE", "not a note"),
        ("", "not a note"),
        ("Added a retry limit. " * 100, "too long"),
    ],
)
def test_any_other_answer_leaves_the_built_in_draft(model, caplog, answer, why):
    assert drafted(model, answer) == propose(context())
    assert "is not used" in caplog.text and why in caplog.text


PAIRS = [
    PastChange(f"{area}: add cache {n}", (f"{area}/a.go",), f"{area}: add a cache for Quillet, size {n}", n * len(area))
    for n in range(1, 21)
    for area in ("net", "disk")
]


def in_a_project(title="net: add retry limit"):
    notes = [EarlierNote(it.note, it.number, "v1") for it in PAIRS]
    notes += [EarlierNote(f"net: add `pool_size` and `--pause` to the {it}", None, "v1") for it in ("client", "server")]
    notes.append(EarlierNote("net: add `idle_time` to the client", None, "v1"))
    return replace(context(title=title), history=History(notes), past=Past(lambda: PAIRS))


@pytest.mark.parametrize(
    ("words", "is_shown"),
    [
        ("in the SDK", True),
        ("in Quillet's client", True),
        ("in the Quillet-based client", True),
        ("next to `pool_size`", True),
        ("of 25x, as `--max-retries=25` sets", True),
        ("that the release notes promised", True),
        ("of 25+ tries—such as many, e.g. when tries < 25", True),
        ("with unbounded delays", True),
        ("next to `idle_time`", False),
        ("next to `--pause`", False),
        ("of 20 tries", False),
        ("of 5s", False),
        ("that is twice as high", False),
        ("with `--max-retries=7`", False),
        ("in the Zorbix-based client", False),
        ("with libzorbix", False),
        ("in `Uploads.zorbix()`", False),
    ],
)
def test_names_may_be_the_projects_but_flags_and_numbers_may_not(model, words, is_shown):
    assert drafted(model, f"Added a retry limit for uploads {words}.", in_a_project()).by_model is is_shown


@pytest.mark.parametrize("opening", ["Added", "uploads: add", "feat: add"])
def test_the_answer_is_put_in_the_house_form(model, opening):
    draft = drafted(model, f"{opening} a retry limit for uploads.", in_a_project())
    assert (draft.text, draft.by_model) == ("net: add a retry limit for uploads", True)


def test_the_model_is_shown_the_house_form_and_past_titles_with_their_notes(model):
    drafted(model, GOOD, in_a_project())
    task, title, note, *_ = (message["content"] for message in model.requests[0]["json"]["messages"])
    assert all(it in task for it in ("about 8 words", "imperative", "lower case", "no full stop", 'Begin with "net:"'))
    assert any(f"{it.title}\n" in title and it.note == note for it in PAIRS)


def test_a_refused_answer_is_asked_for_once_more_with_the_reason(model):
    model.first_answers = ["Added a retry limit, set by `--patience`."]
    assert drafted(model, GOOD).text == GOOD
    again = model.requests[1]["json"]["messages"][-1]["content"]
    assert "Leave out --patience" in again and "Add retry limit" in again
    assert not drafted(model, "NONE").by_model
    assert len(model.requests) == 4


def test_an_error_leaves_the_built_in_draft(model):
    model.reply = (500, {}, b"")
    assert drafted(model, GOOD) == propose(context())


def test_the_model_cannot_drop_action_required(model):
    assert not drafted(model, "Removed the `--tries` flag.", context(title="", files=(go_flag("-", "tries"),))).by_model


@pytest.mark.parametrize(
    "case",
    [context(config=""), context(files=touched("docs/a.md")), context("", title="wip", files=())],
    ids=["not opted in", "needs no note", "nothing to read"],
)
def test_the_model_is_not_asked(model, case):
    assert drafted(model, GOOD, case) == propose(case)
    assert not model.requests


def test_the_type_stays_the_built_in_one(model):
    draft = drafted(model, f"[BUGFIX] {GOOD}", context(config=OPTED_IN + "preset: prometheus"))
    assert draft.text == "[FEATURE] Add the `--max-retries` flag, a retry limit for failed uploads."


def test_the_prompt_has_facts_diff_and_examples_within_a_bound(model):
    filler = [changed(f"pkg/file{n}.go", "+\tx := 1\n" * 500) for n in range(100)]
    drafted(model, GOOD, context("Uploads can loop. " * 5_000, files=(go_flag("+", "max-retries"), *filler)))
    assert all(part in model.prompt for part in ("adds the `--max-retries` flag", "fs.IntVar", EARLIER.text))
    assert len(model.prompt) < 16_000


@pytest.mark.parametrize(
    ("answer", "is_used"),
    [
        ("Added `--max-retries`, which limits uploads to 25 tries.", True),
        ("Added a limit on tries for uploads.", False),
    ],
)
def test_a_rewording_keeps_every_name_and_number(model, answer, is_used):
    model.answer = answer
    case = context(block("uploads get 25 tries, `--max-retries`"))
    draft = asyncio.run(requested_rewording(model.endpoint(), case, None)).draft
    assert (draft.text == answer, draft.by_model) == (is_used, is_used)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (block("Added a limit.") + "\n" + block("Added a delay."), "a single note"),
        (block("Added a limit. " * 80), "at most 1,000 characters"),
        (block("Added a limit."), "no usable answer"),
    ],
)
def test_a_rewording_that_fails_says_why(model, body, why):
    model.answer = "NONE"
    shown = asyncio.run(requested_rewording(model.endpoint(), context(body), None))
    assert why in shown.draft.reason
