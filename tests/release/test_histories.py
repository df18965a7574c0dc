import pytest

from tests.release.histories import History


@pytest.mark.parametrize("seed", [*range(40), 1814])  # 1814 reverts a merge whose own revert was undone.
def test_a_generated_history_gives_the_release_that_its_model_knows(seed, github, tmp_path):
    assert list(History(seed).faults(tmp_path, github)) == []
