"""Hostile shapes give a result or a clear refusal. The benchmark of the same name times them at the limits."""

import pytest

from bot.settings.parse import ConfigError
from tests.hostile import BODIES, CONFIGS, filled, load_and_use, read_as_comment, review_as_body

SIZE = 24_000


@pytest.mark.parametrize("size", [2_000, pytest.param(SIZE, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", BODIES)
def test_bodies_and_comments(name, size):
    text = filled(BODIES[name], size)
    assert 0 < len(review_as_body(text).summary.encode()) <= 65_535
    progress = read_as_comment(text)
    assert bool(progress.succeeded or progress.refusals) == bool(progress.request.invocations)


@pytest.mark.parametrize("name", sorted(CONFIGS.keys() - {"blank lines"}))
def test_configs(name):
    with pytest.raises(ConfigError) as caught:
        load_and_use(filled(CONFIGS[name], SIZE))
    assert len(str(caught.value)) < 300
