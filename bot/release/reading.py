"""Reads the notes of a range's changes into accounts, before any editor's map. This is the slow part of a release."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, parent_numbers
from bot.change.kinds import prepares_release
from bot.change.merges import pull_in_message
from bot.change.title import read_title
from bot.model.limits import BODY_BYTES
from bot.model.origin import TITLE
from bot.model.pull import Pull
from bot.model.verdict import Status
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.origins.commit import marked, read_commit
from bot.origins.diff import MOST_NOTE_FILES, in_diff, unlisted_files
from bot.release.account import Account
from bot.release.changes import Change, ChangeKey, Range, change_names
from bot.release.drafts import Judged, drafted, judge_titles
from bot.release.entry import (
    HIDDEN,
    NOTED,
    Entry,
    Fate,
    Line,
    Outcome,
    entries_of,
    entry_for,
    named_pulls,
    new_notes,
)
from bot.release.listing import Listing, closest, words_of
from bot.release.note_files import changes_more_than_notes, follow_files, is_new
from bot.release.people import login_of
from bot.release.sharing import with_shared_drafts
from bot.release.undoing import already_shipped, find_reverts
from bot.review.parents import with_written_parents
from bot.rules.context import Context
from bot.text.versions import tag_key

_MAY_BREAK = re.compile("!|breaking", re.IGNORECASE)
_LONGEST_MESSAGE = BODY_BYTES // 4
# The tool has taken a file that was released, whatever its settings have become since.
_BY_TOOL_SETTINGS = frozenset({"malformed-fragment", "fragment-name", "unknown-component"})
_NO_CHANGE = Change(Pull(), (), only_joins=True)


def read_accounts(span: Range, shared: Context, listing: Listing) -> list[Account]:
    """Make an account for each change, and first one for the changelog's entries that belong to no change."""
    reader = _Reader(span, shared, listing)
    accounts = {key: reader.account(change) for key, change in reader.changes.items()}
    # A merge with no number, no title and no note is only git's bookkeeping.
    return [
        account
        for account in with_shared_drafts(accounts, span, shared.history)
        if account.change.pull.number or not account.change.only_joins or account.written[0].text
    ]


class _Reader:
    """Reads the notes of all changes and gives each to its owner. `account` then says what becomes of one change."""

    def __init__(self, span: Range, shared: Context, listing: Listing) -> None:
        self._span, self._shared, self._listing = span, shared, listing
        self.changes = {change.key: change for change in (_NO_CHANGE, *span.changes)}
        self._shipped = dict.fromkeys(already_shipped(span), span.start) | listing.shipped(span, shared.history)
        self._reverted = find_reverts(span, self._shipped)
        self._files = follow_files(span.changes, shared.config, self._reverted)
        self._contexts: dict[ChangeKey, Context] = {}
        self._notes: dict[ChangeKey, list[Note]] = defaultdict(list)
        self._named_by: dict[ChangeKey, ChangeKey] = {}
        self._nested: dict[ChangeKey | None, list[ChangeKey]] = defaultdict(list)
        self._line_words: set[tuple[str, ...]] = set()
        self._accounts: dict[tuple[ChangeKey, int], Account] = {}
        self._undid = defaultdict(list)
        for key, fate in self._reverted.items():
            self._undid[fate.by].append(key)
        lines = defaultdict(list)
        for line, writers in listing.lines(span.changes):
            lines[min(writers, key=self._reverted.__contains__, default=_NO_CHANGE.key)].append(line)
            self._line_words.add(words_of(line.text))
        for key, change in self.changes.items():
            self._nested[change.inside].append(key)
            for note in (*lines[key], *self._read(change)):
                self._hand_over(note, change)
        # What a person wrote for a release candidate is better than a new draft.
        drafts = {key for key, notes in self._notes.items() if notes and all(note.origin == TITLE for note in notes)}
        for entry in listing.of_candidates():
            for number in drafts.intersection(entry.parts.pulls):
                kind = entry.kind or entry.place.section or None
                self._notes[number].append(Note(entry.parts.text, kind, is_breaking=entry.place.is_urgent))
        self._titles = self._judged(self.changes.values())

    def _judged(self, changes: Iterable[Change]) -> dict[ChangeKey, Judged]:
        """Judge the titles of the changes that have no other note."""
        titled = (each for each in changes if [note.origin for note in self._notes[each.key]] == [TITLE])
        return judge_titles([(change, self._contexts[change.key]) for change in titled], self._shared)

    def _read(self, change: Change) -> list[Note]:
        """Read the notes that a change brings, with its note files as the range leaves them."""
        config, own = self._shared.config, self._files[change.key].values()
        files = [file for file in change.pull.files if not is_new(file, config)] + [note.file for note in own]
        pull = replace(change.pull, files=tuple(files))
        # A review reads only so many note files, and a release reads them all.
        readings = (
            [read_notes(pull.body, config.dialect), *in_diff(pull, config, most=None)]
            if len(own) >= MOST_NOTE_FILES
            else []
        )
        ignored = _BY_TOOL_SETTINGS if any(note.is_deleted for note in own) else frozenset()
        context = replace(self._shared, pull=pull, ignored=ignored, readings=readings)
        self._contexts[change.key] = context
        # A merge shows again the entries that the changes inside it wrote.
        nested = {note.text for key in self._nested[change.key] for note in self._contexts[key].notes}
        notes = new_notes(context) if context.status.has_note else []
        return [
            note
            for note in notes
            if not (note.origin.path and (note.text in nested or self._listing.is_superseded(note)))
        ]

    def _hand_over(self, note: Note, bringer: Change) -> None:
        """Give a note to the first pull request of the range that it names, or else to the change that brought it."""
        key = bringer.key
        stays = key in self._reverted or self._withdrawal(note, key)
        named = [number for number in named_pulls(note) if number in self.changes and not stays]
        if changes_more_than_notes(bringer.pull, self._shared.config):
            # A change that was reverted earlier has landed again, with its old note.
            named = [number for number in named if self._reverted.get(number, NOTED).by not in self._contexts]
        owner = key if key in named else min(named, key=self._reverted.__contains__, default=key)
        self._named_by |= {number: key for number in named if number != key}
        self._notes[owner].append(note)

    def account(self, change: Change, depth: int = BACKPORT_DEPTH) -> Account:
        """Make a change's account, with those of the pull requests that it backports, to this depth."""
        key, pulls = change.key, self._span.pulls
        if (key, depth) in self._accounts:
            return self._accounts[key, depth]
        if key not in self._contexts:
            self._notes[key] = self._read(change)
            self._titles |= self._judged([change])
        context, entries = self._contexts[key], self._entries(change)
        # A backport takes its parent's note, whatever has become of that parent here.
        if depth == BACKPORT_DEPTH and (fate := self._reverted.get(key) or self._why_no_news(change, entries)):
            entries = [replace(entry, fate=fate) for entry in entries]
        numbers = parent_numbers(change.pull)[: MOST_PARENTS if depth else 0]
        parents = (self.changes.get(number) or Change(pulls[number], ()) for number in numbers if number in pulls)
        unlisted = unlisted_files(context.pull) if context.config.notes.in_diff else None
        self._accounts[key, depth] = Account(
            change,
            with_written_parents(context, pulls) if numbers else context,
            tuple(replace(entry, commit=entry.commit or change.sha) for entry in entries),
            parents=tuple(self.account(parent, depth - 1) for parent in parents),
            obstacles=(f"{unlisted} Read the range from a clone, or give the note in a map.",) if unlisted else (),
        )
        return self._accounts[key, depth]

    def _entries(self, change: Change) -> list[Entry]:
        """Make an entry of each note, with its fate so far, and one with no text for each note that is lacking."""
        key, context = change.key, self._contexts[change.key]
        notes, config, categories = self._notes[key], context.config, self._span.categories
        # The title is the note of last resort.
        if change.only_joins or key in self._named_by or len(notes) > 1:
            notes = [note for note in notes if note.origin != TITLE]
        mark = _breaking_mark(change, context)
        is_breaking = mark.is_breaking or any(note.is_breaking for note in notes)
        pull = replace(context.pull, author=login_of(change, self._span))

        def entries_from(notes: list[Note], mark: Note) -> list[Entry]:
            entries = entries_of(marked(notes, mark), pull, config)
            entries = [replace(entry, fate=self._fate(entry.note, change), past=context.past) for entry in entries]
            entries = [categories.filed(entry, pull, config, has_labels=not self._span.from_clone) for entry in entries]
            return [
                drafted(entry, context, self._titles[key]) if entry.note.origin == TITLE else entry for entry in entries
            ]

        entries = entries_from(
            [note for note in notes if isinstance(note, Line)], replace(mark, is_breaking=is_breaking)
        )
        listed = [entry.text for entry in entries]
        others = (
            [change.stated]
            if change.stated
            else entries_from([note for note in notes if not isinstance(note, Line)], mark)
        )
        for entry in others:
            is_alike = words_of(entry.text) in self._line_words or closest(entry.text, listed)
            fate = Fate(Outcome.DUPLICATE, "The changelog has an entry for it.", is_guess=not is_alike)
            entries.append(replace(entry, fate=fate) if is_alike or len(others) <= len(listed) else entry)
        unread = (each for each in context.notes.readings if each.problem and each.origin.is_new)
        gaps = [Fate(Outcome.MISSING, f"{each.origin.path} is left out. {each.problem}") for each in unread]
        if not (entries or gaps):
            gaps = [categories.exclusion(pull) or self._why_no_note(change, context)]
        return entries + [replace(entry_for(Note(""), pull, config), past=context.past, fate=fate) for fate in gaps]

    def _fate(self, note: Note, change: Change) -> Fate:
        """Decide what becomes of one note, unless its whole change is reverted or is no news."""
        key = change.key
        if fate := self._withdrawal(note, key) or self._by_place(note, change):
            return fate
        if note.is_hidden:
            return HIDDEN
        if note.origin == TITLE and note.text == "Merge commit from fork":
            return Fate(Outcome.MISSING, "GitHub gives this title to the fix for a security advisory. Write its note.")
        if note.origin == TITLE and not note.is_breaking and (reason := self._titles[key].why_unwanted):
            return _spared(reason)
        if undone := self._undid[key]:
            reason = f"It reverts {change_names(undone)}, which is left out. Check that its own note holds."
            return Fate(Outcome.PUBLISHED, reason, is_guess=True)
        if key in self._named_by:
            return Fate(Outcome.PUBLISHED, f"Its note was added by {change_names([self._named_by[key]])}.")
        return Fate(Outcome.PUBLISHED, "Its title is its note.") if note.origin == TITLE else NOTED

    def _withdrawal(self, note: Note, key: ChangeKey) -> Fate | None:
        """Settle a note whose file a later change deleted."""
        file = self._files[key].get(note.origin.path or "")
        if file and file.withdrawn_by:
            return Fate(
                Outcome.REVERTED, f"Its note was deleted by {change_names([file.withdrawn_by])}.", is_guess=True
            )
        return None

    def _by_place(self, note: Note, change: Change) -> Fate | None:
        """Settle a changelog entry that stands under an earlier release. A rebase may have left it there."""
        listing = self._listing
        release = None if isinstance(note, Line) else listing.release_with(note)
        if not (release and release.name and listing.previous):
            return None
        version, stands = tag_key(release.name), f"Its entry stands under {release.name}"
        is_older = version <= tag_key(listing.previous)
        is_own = change.key in note.pulls if note.pulls else changes_more_than_notes(change.pull, self._shared.config)
        if is_older and is_own:
            return Fate(Outcome.PUBLISHED, f"{stands}, which did not have it. Move it from there.", is_guess=True)
        if is_older or (version[1] and listing.name and version < tag_key(listing.name)):
            return Fate(Outcome.DUPLICATE, f"{stands}.", is_guess=True)
        return None

    def _why_no_note(self, change: Change, context: Context) -> Fate:
        """Say why a change has no note, and whether it lacks one."""
        key, own = change.key, new_notes(context)
        if key in self._named_by:
            return Fate(Outcome.PUBLISHED, f"A note of {change_names([self._named_by[key]])} names it too.")
        if context.exemption:
            return Fate(Outcome.EXEMPT, f"{context.exemption.capitalize()}.")
        if others := [number for note in own for number in named_pulls(note) if number != key]:
            return Fate(Outcome.NONE, f"Its note is for {change_names(others)}.")
        if reason := _why_none(change, context):
            return Fate(Outcome.NONE, reason)
        if noted := [other for other in (*self._nested[key], change.inside) if other and self._notes[other]]:
            return Fate(Outcome.NONE, f"It came with the note of {change_names(noted[:1])}.", is_guess=True)
        if any(map(self._listing.is_superseded, own)):
            return Fate(Outcome.NONE, "The changelog no longer has its entry.", is_guess=True)
        if not change.pull.number:
            return Fate(Outcome.DIRECT, "It names no pull request, and has no note.")
        if context.spared and not _breaking_mark(change, context).is_breaking:
            return _spared(context.spared)
        return Fate(Outcome.MISSING, _why_missing(context, from_clone=self._span.from_clone))

    def _why_no_news(self, change: Change, entries: Sequence[Entry]) -> Fate | None:
        """Say why a change is no news here: it is to other packages alone, or it has shipped."""
        if self._span.is_elsewhere(change) and change.key not in self._named_by:
            return Fate(Outcome.EXEMPT, f"It changes nothing under {self._span.folder}/.", is_firm=True)
        release = self._shipped.get(change.key)
        if release and (entries[0].text or entries[0].fate.outcome not in (Outcome.NONE, Outcome.EXEMPT)):
            return Fate(Outcome.DUPLICATE, f"It has already shipped, in {release}.", is_guess=True, is_firm=True)
        return None


def _breaking_mark(change: Change, context: Context) -> Note:
    """Read whether the change's title, its description or any of its commits says that it is breaking, and why."""
    marks = [context.notes.commit]
    for commit in change.commits:
        if _MAY_BREAK.search(commit.message):
            said = pull_in_message(commit.message[:_LONGEST_MESSAGE])
            body = read_notes(said.body, context.config.dialect)
            marks.append(read_commit(said.title, body, context.config, context.template))
    return max(marks, key=lambda mark: (mark.is_breaking, bool(mark.explanation)))


def _why_none(change: Change, context: Context) -> str | None:
    """Say why a change certainly needs no note."""
    if context.waiver or context.notes.is_mended:
        return f"It needs no note: {context.waiver or 'it mends earlier notes'}."
    if context.status is Status.NONE:
        by_label = context.notes.status is not Status.NONE
        return "Its label says that it needs no note." if by_label else "Its author gives no note."
    if context.notes.is_misplaced:
        return None
    if prepares_release(read_title(change.pull.title)):
        return "It needs no note: it prepares a release."
    return "It needs no note: it only joins two branches." if change.only_joins else None


def _why_missing(context: Context, *, from_clone: bool) -> str:
    if context.notes.status is Status.NONE:
        return f"It says none, but its label {context.label_requiring_note} calls for a note."
    if context.notes.is_misplaced:
        return "Its note is in its description, where this project's notes do not count."
    if context.config.notes.in_diff and not context.notes.blocks:
        return unlisted_files(context.pull) or "It adds no note."
    if any(block.is_placeholder for block in context.notes.blocks):
        return "Its block holds a placeholder."
    if context.notes.blocks:
        return "Its block is empty."
    if from_clone:
        return "Its commit message has no release-note block. Git does not have its description."
    return "It has no release-note block."


def _spared(reason: str) -> Fate:
    return Fate(Outcome.NONE, f"It seems to need no note: {reason}.", is_guess=True)
