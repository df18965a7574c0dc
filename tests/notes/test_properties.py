"""Any jumble of Markdown is read without a crash, and an edit touches nothing but the block."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.request import parse_commands
from bot.model.errors import UserError
from bot.notes.reading import read_notes
from bot.notes.writing import Wording, with_notes
from bot.review.verdict import review
from bot.settings.dialect import Dialect
from tests.cases import ROUGH, context_of

PIECES = [
    *(
        "```",
        "````",
        "~~~",
        "``",
        "`",
        "```release-note",
        "~~~release-note",
        "```relase-note",
        "```docs",
        "release-note",
    ),
    *("\n", "\n", "\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "\u200b", "\ufeff", "\0", "\x0c", "\u2028", "\xa0"),
    *("<!--", "-->", "<details>", "</details>", "<pre>", "> ", "- ", "1. ", "# ", "**Release note**:", "Notes:"),
    *("NONE", "TBD", "fix a crash", "Added a flag.", "é🙂", "[a](b)", "/release-note fix", "/release-note-edit"),
]
jumbles = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
dialects = st.sampled_from([Dialect(), Dialect(note_per_line=True), Dialect(form="line", markers=("Notes",))])
paragraphs = st.lists(
    st.sampled_from(
        ["Text  ", "# Title", "é🙂\t", "<!-- ```release-note -->", "```go\nx\n```", "> ```release-note\n> x\n> ```"]
    ),
    max_size=4,
)
line_ends = st.sampled_from(["\n", "\r\n"])
notes = st.sampled_from(["Added a flag.", "One.\n\n  Two.", "Added:\n\n```yaml\na: 1\n```", "Added `` ` ``.", "NONE"])


@settings(max_examples=400)
@given(jumbles, dialects)
def test_blocks_lie_in_order_inside_the_body(body, dialect):
    reading = read_notes(body, dialect)
    edges = [edge for it in reading.blocks for edge in (it.span.start, *it.passage.span, it.span.end)]
    assert [0, *edges, len(body)] == sorted([0, *edges, len(body)])
    for entry in reading.entries:
        assert entry.text.split() == entry.passage.span.of(body).split()


@settings(max_examples=400)
@given(jumbles)
def test_fixing_keeps_the_status_and_findings_point_into_the_body(body):
    context = context_of(body)
    verdict = review(context)
    assert review(context_of(verdict.fixed_body)).status == verdict.status
    for finding in verdict.findings:
        assert finding.column <= len(context.reading.source.lines[finding.line - 1]) + 1


@settings(max_examples=400)
@given(jumbles, notes)
def test_a_written_note_reads_back_and_the_text_around_the_blocks_stays(body, note):
    reading = read_notes(body, Dialect())
    try:
        written = with_notes(reading, [Wording(note)])
    except UserError:
        assert any(it.defect for it in reading.blocks), "only a broken block may stand in the way"
        return
    assert note.split() == [word for it in read_notes(written, Dialect()).blocks for word in it.content.split()]
    if reading.blocks:
        assert written.startswith(body[: reading.blocks[0].span.start])
        assert written.endswith(body[reading.blocks[-1].span.end :])
    else:
        assert body.removeprefix("\ufeff") in written


@given(paragraphs, paragraphs, line_ends, line_ends, notes, st.sampled_from(["", "NONE", ROUGH]))
def test_an_edit_changes_no_byte_outside_the_block(above, below, eol, other_eol, note, old):
    before = "".join(it.replace("\n", eol) + eol * 2 for it in above)
    after = "".join(other_eol * 2 + it for it in below)
    body = f"{before}```release-note{eol}{old}{eol}```{after}"
    for edited in (with_notes(read_notes(body, Dialect()), [Wording(note)]), review(context_of(body)).fixed_body):
        [found] = read_notes(edited, Dialect()).blocks
        assert (edited[: found.span.start], edited[found.span.end :]) == (before, after)


@settings(max_examples=300)
@given(jumbles)
def test_no_command_comes_out_of_a_quote_or_a_fence(comment):
    lines = comment.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    assert len(parse_commands(comment)) <= sum("/release-note" in line for line in lines)
    assert parse_commands("\n".join(f"> {line}" for line in lines)) == ()
    assert parse_commands(f"{'`' * 200}\n{comment}\n{'`' * 200}") == ()
