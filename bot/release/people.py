"""Tells who made the changes of a range, and lists them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.changelog.editing import NewEntries
from bot.release.changes import Change, Range
from bot.release.items import escaped
from bot.settings.config import ChangelogSettings, Config
from bot.settings.formats import fill
from bot.text.escape import without_mentions
from bot.text.markdown import BULLET

_PRIVATE_ADDRESS = re.compile(r"(?:\d+\+)?([\w-]{1,39}(?:\[bot\])?)@users\.noreply\.github\.com", re.IGNORECASE)
_FORK = re.compile(r"Merge pull request #\d+ from ([\w-]{1,39})/")
_LOGIN = re.compile(r"[^\s(]*\{author\}[^\s,)]*(?:(?<=\{author\})\))?")


class Person(NamedTuple):
    login: str
    name: str
    signs: set[str]
    """All by which they can be known again: one person may have several addresses, and several names."""
    first: Change
    is_new: bool = False


def login_of(change: Change, span: Range) -> str:
    """Give the author's login, or "". Git has one only in a private address, or as the owner of a fork."""
    if not (span.from_clone and change.commits):
        return change.pull.author
    first = change.work[0]
    if not first.is_merge and (found := _PRIVATE_ADDRESS.fullmatch(first.email)):
        return found[1]
    fork = _FORK.match(change.commits[-1].subject)
    return fork[1] if fork and span.repo.owner.lower() not in ("", fork[1].lower()) else ""


def signs_of(names: Iterable[str]) -> set[str]:
    """Bring names, addresses and logins to one spelling. A private address is its login."""
    return {_PRIVATE_ADDRESS.sub(r"\1", name).casefold() for name in names if name}


def people_of(span: Range, config: Config, is_known: Callable[[Person], bool]) -> list[Person]:
    """List each author once, if the releases list any. `is_known` tells who had a commit in the previous release."""
    settings = config.changelog
    people: list[Person] = []
    for change in span.changes if settings.contributors or settings.new_contributors else ():
        commit, login = change.work[0], login_of(change, span)
        signs = signs_of([commit.author, commit.email, login])
        at = next((at for at, known in enumerate(people) if known.signs & signs), None)
        if at is not None:
            people[at] = people[at]._replace(login=people[at].login or login, signs=people[at].signs | signs)
        elif signs and not (change.only_joins or span.is_elsewhere(change) or any("[bot]" in sign for sign in signs)):
            people.append(Person(login, commit.author or login, signs, change))
    return [
        each._replace(is_new=bool(settings.new_contributors) and not (span.start and is_known(each))) for each in people
    ]


def lists_of(people: Sequence[Person], settings: ChangelogSettings) -> Iterator[NewEntries]:
    """Write the lists that close a release. One without bullets is a single line."""
    newcomers = [person for person in people if person.is_new]
    for form, listed in ((settings.new_contributors, newcomers), (settings.contributors, people)):
        heading, _, line = form.rstrip().rpartition("\n")
        items = [_written(line, person) for person in listed if form]
        title = heading.strip("#*_=: \n").partition("\n")[0]
        if items:
            yield NewEntries(items if BULLET.match(line) else [", ".join(items)], title, heading.rstrip())


def _written(form: str, person: Person) -> str:
    """Fill in the format. Where git has no login, the name takes its place."""
    fields = {"author": escaped(person.login), "name": without_mentions(escaped(person.name))}
    fields |= {"number": str(person.first.pull.number or ""), "url": person.first.pull.url}
    return fill(form if person.login else _LOGIN.sub("" if "{name}" in form else "{name}", form), fields)
