"""Links that open GitHub's editor on a pull request's own branch, which may be in a fork."""

from urllib.parse import quote, urlencode

from bot.model.pull import Pull

# GitHub refuses an address of about 8,000 characters, and one grows on its way through the sign-in page.
_LONGEST_ADDRESS = 4_000


def new_file_url(pull: Pull, path: str, text: str) -> str | None:
    """The editor on a new file, with its name and text filled in. None if there is no branch, or the text is long."""
    query = urlencode({"filename": path, "value": text}, quote_via=quote, errors="replace")
    url = f"{pull.head_url}/new/{quote(pull.head_ref)}?{query}"
    return url if _has_branch(pull) and len(url) <= _LONGEST_ADDRESS else None


def edit_file_url(pull: Pull, path: str, line: int | None = None) -> str | None:
    url = f"{pull.head_url}/edit/{quote(pull.head_ref)}/{quote(path, errors='replace')}"
    return url + (f"#L{line}" if line else "") if _has_branch(pull) else None


def linked(label: str, url: str | None) -> str:
    return f"[{label}]({url})" if url else label


def _has_branch(pull: Pull) -> bool:
    return bool(pull.head_url and pull.head_ref) and not pull.closed
