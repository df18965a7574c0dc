"""Links that open GitHub's editor on a pull request's own branch, which may be in a fork."""

from urllib.parse import quote, urlencode

from bot.model.pull import Pull

# GitHub refuses an address of about 8,000 characters, and one grows on its way through the sign-in page.
_LONGEST_ADDRESS = 4_000


def new_file_link(label: str, pull: Pull, path: str, text: str) -> str:
    """Link to the editor on a new file, with its name and text filled in."""
    query = urlencode({"filename": path, "value": text}, quote_via=quote, errors="replace")
    return _editor_link(label, pull, "new", f"?{query}")


def edit_file_link(label: str, pull: Pull, path: str, line: int | None = None) -> str:
    return _editor_link(label, pull, "edit", f"/{quote(path, errors='replace')}{f'#L{line}' if line else ''}")


def _editor_link(label: str, pull: Pull, page: str, rest: str) -> str:
    """Make the link, or return its label alone if there is no branch to edit, or the address is too long."""
    url = f"{pull.head_url}/{page}/{quote(pull.head_ref)}{rest}"
    works = pull.head_url and pull.head_ref and not pull.closed and len(url) <= _LONGEST_ADDRESS
    return f"[{label}]({url})" if works else label
