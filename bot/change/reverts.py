"""What a pull request says that it reverts in full."""

import re
from dataclasses import dataclass

from bot.model.pull import Pull, Repo
from bot.text.markdown import Source

REVERT_TITLE = re.compile(r"(?:\[[^\[\]]{1,40}\] *)*+(?:[\w./-]{1,40}: )??(?:revert|reapply)(?:s|ed)?\b[ :]*(.*)", re.I)
REVERTED_COMMIT = re.compile(r"^This reverts commit ([0-9a-f]{40})\b", re.MULTILINE)

_REFERENCE = r"(?:PR |pull request )?(?:(?:https?://[^\s/]++/)?([\w.-]++/[\w.-]++)(?:/pull/|#)|#)(\d{1,9})\b"
_REFERENCES = rf"((?:{_REFERENCE}(?:[ ,&]|and)*+){{1,50}})"
_REASON = r"(?:because|since|due to|which|until|as (?:it|this|they|the))\b"
# Only a reason or a title may follow: "Reverts #12 for Windows" leaves some of the change in the release.
_STATEMENT = re.compile(
    rf"\s*+(?:[-*] )?(?:this (?:PR |change |pull request )?)?reverts?:? {_REFERENCES}(?:[.:\"]|$|{_REASON})", re.I
)
_LINKED_PULL = re.compile(r"\[[^\[\]]{1,100}+\]\((https?://[^\s()]{1,200}/pull/\d{1,9})\)")
_MERGE_SUBJECT = re.compile(r'^"Merge pull request (#\d{1,9}) from .*')
_IN_PART = re.compile(r"\b(?:partial|partially|partly|parts? of|in part)\b", re.IGNORECASE)
_NUMBER_AT_END = re.compile(r" \(#\d{1,9}\)$")


@dataclass(frozen=True, slots=True)
class Reverted:
    numbers: tuple[int, ...] = ()
    commits: tuple[str, ...] = ()
    title: str | None = None
    """That of the change, where no pull request is named."""


def reverted_by(pull: Pull, repo: Repo) -> Reverted:
    if says_in_part(pull.title):
        return Reverted()
    source = Source(pull.body if "revert" in pull.body.lower() else "")
    lines = [_LINKED_PULL.sub(r"\1", source.lines[line]).rstrip() for line in source.spoken_lines()]
    title = REVERT_TITLE.match(pull.title.strip())
    in_title = ["Reverts " + _MERGE_SUBJECT.sub(r"\1", title[1])] if title else []
    statements = filter(None, map(_STATEMENT.match, lines + in_title))
    references = [found for statement in statements for found in re.findall(_REFERENCE, statement[1], re.I)]
    return Reverted(
        numbers=tuple(int(number) for where, number in references if where.lower() in ("", str(repo).lower())),
        commits=tuple(REVERTED_COMMIT.findall("\n".join(lines))),
        title=_quoted(title) if title and not references else None,
    )


def says_in_part(title: str) -> bool:
    """Outside the quoted title of what it reverts."""
    return bool(_IN_PART.search(title.partition('"')[0] + " " + title.rpartition('"')[2]))


def _quoted(title: re.Match[str]) -> str:
    quoted = _NUMBER_AT_END.sub("", _NUMBER_AT_END.sub("", title[1]).removeprefix('"').removesuffix('"'))
    # Git titles the revert of `Revert "X"` as `Reapply "X"`.
    return f'Revert "{quoted}"' if "reapply" in title.string[: title.start(1)].lower() else quoted
