"""krel's JSON as the source of a release, and as its form."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.change.tickets import tickets_of
from bot.model.errors import did_you_mean
from bot.model.pull import Pull, Repo
from bot.notes.note import Note
from bot.origins.krel import KrelNote
from bot.release.entry import Entry, quieted, without_own_number
from bot.release.forms import Form, Release, Sections
from bot.release.items import profile_url
from bot.release.merged import Merged, Range
from bot.settings.formats import REST
from bot.text.entry import split_entry
from bot.text.sentences import series

_MOST_NAMED = 10
_HAIR_SPACE = "\u200a"


def range_of(notes: Iterable[KrelNote]) -> Range:
    """Make a change of each note, so that the JSON is accounted for like any range."""
    merged = []
    for note in notes:
        pull = Pull(number=note.pr_number or None, author=note.author, url=note.pr_url)
        entry = Entry(
            text=note.text,
            number=pull.number,
            url=pull.url,
            authors=(note.author,) if note.author else (),
            kinds=note.kinds,
            areas=note.areas,
            sigs=note.sigs,
            tickets=tickets_of(note.text, pull),
            action_required=note.action_required,
            commit=note.commit,
            documentation=note.documentation,
            edited=note.is_mapped,
            note=Note(note.text, pulls=(note.pr_number,), is_hidden=note.do_not_publish),
        )
        merged.append(Merged(pull.number, pull, note.commit, "", entry))
    pulls = {change.number: change.pull for change in merged if change.number}
    return Range(Repo("", ""), tuple(merged), pulls=pulls, from_json=True)


def publishable(entry: Entry) -> Entry:
    """A note of the JSON, made to mention nobody and to give its number once.

    A credit that ends it, as in `(#12, @login)`, names a person and is not code, so a hair space parts it from its @.
    """
    entry = replace(entry, text=without_own_number(entry.text, entry.number))
    credit = split_entry(entry.text).tail if "@" in entry.text else ""
    if "](" not in credit and entry.text.endswith(credit):
        entry = replace(entry, text=entry.text.removesuffix(credit) + credit.replace(" @", f" @{_HAIR_SPACE}"))
    return quieted(entry)


def krel_json(entries: Iterable[Entry], release: Release, form: Form) -> str:
    by_pull: dict[str, list[Entry]] = {}
    for entry in entries:
        by_pull.setdefault(str(entry.number), []).append(entry)
    return json.dumps({key: _fields(joined(by_pull[key]), release, form) for key in sorted(by_pull)}, indent=2) + "\n"


def joined(entries: Sequence[Entry]) -> Entry:
    """One pull request's entries as the single note that krel has for it."""
    return replace(
        entries[0],
        text="\n\n".join(entry.text for entry in entries),
        details="\n\n".join(entry.details for entry in entries if entry.details),
        authors=tuple(dict.fromkeys(author for entry in entries for author in entry.authors)),
        kinds=tuple(dict.fromkeys(kind for entry in entries for kind in entry.kinds)),
        action_required=any(entry.action_required for entry in entries),
    )


def _fields(entry: Entry, release: Release, form: Form) -> dict[str, object]:
    author = next(iter(entry.authors), "")
    always = {
        "commit": entry.commit,
        "text": entry.wording,
        "markdown": form.line(entry).removeprefix("- "),
        "author": author,
        "author_url": author and profile_url(entry, author),
        "pr_url": entry.url,
        "pr_number": entry.number,
    }
    when_set = {
        "documentation": entry.documentation,
        "areas": entry.areas,
        "kinds": entry.kinds,
        "sigs": entry.sigs,
        "feature": "feature" in entry.kinds,
        "duplicate": len(entry.sigs) > 1,
        "duplicate_kind": len(entry.kinds) > 1,
        "action_required": entry.action_required,
        "is_mapped": entry.edited,
        "release_version": release.name,
    }
    return {**always, **{key: value for key, value in when_set.items() if value}}


def unknown_kinds(entries: Iterable[Entry], sections: Sections) -> Iterator[str]:
    """Warns of kinds that no section takes, in a form that does not go on to the labels and the opening verb."""
    if sections.guesses:
        return
    strays: dict[tuple[str, str], list[int | None]] = {}
    for entry in entries:
        if entry.kinds and not entry.action_required and not sections.first_with(entry.kinds):
            strays.setdefault((entry.kinds[0], sections.heading(entry)), []).append(entry.number)
    known = [kind for kinds in sections.kinds.values() for kind in kinds if isinstance(kind, str) and kind != REST]
    for (kind, heading), numbers in strays.items():
        yield f'{named(numbers)}: Under {heading}: no section has the kind "{kind[:60]}".{did_you_mean(kind, known)}'


def named(numbers: Sequence[int | None]) -> str:
    """List the first of these pull requests, for a warning."""
    return series((f"#{number}" for number in dict.fromkeys(numbers)), most=_MOST_NAMED)
