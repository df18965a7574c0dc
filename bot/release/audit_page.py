"""An audit as one HTML page that needs no network."""

import base64
import hashlib
import re
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from rapidfuzz.distance import Indel

from bot.release.audit import Audit

Pieces = list[tuple[str, bool]]
"""A text in pieces, each with whether the other side lacks it."""

_TOKEN = re.compile(r"\w+|\W")
_LONGEST_COMPARED = 20_000


def audit_page(audit: Audit) -> str:
    style, script = _asset("audit.css"), _asset("audit.js")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    # Behind the escaping stands a policy under which nothing but this style and this script can load or run.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    template = environment.from_string(_asset("audit.html"))
    return template.render(audit=audit, compared=compared, style=style, script=script, policy=policy) + "\n"


def compared(before: str, after: str) -> tuple[Pieces, Pieces]:
    if before == after or len(before) + len(after) > _LONGEST_COMPARED:
        return [(before, False)], [(after, False)]
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    steps = Indel.opcodes(old, new)
    left = [("".join(old[step.src_start : step.src_end]), step.tag != "equal") for step in steps]
    right = [("".join(new[step.dest_start : step.dest_end]), step.tag != "equal") for step in steps]
    return [piece for piece in left if piece[0]], [piece for piece in right if piece[0]]


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


def _digest(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
