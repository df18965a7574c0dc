import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.model.ledger import Ignored, NoteEdit, Record, ShownDraft
from bot.model.verdict import Draft
from bot.review import marks
from bot.review.case import Case
from bot.review.messages import check_for, comment_text
from bot.review.verdict import review
from bot.text.escape import fenced, sentence
from tests.cases import ROUGH, block, context_of

PIECES = [
    "@user",
    "/lgtm",
    "\n/approve",
    "\n",
    "\r",
    " ",
    "`",
    "``",
    "```",
    "~~~",
    "\\",
    "a",
    "<b>",
    "[x](y)",
    "</details>",
]
hostile = st.lists(st.sampled_from([*PIECES, marks.REVIEW, "&#64;user"]), min_size=1, max_size=12).map("".join)


def case_of(body, **pull):
    context = context_of(body, **pull)
    verdict = review(context)
    return Case(context, verdict, Record(shown=verdict.draft and ShownDraft(verdict.draft)))


def assert_inert(markdown):
    html = MarkdownIt().render(markdown)
    outside_code = re.sub(r"(?s)<code.*?</code>", "", html)
    assert not re.search(r"@\w|<b>|<a |</details>", outside_code)
    assert not re.search(r"(?m)^\s*/", markdown)
    assert marks.REVIEW not in markdown


@given(hostile)
def test_echoed_text_stays_text(text):
    assert_inert(sentence(text))
    assert_inert(sentence(f"Use `{text}` here, not {text}."))
    assert_inert(fenced(text))
    [fence] = [token for token in MarkdownIt().parse(fenced(text)) if token.content]
    assert fence.content.replace("\u200b", "").split() == text.split()


def test_the_record_survives_a_draft_that_would_close_its_comment():
    record = Record("n", ShownDraft(Draft("a --> b")), (Ignored("r", "u", True),), (NoteEdit("k", "u", "m", "n"),))
    assert marks.of_record(record).count("-->") == 1
    assert marks.read_record(marks.of_record(record) + "\n\ntext") == record
    assert marks.read_record("text " + marks.of_record(record)) is None


def test_a_huge_note_fits_githubs_limits_with_its_fences_closed():
    case = case_of("\n".join(block("add " + "🙂" * 9_000) for _ in range(6)))
    for text in (comment_text(case), check_for(case).summary):
        assert len(text.encode()) <= 65_535
        assert text.endswith("prints all of it.")
        assert MarkdownIt().parse(text)[-1].type == "paragraph_close"


def test_only_what_can_work_is_offered():
    def buttons(case):
        return [button.identifier for button in check_for(case).buttons]

    assert buttons(case_of(block(ROUGH))) == ["fix"]
    assert buttons(case_of("", title=ROUGH)) == ["apply", "none"]
    deprecation = case_of("", config="preset: kubernetes", title=ROUGH, labels=("kind/deprecation",))
    assert buttons(deprecation) == ["apply"]
    assert "/release-note-none" not in comment_text(deprecation)
    by_bot = case_of(block(ROUGH), config="dependency_bots: {count_as_none: false}", author="renovate[bot]")
    assert buttons(by_bot) == []
    assert "/release-note fix" not in comment_text(by_bot)


def test_those_who_changed_the_note_are_named_in_order():
    case = case_of(block(ROUGH))
    edits = tuple(NoteEdit(str(at), name, str(at), str(at + 1)) for at, name in enumerate(["a", "b", "b", "a"]))
    summary = check_for(replace(case, record=Record("4", changes=edits))).summary
    assert "changed by `a`, then `b`, then `a`." in summary
