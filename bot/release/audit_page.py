"""The audit as one page, to read and to share."""

import base64
import hashlib
import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from rapidfuzz.distance import Indel

from bot.commands.sign_off import uses_sign_off
from bot.release.audit import Audit

_TOKEN = re.compile(r"\w+|\W")
_LONGEST_COMPARED = 20_000


def audit_page(audit: Audit, command: str) -> str:
    """Make one HTML page that needs no network. `command` opens the same changes for editing."""
    environment = Environment(
        loader=PackageLoader("bot.release", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["compared"] = compared
    style, script = (environment.get_template(name).render() for name in ("audit.css", "audit.js"))
    # Behind the escaping stands a policy under which nothing but this style and this script can load or run.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    is_unknown = audit.release.span.from_clone and uses_sign_off(audit.release.context.config)
    remarks = [*audit.release.remarks, *["Git does not know who signed off a note."] * is_unknown]
    page = environment.get_template("audit.html")
    return page.render(audit=audit, command=command, remarks=remarks, style=style, script=script, policy=policy) + "\n"


def compared(before: str, after: str) -> list[tuple[str, bool]]:
    """Cut the second text into pieces, each with whether the first lacks it."""
    if len(before) + len(after) > _LONGEST_COMPARED:
        return [(after, False)]
    new = _TOKEN.findall(after)
    steps = Indel.opcodes(_TOKEN.findall(before), new)
    return [("".join(new[step.dest_start : step.dest_end]), step.tag == "insert") for step in steps]


def _digest(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
