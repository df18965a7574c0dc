"""The CPU time to read or refuse a changelog of 20 MB.

Nested bullets are tried past the limits and just inside them, where a fenced block makes up the rest of the size.
"""

import time

from bot.changelog.document import MOST_NESTED_BULLETS, MOST_NOTES
from bot.history.changelogs import read_changelog
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from tests.history.hostile import CHANGELOGS, filled


def entries(count, length, indent=""):
    """Entries of about this length, each with a number of its own."""
    words = "Fixed the clock of the server. " * 100
    return [f"{indent}- {words[: length - 17]} (#{number}, @ada)\n" for number in range(1, count + 1)]


def nested(count):
    lines = entries(count, 3_000_000 // count, "  ")
    text = "".join(line if at % 4 else f"- Clocks:\n{line}" for at, line in enumerate(lines))
    return text + filled(("\n", f"```\n{'x' * 1_000}\n```\n"), CHANGELOG_BYTES - len(text))


def run():
    texts = {
        "Nothing but nested bullets": filled(CHANGELOGS["nested bullets"], CHANGELOG_BYTES),
        "The most nested bullets that are read": nested(MOST_NESTED_BULLETS),
        "A tenth as many, ten times as long": nested(MOST_NESTED_BULLETS // 10),
        "The most plain entries that are read": "".join(entries(MOST_NOTES, CHANGELOG_BYTES // MOST_NOTES - 2)),
    }
    for what, text in texts.items():
        started = time.process_time()
        try:
            outcome = f"{len(read_changelog(text)):,} notes read"
        except UserError:
            outcome = "refused"
        yield f"{what} ({len(text) / 2**20:.0f} MB)", f"{outcome} in {time.process_time() - started:.1f} s"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
