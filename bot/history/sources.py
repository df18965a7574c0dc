"""Any file of earlier notes, and what several of them come to together."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import field, replace
from datetime import datetime, timedelta
from operator import attrgetter

from bot.change.kinds import labelled
from bot.change.reverts import standing_reverts
from bot.changelog.document import Changelog
from bot.history.changelogs import notes_of, read_changelog
from bot.history.export import read_export
from bot.history.finding import Chosen, fragment_tool, holds_one_change
from bot.history.fragments import fragment_notes
from bot.history.index import ENOUGH_NOTES, History
from bot.history.merging import merge_notes, newest_first, wording
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.model.values import value_class
from bot.notes.meaning import is_none, requires_action
from bot.origins.krel import read_krel
from bot.origins.maps import read_maps
from bot.settings.config import Config
from bot.text.versions import release_in_name, release_key

# A release may be cut this long before it is published.
_BRANCH_CUT = timedelta(days=30)
# Where a file's name does not tell its format, this many characters at its start do.
_SNIFFED = 1_000


FILE, RELEASE, PULL = "file:", "release:", "pull:"
"""What a stored source's name starts with."""


@value_class
class NoteSource:
    notes: list[EarlierNote] = field(default_factory=list)
    overrides: dict[int, str | None] = field(default_factory=dict)
    """Editors' text by pull request; None withdraws the note. For a merged pull request, those it reverts."""
    release: str | None = None
    """The tag, when this is a GitHub Release."""
    dated: str | None = None
    """When that release was published, or else when this pull request merged, in ISO 8601 and UTC."""
    unread: list[str] = field(default_factory=list, compare=False)
    """A sentence for each part of a file that was not understood. These are not stored."""

    @property
    def is_pull(self) -> bool:
        return bool(self.dated and not self.release)


def read_source(text: str, path: str, chosen: Chosen = (), config: Config | None = None) -> NoteSource:
    """Read a file of any form that holds earlier notes.

    Below the top, a page that was not chosen, but only has a usual name, has to show that it is a changelog.
    """
    source = _read(text.removeprefix("\ufeff"), path, chosen is None and "/" in path, config)
    return replace(source, notes=located(source.notes, path))


def located(notes: list[EarlierNote], path: str) -> list[EarlierNote]:
    """Mark the notes with the file that they are from."""
    is_fragment = holds_one_change(path, notes)
    return [replace(note, path=path, is_fragment=is_fragment) for note in notes]


def _read(text: str, name: str, is_guess: bool, config: Config | None) -> NoteSource:
    if tool := fragment_tool(name, config):
        notes = fragment_notes(text, name, tool)
        is_lost = not notes and tool == "plain" and text.strip()
        return NoteSource(notes, unread=[f"{name}: no note is found in this fragment."] if is_lost else [])
    suffix = name.rpartition(".")[2].lower()
    opening = "".join(text[:_SNIFFED].split())
    if suffix in ("yaml", "yml"):
        return NoteSource(overrides=_edited_texts(text, name))
    if suffix == "jsonl" or opening.startswith('{"text"'):
        return NoteSource(read_export(text, name))
    if suffix == "json" or (opening.startswith('{"') and opening[2:3].isdigit()):
        return NoteSource(list(_krel_notes(text, name)))
    changelog = Changelog(text, name)
    notes = notes_of(changelog)
    has_release = changelog.recent or changelog.upcoming or release_in_name(name)
    if is_guess and notes and not has_release and not any(note.pr or note.ids for note in notes):
        return NoteSource(unread=[f"{name}: it names no release and no pull request, as a changelog would."])
    return NoteSource(notes, unread=changelog.unread())


def _edited_texts(text: str, name: str) -> dict[int, str | None]:
    """Read the editors' text for each pull request, which is None where they withheld it. Other YAML has none."""
    maps = read_maps([(name, text)]) if "releasenote:" in text.replace('"', "") else {}
    by_number = [(key, override) for key, overrides in maps.items() if isinstance(key, int) for override in overrides]
    texts = {number: override.text for number, override in by_number if override.text}
    return texts | {number: None for number, override in by_number if override.do_not_publish}


def _krel_notes(text: str, name: str) -> Iterator[EarlierNote]:
    for note in read_krel(text, name) or ():
        release = note.release_version or release_in_name(name)
        if note.text and not (note.do_not_publish or is_none(note.text)):
            yield EarlierNote(
                note.text,
                note.pr_number or None,
                author=note.author or None,
                releases=(release,) if release else (),
                kind=next(iter(note.kinds), None),
                sigs=note.sigs,
                action_required=note.action_required,
            )


def release_source(tag: str, body: str, published_at: str) -> NoteSource:
    # The tag names the release, whatever headings its description has.
    notes = [replace(note, releases=(tag,)) for note in read_changelog(body)]
    return NoteSource(notes, release=tag, dated=published_at)


def pull_source(note: EarlierNote, reverts: Iterable[int], merged_at: str) -> NoteSource:
    """Make a merged pull request's source. A note with no text is kept only by a revert, for its number."""
    withdrawn: dict[int, str | None] = dict.fromkeys(reverts)
    return NoteSource([note] if note.text or withdrawn else [], withdrawn, dated=merged_at)


def pull_note(pull: Pull, text: str, config: Config) -> EarlierNote:
    """Make a merged pull request's note, with the kind and SIGs that its labels name."""
    settings, labels = config.changelog, sorted(pull.labels)
    return EarlierNote(
        text=text,
        pr=pull.number,
        author=pull.author or None,
        kind=next(iter(labelled(labels, settings.kind_labels)), None),
        sigs=labelled(labels, settings.sig_labels),
        action_required=requires_action(text, config.dialect.breaking_requires_action),
    )


def history_of(sources: Sequence[NoteSource], most_releases: int) -> History:
    """Join the sources. Style is learnt from the files, or failing them from the latest releases.

    Only the App knows the merged pull requests, so they have no say, and every way of running gives one verdict.
    """
    files = [source for source in sources if not source.dated]
    if len(files) == len(sources):
        return History(combine(sources))
    accepted = combine(files)
    if len(accepted) < ENOUGH_NOTES:
        releases = sorted((source for source in sources if source.release), key=lambda source: source.dated or "")
        accepted = combine([*files, *releases[-most_releases:]])
    return History(combine(sources), newest_first(accepted))


def combine(sources: Collection[NoteSource]) -> list[EarlierNote]:
    """Make one list of the sources' notes, with the editors' changes."""
    listings = [source for source in sources if not source.is_pull]
    notes = [note for source in listings for note in source.notes]
    if pulls := sorted((source for source in sources if source.is_pull), key=attrgetter("dated")):
        notes = _with_merged(notes, pulls, _moving_forward(listings))
    return merge_notes(
        _edited(notes, {number: text for source in listings for number, text in source.overrides.items()})
    )


def _with_merged(
    listed: list[EarlierNote], pulls: list[NoteSource], releases: list[tuple[str, str]]
) -> list[EarlierNote]:
    """Add the notes of merged pull requests, oldest first, to the listed ones. `releases` pair a time with a tag.

    A release that lists its pull requests is believed. Otherwise a note has shipped when a changelog has its words,
    or when a release was published after it merged. One that a later x.y.0 lists nowhere was left out by its editors.
    One that was reverted before it shipped was never said, so its change can land again.
    """
    numbered = {note.pr for note in listed}
    itemised = {release_key(release) for note in listed if note.pr for release in note.releases}
    silent = [(at, tag) for at, tag in releases if release_key(tag) not in itemised]
    swept = [at for at, tag in releases if (key := release_key(tag)) in itemised and key[1] and len(key[0]) <= 2]
    left_out_before = (datetime.fromisoformat(swept[-1]) - _BRANCH_CUT).isoformat() if swept else ""
    unnumbered = {wording(note): at for at, note in enumerate(listed) if note.pr is None}
    reverted_at = _reverted_at(pulls)
    notes = list(listed)
    for merged_at, note in ((pull.dated or "", note) for pull in pulls for note in pull.notes if note.text):
        following = bisect_left(silent, (merged_at, ""))
        undone_at = reverted_at.get(note.pr)
        if note.pr in numbered:
            notes.append(note)
        elif (at := unnumbered.pop(wording(note), None)) is not None:
            notes[at] = replace(notes[at], pr=note.pr, author=notes[at].author or note.author)
        elif following < len(silent) and (undone_at is None or silent[following][0] < undone_at):
            notes.append(replace(note, releases=(silent[following][1],)))
        elif merged_at >= left_out_before and undone_at is None:
            notes.append(note)
    return notes


def _reverted_at(pulls: list[NoteSource]) -> dict[int | None, str]:
    """Tell when each pull request that stays undone was reverted."""
    reverts = [(pull.dated or "", note.pr or 0, of) for pull in pulls for note in pull.notes for of in pull.overrides]
    merged_at = {revert: at for at, revert, _ in reverts}
    undone_by = standing_reverts((revert, of) for _, revert, of in sorted(reverts, reverse=True))
    return {target: merged_at[revert] for target, revert in undone_by.items()}


def _moving_forward(sources: list[NoteSource]) -> list[tuple[str, str]]:
    """List the releases' times and tags in order, without patches to older versions, which ship another branch."""
    published = [(source.dated, source.release) for source in sources if source.dated and source.release]
    kept: list[tuple[str, str]] = []
    for at, tag in sorted(published, key=lambda each: (each[0], release_key(each[1]))):
        if not kept or release_key(tag) > release_key(kept[-1][1]):
            kept.append((at, tag))
    return kept


def _edited(notes: list[EarlierNote], overrides: dict[int, str | None]) -> Iterator[EarlierNote]:
    """Yield the notes with the editors' texts, less those withdrawn, and then the notes that only editors wrote."""
    for note in notes:
        if note.pr is None or note.pr not in overrides:
            yield note
        elif text := overrides[note.pr]:
            yield replace(note, text=text)
    known = {note.pr for note in notes}
    yield from (EarlierNote(text, pr) for pr, text in overrides.items() if text and pr not in known)
