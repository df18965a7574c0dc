"""Bodies on which a coverage-guided fuzzer broke a property of the block reader."""

import pytest

from bot.notes.reading import read_notes
from bot.review.verdict import review
from bot.settings.dialect import Dialect
from tests.cases import context_of


@pytest.mark.xfail(reason="A block that runs past its rendered fence is not followed by a new parse", strict=True)
def test_no_block_lies_inside_another():
    blocks = read_notes("```releasote\n```e\n```\n``releenote\n```", Dialect()).blocks
    edges = [edge for block in blocks for edge in block.span]
    assert edges == sorted(edges)


@pytest.mark.xfail(reason="NONE on two lines is read as a note, and fixed to one NONE", strict=True)
def test_fixing_a_doubled_none_keeps_the_status():
    verdict = review(context_of("```release-note\nNONE\nNONE\n```"))
    assert review(context_of(verdict.fixed_body)).status == verdict.status
