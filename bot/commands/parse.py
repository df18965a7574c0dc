"""Finding commands in a comment."""

import re

from bot.commands.request import Invocation
from bot.model.limits import BODY_BYTES
from bot.text.markdown import Source

MOST_COMMANDS = 20

_COMMAND = re.compile(r" {0,3}(/release-notes?(?:-[a-z][a-z-]{0,30})?)(?=[.!,]?(?:\s|$)|```)", re.IGNORECASE)
_SUBCOMMAND = re.compile(r"[ \t]+(\S{1,40})")


def parse_commands(comment: str) -> tuple[Invocation, ...]:
    if "/release-note" not in comment.lower() or len(comment) > BODY_BYTES:
        return ()
    source = Source(comment)
    found = [(line, match) for line in source.spoken_lines() if (match := _COMMAND.match(source.lines[line]))]
    ends = [source.starts[line] for line, _ in found[1:]] + [len(comment)]
    invocations = []
    for (line, match), end in zip(found, ends, strict=False):
        name, at = match[1].lower(), match.end()
        if name in ("/release-note", "/release-notes") and (word := _SUBCOMMAND.match(source.lines[line], at)):
            name, at = f"{name} {word[1].lower().rstrip('.!,')}", word.end()
        invocations.append(Invocation(name, source.lines[line][at:].strip(), comment[source.starts[line] + at : end]))
    return tuple(invocations)
