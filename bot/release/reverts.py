"""Changes that were undone within the range that made them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.model.pull import Pull
from bot.notes.backports import parent_numbers
from bot.notes.markdown import Source
from bot.release.merged import Range

Change = int | str
"""A pull request's number, or the SHA of a commit that is not a whole pull request."""

_REVERT_TITLE = re.compile(
    r"(?:\[[^\[\]]{1,40}\] *)*+(?:[\w./-]{1,40}: )??(?:revert|reapply)(?:s|ed)?\b[ :]*(.*)", re.I
)
_REFERENCE = r"(?:PR |pull request )?(?:(?:https?://[^\s/]++/)?([\w.-]++/[\w.-]++)(?:/pull/|#)|#)(\d{1,9})\b"
_REFERENCES = rf"((?:{_REFERENCE}(?:[ ,&]|and)*+){{1,50}})"
# "Reverts #12 in part" and "Partially reverts #12" leave some of the change in the release.
_REVERT_LINE = re.compile(
    rf"\s*+(?:[-*] )?(?:this (?:PR |change )?)?reverts?:? {_REFERENCES}(?:[.:]|$|because\b)", re.I
)
_REVERTED_COMMIT = re.compile(r"^This reverts commit ([0-9a-f]{40})\b", re.MULTILINE)
_IN_PART = re.compile(r"\b(?:partial|partially|partly|parts? of|in part)\b", re.IGNORECASE)
_NUMBER_AT_END = re.compile(r" \(#\d{1,9}\)$")


@dataclass(frozen=True, slots=True)
class Cancelled:
    reverted_by: dict[int, Change]
    reverting: dict[int, tuple[int, ...]]
    """The pull requests that do nothing but undo others of the range."""


def cancelled(span: Range) -> Cancelled:
    """The newest revert counts first, so that reverting a revert brings the change back."""
    undoes = _undoes(span)
    places: dict[Change, int] = {commit.sha: place for place, commit in enumerate(span.commits)}
    places |= {each.number: places.get(each.sha, place) for place, each in enumerate(span.merged)}
    titled = {each.number for each in span.merged if _is_only_a_revert(each.pull, span)}
    reverted_by: dict[Change, Change] = {}
    reverting = {}
    for change in sorted(undoes, key=places.__getitem__, reverse=True):
        if change in reverted_by:
            continue
        inside = [target for target in undoes[change] if places.get(target, places[change]) < places[change]]
        reverted_by |= dict.fromkeys(inside, change)
        numbers = tuple(sorted(target for target in inside if isinstance(target, int)))
        stated = [target for target in undoes[change] if isinstance(target, int)]
        if isinstance(change, int) and change in titled and numbers and len(numbers) == len(stated):
            reverting[change] = numbers
    return Cancelled({number: by for number, by in reverted_by.items() if isinstance(number, int)}, reverting)


def _undoes(span: Range) -> dict[Change, set[Change]]:
    whole = dict(_whole_pulls(span))
    owners = {sha: each for each in span.merged for sha in (each.sha, each.pull.head_sha)}
    undoes: dict[Change, set[Change]] = defaultdict(set)
    for commit in span.commits:
        owner = owners.get(commit.sha)
        if not _says_in_part(owner.pull.title if owner else commit.subject):
            targets = _REVERTED_COMMIT.findall(commit.message)
            undoes[owner.number if owner else commit.sha].update(whole.get(sha, sha) for sha in targets)
    titles: dict[str, int] = {}
    # On a release branch, a change and its revert both arrive as backports.
    backports: dict[int, int] = {}
    landed = {each.number for each in span.merged}
    for each in span.merged:
        for pull in (each.pull, *_parents(each.pull, span)):
            if not _says_in_part(pull.title):
                numbers = _named_targets(pull, str(span.repo), titles, whole)
                undoes[each.number].update(backports.get(number, number) for number in numbers)
        titles[each.pull.title.strip()] = each.number
        if len(parents := parent_numbers(each.pull)) == 1 and parents[0] not in landed:
            backports[parents[0]] = each.number
    return undoes


def _parents(pull: Pull, span: Range) -> list[Pull]:
    return [span.pulls[number] for number in parent_numbers(pull) if number in span.pulls]


def _is_only_a_revert(pull: Pull, span: Range) -> bool:
    return all(_REVERT_TITLE.match(each.title) for each in _parents(pull, span) or [pull])


def _says_in_part(title: str) -> bool:
    """Outside the quoted title of what it reverts."""
    return bool(_IN_PART.search(title.partition('"')[0] + " " + title.rpartition('"')[2]))


def _whole_pulls(span: Range) -> Iterator[tuple[str, int]]:
    """The commits that hold all of a pull request. Reverting one commit of several undoes only a part."""
    commits = {commit.sha: commit for commit in span.commits}
    for each in span.merged:
        for commit in filter(None, map(commits.get, (each.sha, each.pull.head_sha))):
            lands_it = commit.sha == each.sha and (len(commit.parents) > 1 or commit.named_pull == each.number)
            # GitHub gives a pull request of one commit that commit's subject as its title.
            if lands_it or commit.subject == each.pull.title.strip():
                yield commit.sha, each.number


def _named_targets(pull: Pull, repo: str, titles: dict[str, int], whole: dict[str, int]) -> list[int]:
    source = Source(pull.body if "revert" in pull.body.lower() else "")
    lines = [source.lines[line].rstrip() for line in source.spoken_lines()]
    title = _REVERT_TITLE.match(pull.title.strip())
    statements = filter(None, map(_REVERT_LINE.match, [*lines, *([f"Reverts {title[1]}"] if title else [])]))
    references = [found for statement in statements for found in re.findall(_REFERENCE, statement[1], re.I)]
    numbers = [int(number) for where, number in references if where.lower() in ("", repo.lower())]
    numbers += [whole[sha] for sha in _REVERTED_COMMIT.findall("\n".join(lines)) if sha in whole]
    if references or numbers or not title:
        return numbers
    quoted = _NUMBER_AT_END.sub("", _NUMBER_AT_END.sub("", title[1]).removeprefix('"').removesuffix('"'))
    # Git titles the revert of `Revert "X"` as `Reapply "X"`.
    wanted = f'Revert "{quoted}"' if "reapply" in title.string[: title.start(1)].lower() else quoted
    return [titles[wanted]] if wanted in titles else []
