"""Finds the commands in a comment, and defines the types that carry them.

An `Invocation` is one command as it was typed. A `CommandRequest` is all those of one comment or click, with who sent
them. A `CommandRun` collects their results.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from bot.model.ledger import Record, ShownDraft
from bot.model.limits import BODY_BYTES
from bot.model.pull import Pull, User
from bot.model.tasks import Comment
from bot.model.values import value_class
from bot.model.verdict import Finding
from bot.notes.writing import Wording
from bot.rules.context import Context
from bot.text.markdown import Source

STEM = re.compile(r"/[aelrs]{3,9}[-_ ]?n[eot]{2,4}s?", re.IGNORECASE)
"""`/release-note`, and the near misses that get an answer, such as `/relnote` and `/relase-notes`."""
_COMMAND = re.compile(
    rf"""
    [ ]{{0,3}} (?P<stem> {STEM.pattern} | release-note(?=-edit) )  # An `approve` may follow a forgotten slash.
    (?: (?P<suffix> [-_][a-z][a-z_-]{{0,30}}+ (?:[ ]cancel(?=\W*$))? )   # As in "/release-note-none".
        (?! [\w/] | \.\w ) [:=]?
      | (?! [\w/-] | \.\w ) :? (?: [ \t]* (?!```) (?P<word> \S{{1,40}} (?:[ ]+cancel(?=\W*$))? ) )?
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)

Step = str | Wording | Finding
"""What to do next: Markdown, or a note or a finding's wording to put in a file by hand."""


class Access(IntEnum):
    """What the sender may do on this pull request."""

    UNKNOWN = 0
    """The lookup failed, which admits no one."""
    OUTSIDER = 1
    EDITOR = 2
    """The author, or someone whom the config admits."""
    WRITER = 3


@value_class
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
        """List the words on its line, in lower case, without marks and courtesies."""
        bare = (word.strip("`.!") for word in self.argument.lower().replace(",", " ").split())
        return [word for word in bare if word not in ("", "please", "thanks")]


@value_class
class CommandRequest:
    """The commands of one comment or click. The fields from `access` on are filled in before they are run."""

    key: str
    """Unique, so that it is answered once."""
    invocations: tuple[Invocation, ...]
    sender: User
    place: int = 0
    """Where it stands in the conversation, as a comment's id. A click stands after the comments that are there."""
    comment: Comment | None = None
    clicked_on: Record | None = None
    access: Access = Access.UNKNOWN
    proposal: ShownDraft | None = None
    """What `draft` shows. This and the next are made beforehand, since a model may be asked."""
    rewording: ShownDraft | None = None
    seen_note: str = ""
    """The digest of the note when the request was made."""
    seen_draft: ShownDraft | None = None
    is_late: bool = False
    """A command that was given after it has already settled the note or its sign-off."""

    def is_by_author(self, pull: Pull) -> bool:
        sender = self.sender
        return sender.id == pull.author_id if sender.id else sender.login.casefold() == pull.author.casefold()


@dataclass
class CommandRun:
    """The results of a request so far. Each command sees what the earlier ones left."""

    request: CommandRequest
    context: Context
    record: Record
    answers: list[str] = field(default_factory=list)
    """Markdown for the reply, from commands whose result is an answer."""
    refusals: list[str] = field(default_factory=list)
    needless: list[str] = field(default_factory=list)
    """Why commands that were allowed had nothing to do."""
    steps: list[Step] = field(default_factory=list)
    """With none, a refusal is followed by the review's own next step."""
    succeeded: bool = False
    """Something has changed."""
    rerun: bool = False


class Refusal(Exception):
    """A command cannot be run. The message says why, as plain text with code spans."""

    def __init__(self, message: str, step: Step = "") -> None:
        super().__init__(message)
        self.step = step


class NothingToDo(Refusal):
    """All is already as the command asks."""


def parse_commands(comment: str) -> tuple[Invocation, ...]:
    """Find the commands that start a line of the comment, outside code and quotes."""
    if len(comment) > BODY_BYTES or not STEM.search(comment):
        return ()
    source = Source(comment)
    found = (_COMMAND.match(comment, source.starts[line], source.line_end(line)) for line in source.spoken_lines())
    matches = list(filter(None, found))
    ends = [match.start() for match in matches[1:]] + [len(comment)]
    return tuple(map(_invocation, matches, ends))


def _invocation(match: re.Match[str], end: int) -> Invocation:
    word, rest = match["word"] or "", match.string[match.end() : end]
    name = " ".join([match["stem"] + (match["suffix"] or ""), *word.rstrip(".!,:").split()])
    return Invocation(name.lower(), match.string[match.end() : match.endpos].strip(), rest, word)
