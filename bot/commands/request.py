"""Finds the commands in a comment, and defines the types that carry them.

An `Invocation` is one command as it was typed. A `CommandRequest` is all those of one comment or click, with who sent
them. A `CommandRun` collects their results.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from bot.model.ledger import Record, ShownDraft
from bot.model.limits import BODY_BYTES
from bot.model.verdict import Finding
from bot.notes.writing import Wording
from bot.rules.context import Context
from bot.text.markdown import Source

MOST_COMMANDS = 20

STEM = re.compile(r"/rel(?:ease)?[-_ ]?notes?", re.IGNORECASE)
"""How every command starts, and the near misses that get an answer."""
_COMMAND = re.compile(
    rf"""
    [ ]{{0,3}}
    ({STEM.pattern}) ([-_][a-z][a-z_-]{{0,30}})?  # "/release-note", or a name such as "/release-note-none"
    (?: : | (?= [.!,]?(?:\s|$) | ``` ) )          # The name ends here, or a fence follows at once.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SUBCOMMAND = re.compile(r"[ \t]*(?!```)(\S{1,40})")


class Access(IntEnum):
    """What the sender may do on this pull request."""

    UNKNOWN = 0
    """The lookup failed, which admits no one."""
    OUTSIDER = 1
    EDITOR = 2
    """The author, or someone whom the config admits."""
    WRITER = 3


@dataclass(frozen=True, slots=True)
class Invocation:
    """One command, as it was typed."""

    name: str
    """As typed, in lower case: "/release-note fix", "/release-note-none"."""
    argument: str = ""
    rest: str = ""
    """The text from the end of its name to the next command."""
    word: str = ""
    """The word after `/release-note`, as typed. It names the command, unless it starts a sentence."""

    @property
    def words(self) -> list[str]:
        """The words on its line, in lower case, without marks and "please"."""
        bare = (word.strip("`.!") for word in self.argument.lower().replace(",", " ").split())
        return [word for word in bare if word not in ("", "please")]


@dataclass(frozen=True, slots=True)
class CommandRequest:
    """The commands of one comment or click, with all that was read in order to run them."""

    key: str
    sender: str
    by_author: bool
    access: Access
    invocations: tuple[Invocation, ...]
    seen_note: str
    """The digest of the note when the request was made."""
    seen_draft: ShownDraft | None = None
    proposal: ShownDraft | None = None
    """What `draft` shows. This and the next are made beforehand, since a model may be asked."""
    rewording: ShownDraft | None = None


@dataclass
class CommandRun:
    """The results of a request so far. Each command sees what the earlier ones left."""

    request: CommandRequest
    context: Context
    record: Record
    answers: list[str] = field(default_factory=list)
    """Markdown for the reply, from commands whose result is an answer."""
    refusals: list[str] = field(default_factory=list)
    succeeded: bool = False
    """Something has changed."""
    rerun: bool = False
    needless: list[str] = field(default_factory=list)
    """Why commands that were allowed had nothing to do."""
    steps: list[str] = field(default_factory=list)
    """What to do instead of the refused commands. With none, the review's own next step is given."""
    unwritten: Wording | None = None
    """A note that belongs in a file, which no command can write."""
    untaken: Finding | None = None
    """Likewise, a finding whose wording was asked for."""


class Refusal(Exception):
    """A command cannot be run. The message says why, as plain text with code spans. `step` is Markdown."""

    def __init__(self, message: str, step: str = "") -> None:
        super().__init__(message)
        self.step = step


class NothingToDo(Refusal):
    """All is already as the command asks."""


def parse_commands(comment: str) -> tuple[Invocation, ...]:
    """Find the commands that start a line of the comment, outside code and quotes."""
    if len(comment) > BODY_BYTES or not STEM.search(comment):
        return ()
    source = Source(comment)
    lines = [line for line in source.spoken_lines() if _COMMAND.match(source.lines[line])]
    starts = [source.starts[line] for line in lines]
    texts = [comment[start:end] for start, end in pairwise([*starts, len(comment)])]
    return tuple(_invocation(source.lines[line], text) for line, text in zip(lines, texts, strict=True))


def _invocation(line: str, text: str) -> Invocation:
    """Read the command on this line. `text` runs from the start of the line to the next command."""
    match = _COMMAND.match(line)
    assert match
    name, word, name_end = match[1] + (match[2] or ""), "", match.end()
    subcommand = _SUBCOMMAND.match(line, name_end)
    if subcommand and not match[2]:
        word, name_end = subcommand[1], subcommand.end()
        name += " " + word.rstrip(".!,:")
    return Invocation(name.lower(), line[name_end:].strip(), text[name_end:], word)
