"""Bodies on which a coverage-guided fuzzer broke a property of the block reader."""

from bot.notes.reading import read_notes
from bot.review.verdict import review
from bot.settings.dialect import Dialect
from tests.cases import context_of


def test_no_block_lies_inside_another():
    blocks = read_notes("```releasote\n```e\n```\n``releenote\n```", Dialect()).blocks
    edges = [edge for block in blocks for edge in block.span]
    assert edges == sorted(edges)


def test_a_block_is_found_after_one_that_holds_code():
    body = "```release-note\nAdded a flag:\n```sh\nrun -x\n```\n```\n\n```release-note\nFixed a crash.\n```"
    assert [block.text for block in read_notes(body, Dialect()).blocks][1:] == ["Fixed a crash."]


def test_fixing_a_doubled_none_keeps_the_status():
    verdict = review(context_of("```release-note\nNONE\nNONE\n```"))
    assert review(context_of(verdict.fixed_body)).status == verdict.status == "none"
