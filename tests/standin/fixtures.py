import pytest

from tests.standin import GitHub


@pytest.fixture
def github():
    """A fresh stand-in. A request that GitHub's OpenAPI description forbids fails the test."""
    with GitHub() as standin:
        yield standin
