import pytest

from bot.github import errors
from bot.jobs.runner import retry_delay
from bot.service.apply import StaleRead


@pytest.mark.parametrize(
    ("error", "tries"),
    [
        (errors.Unavailable(""), 12),
        (errors.Unauthorized(""), 12),
        (TimeoutError(), 12),
        (StaleRead(), 12),
        (errors.NotFound(""), 3),
        (KeyError(), 3),
        (errors.Forbidden(""), 1),
        (errors.Rejected(""), 1),
    ],
)
def test_how_often_a_job_is_tried(error, tries):
    assert next(attempt for attempt in range(1, 99) if retry_delay(error, attempt, 12) is None) == tries


def test_waits_grow_to_a_ceiling():
    delays = [retry_delay(errors.Unavailable(""), attempt, 10_000) for attempt in (*range(1, 12), 9_999)]
    assert delays[:11] == sorted(delays[:11])
    assert delays[0] < 1
    assert 300 <= delays[-1] <= 330


def test_a_rate_limit_is_waited_out_however_often():
    assert 40 <= retry_delay(errors.RateLimited("", retry_after=40), 500, 12) <= 50
