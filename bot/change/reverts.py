"""Reads what a pull request says that it reverts, and follows chains of reverts."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from bot.change.merges import split_number
from bot.model.pull import Pull, Repo
from bot.model.text import Edit, apply_edits
from bot.model.values import value_class
from bot.text.markdown import Source, links_in
from bot.text.patterns import regex
from bot.text.references import linked_pull

_Id = TypeVar("_Id", bound=Hashable)

_LONGEST_LINE = 2_000
_TITLE = regex(
    r"""
    (?P<prefix> (?: \[ [^\[\]]{1,40} \] [ ]* )*+                               # "[1.4] "
                (?: [\w./-]{1,40} (?: \( [^()]{1,40} \) )? !? :[ ] )??     # "cache: ", "fix(ui): "
                (?: partial(?:ly)?[ ] )? )
    (?P<verb> revert | reapply ) (?: s | ed )? \b (?: (?: \( [^()]{1,40} \) )? !? : )? [ :]*
    (?P<subject> .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COMMIT = regex(r"^This reverts commit ([0-9a-f]{7,40})\b", re.MULTILINE)
_REFERENCE = regex(
    r"""
    (?: (?: https?://[^\s/]++/ )? ([\w.-]++/[\w.-]++) (?: /pull/ | \# ) | \# )   # the repository, if it is named
    (\d{1,9}) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_THIS = r"this[ ] (?: (?: PR | change | pull[ ]request ) [ ] )?"
_STATEMENT = regex(
    rf"""
    (?: ^ \s*+ (?: [-*][ ] )? (?: {_THIS} )?
      | [.:][ ] {_THIS}
      | (?P<aside> ^[\W_]{{1,6}} | [.:][ ] | \b{_THIS} | \bit[ ] )   # "TODO: revert" may be about another change
    )
    (?P<partly> partially[ ] )?
    revert (?: s | ed )? (?: [ ]of )? :? [ ]
    (?: the[ ] )? (?: changes?[ ] (?: from | in | of ) [ ] )?
    (?: "Merge[ ](?=pull[ ]request[ ]\#) )?
    (?P<references> (?: (?: PR[ ] | pull[ ]request[ ] )? \[? {_REFERENCE.pattern} (?: [ ,&] | and )*+ ){{1,50}} )
    # Only a reason or a title may follow: "Reverts #12 for Windows" leaves some of the change in the release.
    (?P<whole> (?= [.:"] | $ | from[ ]\S+"
                 | (?: because | since | due[ ]to | which | until | as[ ](?:it|this|they|the) ) \b ) )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_IN_PART = regex(r"\b(?:partial|partially|partly|parts? of|in part)\b", re.IGNORECASE)


@value_class
class Reverted:
    numbers: tuple[int, ...] = ()
    """The pull requests that it surely reverts in full."""
    commits: tuple[str, ...] = ()
    title: str | None = None
    """That of the reverted change, where no statement names a pull request."""
    mentioned: tuple[int, ...] = ()
    """`numbers`, and those that it may revert only in part. They are worth a warning, but cancel no note."""


def reverted_by(pull: Pull, repo: Repo | None = None, note: str = "") -> Reverted:
    """Read what the title and the description say is reverted. `repo` is by default that of the pull's URL."""
    lines = Source(pull.body).spoken_lines().values() if "revert" in pull.body.lower() else ()
    title = _TITLE.match(pull.title.strip())
    is_revert = title and title["verb"].lower() == "revert"
    statements = list(_statements(lines if is_revert else [*lines, pull.title]))
    # Whatever follows the number in a title that opens with "Revert" is taken for the reason.
    titled = list(_statements([f"Reverts {title['subject']}"]))[:1] if title and is_revert else []
    sure = [said for said in statements if said["whole"] is not None and not said["aside"] and not said["partly"]]
    sure += (said for said in titled if not said.start())
    numbers = _numbers(sure, pull, repo)
    undone = _undone_title(title) if title and not sure else None
    # A squashed commit's subject ends in its pull request's number, and git quotes that subject.
    if undone:
        undone, squashed = split_number(undone)
        number = squashed or (split_number(pull.title)[1] if '"' in pull.title else None)
        numbers = (number,) if number and number != pull.number else numbers
    mentioned = tuple(dict.fromkeys(numbers + _numbers([*statements, *_statements(note.split("\n"))], pull, repo)))
    if says_in_part(pull.title):
        return Reverted(mentioned=mentioned)
    return Reverted(numbers, reverted_commits("\n".join(lines)), undone, mentioned)


def reverted_commits(message: str) -> tuple[str, ...]:
    """Find the commits that `git revert` names in its message."""
    return tuple(_COMMIT.findall(message))


def is_revert_title(title: str) -> bool:
    return bool(_TITLE.match(title))


def quoted_title(title: str) -> str | None:
    """Return the title that is undone, where this one is just what git writes: `Revert "…"` or `Reapply "…"`."""
    found = _TITLE.match(title)
    is_quoted = found and not found["prefix"] and re.fullmatch('".*"', found["subject"])
    return _undone_title(found) if found and is_quoted else None


def says_in_part(title: str) -> bool:
    """Tell whether a title says that its revert is partial. The title that it quotes does not count."""
    return bool(_IN_PART.search(title.partition('"')[0] + " " + title.rpartition('"')[2]))


def standing_reverts(newest_first: Iterable[tuple[_Id, _Id]]) -> dict[_Id, _Id]:
    """Map each change that stays undone to its revert, from pairs of a revert and its target.

    A revert that was itself reverted undoes nothing, so its target is back.
    """
    undone_by: dict[_Id, _Id] = {}
    for revert, target in newest_first:
        if revert not in undone_by and revert != target:
            undone_by[target] = revert
    return undone_by


def _statements(lines: Iterable[str]) -> Iterator[re.Match[str]]:
    for line in lines:
        if "revert" in line.lower():
            yield from _STATEMENT.finditer(_with_bare_addresses(line[:_LONGEST_LINE]).rstrip())


def _with_bare_addresses(line: str) -> str:
    """Replace each link to a pull request by its address."""
    return apply_edits(line, [Edit(*span, address) for span, _, address in links_in(line) if linked_pull(address)])


def _numbers(statements: Iterable[re.Match[str]], pull: Pull, repo: Repo | None) -> tuple[int, ...]:
    """List the other pull requests of this repository that the statements name."""
    home = f"/{repo}/".lower() if repo else pull.url.lower()
    named = (reference for statement in statements for reference in _REFERENCE.findall(statement["references"]))
    numbers = (int(number) for where, number in named if not where or not home or f"/{where.lower()}/" in home)
    return tuple(number for number in numbers if number != pull.number)


def _undone_title(title: re.Match[str]) -> str:
    quoted = re.match('"(.+)"', title["subject"])
    subject = quoted[1] if quoted else split_number(title["subject"])[0].strip('"')
    if title["verb"].lower() == "revert":
        return subject
    # Git titles the revert of `Revert "X"` as `Reapply "X"`.
    return f'Revert "{split_number(subject)[0]}"'
