"""krel's JSON as the source of a release, and as its form."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.change.tickets import tickets_of
from bot.model.commit import Commit
from bot.model.errors import UserError, did_you_mean
from bot.model.pull import Pull, Repo
from bot.origins.krel import read_krel
from bot.origins.maps import ENTRY_FIELDS
from bot.origins.words import without_own_number
from bot.release.changes import Change, Range, change_names
from bot.release.entry import HIDDEN, NOTED, Entry, Fate, Outcome, joined, quieted
from bot.release.forms import Form, Release, Sections
from bot.release.items import profile_url
from bot.settings.formats import REST
from bot.text.entry import split_entry

_HAIR_SPACE = "\u200a"


def stated_range(text: str, name: str) -> Range:
    """Make a change of each note in the JSON, with its entry, so that it is accounted for like any range."""
    notes = read_krel(text, name)
    if notes is None:
        raise UserError(f"{name}: not krel's JSON, which is an object of notes keyed by pull request number.")
    changes = []
    for at, note in enumerate(notes):
        pull = Pull(number=note.pr_number or None, author=note.author, url=note.pr_url)
        fate = NOTED if note.text else Fate(Outcome.MISSING, "Its text is empty.")
        entry = Entry(
            **note.model_dump(include={"text", "commit", *ENTRY_FIELDS}),
            number=pull.number,
            url=pull.url,
            authors=(note.author,) if note.author else (),
            tickets=tickets_of(note.text, pull),
            edited=note.is_mapped,
            fate=replace(HIDDEN, is_firm=bool(note.text)) if note.do_not_publish else fate,
        )
        changes.append(Change(pull, (Commit(note.commit if pull.number else f"{note.commit} {at}"),), stated=entry))
    return Range(Repo("", ""), changes)


def publishable(entry: Entry) -> Entry:
    """Make a note of the JSON mention nobody and give its number once.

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
    """Warn of kinds that no section takes, in a form that does not go on to the labels and the learner."""
    if sections.guesses:
        return
    strays: dict[tuple[str, str], list[int | str]] = {}
    for entry in entries:
        if entry.kinds and not entry.action_required and not sections.first_with(entry.kinds):
            strays.setdefault((entry.kinds[0], sections.heading(entry)), []).append(entry.number or entry.commit)
    known = [kind for kinds in sections.kinds.values() for kind in kinds if kind != REST]
    for (kind, heading), numbers in strays.items():
        advice = did_you_mean(kind, known)
        yield f'{change_names(numbers)}: Under {heading}: no section has the kind "{kind[:60]}".{advice}'
