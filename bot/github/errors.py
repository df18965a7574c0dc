"""What GitHub's refusals mean, sorted by what the caller can do about them."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from bot.model.errors import UserError

SECONDARY_LIMIT_SECONDS = 60.0
_LONGEST_WAIT_SECONDS = 3_700.0
_LIMIT_WORDS = ("rate limit", "abuse detection", "submitted too quickly")


class GitHubError(UserError):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status, or 0 when there was no answer."""


class NotFound(GitHubError):
    """It does not exist, or these credentials may not see it."""


class Unauthorized(GitHubError):
    """The token or the App's key is wrong."""


class ClockSkewed(Unauthorized):
    """GitHub refuses the times in the App's token, which come from this machine's clock."""


class Forbidden(GitHubError):
    """Final: no permission, or the App is suspended or removed, the repository archived, the thread locked."""


class Rejected(GitHubError):
    """The request itself is invalid, so sending it again cannot help."""


class EditRejected(Rejected):
    """GitHub will not take the new description."""


class Unavailable(GitHubError):
    """A server error, a network failure or an odd reply. A write may have taken effect all the same."""


class TooLarge(GitHubError):
    """The reply is longer than the caller's limit."""


class RateLimited(GitHubError):
    def __init__(self, message: str, status: int = 0, *, retry_after: float = SECONDARY_LIMIT_SECONDS) -> None:
        super().__init__(message, status)
        self.retry_after = retry_after
        """Seconds to wait."""


def refusal(request: str, status: int, headers: Mapping[str, str], body: bytes) -> GitHubError:
    """Make the error for a reply that is no success. `request` reads like "GET /app"."""
    reason = _reason(body)
    said = f"GitHub answered {status} to {request}" + (f": {reason}." if reason else ".")
    if _is_limit(status, headers, reason):
        wait = _wait(headers)
        return RateLimited(f"GitHub's rate limit is used up. Try again in {wait:.0f} s.", status, retry_after=wait)
    match status:
        case 401 if "('iat')" in reason or "('exp')" in reason:
            return ClockSkewed(f"GitHub refuses the App, as this machine's clock is {_skew(headers)}. Set it.", status)
        case 401:
            return Unauthorized(f"{said} Check the token or the App's id and key.", status)
        case 403 | 451:
            return Forbidden(said, status)
        case 404 | 410:
            return NotFound(f"{said} Check the name, and that the token has access.", status)
        case 400 | 405 | 409 | 413 | 415 | 422:
            return Rejected(said, status)
    return Unavailable(said, status)


def _skew(headers: Mapping[str, str]) -> str:
    try:
        ahead = time.time() - parsedate_to_datetime(headers["date"]).timestamp()
    except (KeyError, ValueError):
        return "wrong"
    return f"{abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} GitHub's"


def _is_limit(status: int, headers: Mapping[str, str], reason: str) -> bool:
    if status == 403 and ("retry-after" in headers or headers.get("x-ratelimit-remaining") == "0"):
        return True
    return status == 429 or (status in (403, 422) and any(words in reason.lower() for words in _LIMIT_WORDS))


def _wait(headers: Mapping[str, str]) -> float:
    """Work out how many seconds GitHub asks to wait."""
    seconds = SECONDARY_LIMIT_SECONDS
    with suppress(KeyError, ValueError):
        if "retry-after" in headers:
            seconds = float(headers["retry-after"])
        elif headers["x-ratelimit-remaining"] == "0":
            seconds = int(headers["x-ratelimit-reset"]) - time.time()
    return min(_LONGEST_WAIT_SECONDS, max(1.0, seconds))


def _reason(body: bytes) -> str:
    """Return GitHub's own words, on one line."""
    try:
        reply = json.loads(body)
        details = [reply["message"], *map(_detail, reply.get("errors") or ())]
        return " ".join("; ".join(filter(None, details)).split())[:300].rstrip(".")
    except (ValueError, LookupError, TypeError):
        return ""


def _detail(error: object) -> str:
    if isinstance(error, dict):
        return str(error.get("message") or f"{error.get('field', '')} {error.get('code', '')}")
    return str(error)
