"""Which errors are worth another try, and when."""

import random
import time

from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.github.errors import NotFound, RateLimited, Unauthorized, Unavailable
from bot.jobs.encoding import UnknownWork
from bot.model.errors import UserError
from bot.service.apply import StaleRead

_OLDEST_SECONDS = 86_400
_FEW_ATTEMPTS = 3
_LONGEST_BACKOFF_SECONDS = 300


def is_passing(error: Exception) -> bool:
    """Whether the trouble lies outside this job, and should end by itself or by the operator's hand."""
    outside = (Unavailable, RateLimited, Unauthorized, TimeoutError, OperationalError, PoolTimeout)
    return isinstance(error, (*outside, StaleRead, UnknownWork))


def is_bug(error: Exception) -> bool:
    return not isinstance(error, UserError) and not is_passing(error)


def is_too_old(created_at: float) -> bool:
    """Past this age an error ends a job, whatever its cause."""
    return time.time() - created_at > _OLDEST_SECONDS


def retry_delay(error: Exception, attempts: int, most_attempts: int) -> float | None:
    """Seconds until the next try after this many failed ones, or None to give up."""
    if isinstance(error, RateLimited):
        return spread(error.retry_after)
    if is_passing(error):
        allowed = most_attempts
    elif isinstance(error, NotFound) or is_bug(error):
        # What was made a moment ago can be absent from a replica, and a bug may depend on timing.
        allowed = min(most_attempts, _FEW_ATTEMPTS)
    else:
        allowed = 1
    return backoff(attempts) if attempts < allowed else None


def backoff(attempts: int) -> float:
    return spread(min(_LONGEST_BACKOFF_SECONDS, 2.0 ** min(attempts - 2, 20)))


def spread(seconds: float) -> float:
    """A little later, so that jobs which were stopped together do not come back together."""
    return seconds + random.uniform(0, min(seconds / 4, 30))
