"""Reads a pull request's number, title and description from the commit that merged it."""

import re
from dataclasses import replace

from bot.model.commit import Commit
from bot.model.pull import Pull
from bot.text.patterns import regex

_MERGE = regex(
    r"""
      (?: Merge[ ]pull[ ]request | Auto[ ]merge[ ]of | Rollup[ ]merge[ ]of ) [ ]\#(\d{1,9})\b
    | Merge[ ]\#(\d{1,9})$
    | Merge[ ] (?: (?:remote-tracking[ ])? branch | tag | commit ) [ ]'
    | Merge[ ] (?: main | master | [0-9a-f]{40} ) [ ]into[ ]
    """,
    re.VERBOSE,
)
_BOTS_BRANCH = regex(r"Merge pull request #\d+ from [^/\s]+/(dependabot|renovate)/")
_SQUASHED = regex(r" ?\(#(\d{1,9})\)$")
_TRAILER = regex(r"^(?:[a-z-]{1,20}-by: .*|-{9})$\n?", re.IGNORECASE | re.MULTILINE)


def is_merge_subject(subject: str) -> bool:
    """Tell whether git or GitHub wrote the subject, which then says nothing of the change."""
    return bool(_MERGE.match(subject))


def split_number(subject: str) -> tuple[str, int | None]:
    """Take off the pull request's number, such as `(#12)`, that a squash puts at the end of a subject."""
    squashed = _SQUASHED.search(subject)
    return (subject[: squashed.start()], int(squashed[1])) if squashed else (subject, None)


def pull_in_message(message: str) -> Pull:
    """Read the pull request that a commit message tells of. A merge that has only its subject has no title."""
    title, body = _subject_and_rest(message.replace("\r\n", "\n"))
    if merge := _MERGE.match(title):
        digits = merge[1] or merge[2]
        number = int(digits) if digits else None
        # Some people replace the branch's name with a title.
        said = title[merge.end() :]
        title, body = (said[1:].strip(), body) if said.startswith((",", ":")) else _subject_and_rest(body)
    else:
        title, number = split_number(title)
    return Pull(body=_TRAILER.sub("", body).strip(), number=number, title=title)


def pull_in_commit(commit: Commit) -> Pull:
    """Read the merged change that a commit tells of. Git's author of a merge is whoever pressed the button."""
    bot = _BOTS_BRANCH.match(commit.subject)
    return replace(
        pull_in_message(commit.message), author=f"{bot[1]}[bot]" if bot else commit.author, closed=True, merged=True
    )


def _subject_and_rest(message: str) -> tuple[str, str]:
    subject, _, rest = message.strip().partition("\n")
    return subject.strip(), rest
