"""The audit as one page, to read and to share."""

import base64
import hashlib
import re
from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined
from rapidfuzz.distance import Indel

from bot.commands.sign_off import uses_sign_off
from bot.release.audit import Audit
from bot.release.prepared import PreparedRelease

_TOKEN = re.compile(r"\w+|\W")
_LONGEST_COMPARED = 20_000


def audit_page(audit: Audit, command: str) -> str:
    """Make one HTML page that needs no network. `command` opens the same changes for editing."""
    loader = PackageLoader("bot.release", "page")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals["compared"] = compared
    base, own, script = (loader.get_source(environment, name)[0] for name in ("page.css", "audit.css", "audit.js"))
    # Behind the escaping stands a policy under which nothing but this style and this script can load or run.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(base + own)}; script-src {_digest(script)}"
    # The file that the page of 0.2.0 saved had the given maps too, and the work in the browser went on top of them.
    given = {
        key: {"note": overrides[-1].model_dump(exclude_none=True), "otherKeys": overrides[-1].other_keys}
        for key, overrides in audit.release.maps.items()
        if isinstance(key, int)
    }
    shown = {"audit": audit, "command": command, "given": given, "remarks": [*_remarks(audit.release)]}
    return environment.get_template("audit.html").render(shown, style=base + own, script=script, policy=policy) + "\n"


def _remarks(release: PreparedRelease) -> Iterator[str]:
    yield from release.remarks
    if release.span.from_clone and uses_sign_off(release.context.config):
        yield "Git does not know who signed off a note."


def compared(before: str, after: str) -> list[tuple[str, bool]]:
    """Cut the second text into pieces, each with whether the first lacks it."""
    if len(before) + len(after) > _LONGEST_COMPARED:
        return [(after, False)]
    new = _TOKEN.findall(after)
    steps = Indel.opcodes(_TOKEN.findall(before), new)
    return [("".join(new[step.dest_start : step.dest_end]), step.tag == "insert") for step in steps]


def _digest(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
