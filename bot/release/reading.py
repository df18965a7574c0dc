"""Reads the notes of a range's changes into accounts, before any editor's map. This is the slow part of a release."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, parent_numbers
from bot.change.kinds import prepares_release
from bot.change.merges import pull_in_message
from bot.change.title import read_title
from bot.model.limits import BODY_BYTES
from bot.model.origin import TITLE, Origin
from bot.model.pull import ChangedFile
from bot.model.verdict import NONE, Status
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.origins.commit import marked, read_commit
from bot.origins.diff import unlisted_files
from bot.release.account import Account
from bot.release.changes import Change, ChangeKey, Range, change_names
from bot.release.entry import HIDDEN, NOTED, Entry, Fate, Outcome, entries_of, entry_for, named_pulls, new_notes
from bot.release.note_files import all_readings, changes_more_than_notes, follow_files, is_new
from bot.release.undoing import already_shipped, find_reverts
from bot.rules.context import Context
from bot.settings.formats import REST

_MAY_BREAK = re.compile("!|breaking", re.IGNORECASE)
_LONGEST_MESSAGE = BODY_BYTES // 4
# The tool has taken a file that was released, whatever its settings have become since.
_BY_TOOL_SETTINGS = frozenset({"malformed-fragment", "fragment-name", "unknown-component"})
_UPKEEP = ("chore", "refactor")


def read_accounts(span: Range, shared: Context, listed: Mapping[ChangeKey, str]) -> list[Account]:
    """Make an account for each change. `listed` has the earlier release under which a changelog lists any of them."""
    reader = _Reader(span, shared, listed)
    accounts = (reader.account(change) for change in span.changes)
    # A merge with no number, no title and no note is only git's bookkeeping.
    return [
        account
        for account in accounts
        if account.change.pull.number or not account.change.only_joins or any(note.text for note in account.written)
    ]


def with_ignored(account: Account, rules: frozenset[str]) -> Account:
    """Add the rules that were silenced on a change's pull request."""
    context, [first, *_] = replace(account.context, ignored=account.context.ignored | rules), account.written
    excused = replace(first, fate=Fate(Outcome.NONE, "`/release-note ignore` excused it from a note."))
    is_excused = "missing-note" in rules and first.fate.outcome is Outcome.MISSING
    return replace(account, context=context, written=(excused,) if is_excused else account.written)


class _Reader:
    def __init__(self, span: Range, shared: Context, listed: Mapping[ChangeKey, str]) -> None:
        self._span, self._shared = span, shared
        self._changes = {change.key: change for change in span.changes}
        self._shipped = {**dict.fromkeys(already_shipped(span), span.start), **listed}
        self._reverts = find_reverts(span, self._shipped)
        self._undid: dict[ChangeKey, list[ChangeKey]] = defaultdict(list)
        for target, revert in self._reverts.undone_by.items():
            self._undid[revert].append(target)
        self._files: dict[ChangeKey, list[ChangedFile]] = defaultdict(list)
        self._withdrawn: dict[tuple[ChangeKey, str | None], ChangeKey] = {}
        self._released: set[ChangeKey] = set()
        for note in follow_files(span.changes, shared.config, self._reverts.undone_by):
            self._files[note.added_by].append(note.file)
            if note.is_withdrawn and note.deleted_by:
                self._withdrawn[note.added_by, note.file.filename] = note.deleted_by
            elif note.deleted_by:
                self._released.add(note.added_by)
        self._contexts: dict[ChangeKey, Context] = {}
        self._notes: dict[ChangeKey, list[Note]] = defaultdict(list)
        self._noted_by: dict[ChangeKey, ChangeKey] = {}
        self._nested: dict[ChangeKey | None, list[ChangeKey]] = defaultdict(list)
        self._accounts: dict[tuple[ChangeKey, int], Account] = {}
        for change in span.changes:
            self._nested[change.inside].append(change.key)
            self._read(change)

    def _read(self, change: Change) -> None:
        """Read a change's notes, and give each to the pull request that it names, if the range has that."""
        key, config = change.key, self._shared.config
        files = [file for file in change.pull.files if not is_new(file, config)] + self._files[key]
        pull, ignored = (
            replace(change.pull, files=tuple(files)),
            _BY_TOOL_SETTINGS if key in self._released else frozenset(),
        )
        context = self._contexts[key] = replace(
            self._shared, pull=pull, ignored=ignored, readings=all_readings(pull, config)
        )
        # A merge shows again the entries that the changes inside it wrote.
        nested = {note.text for inner in self._nested[key] for note in self._contexts[inner].notes if note.origin.path}
        for note in new_notes(context) if context.status.has_note else ():
            stays = self._reverted(key) or (key, note.origin.path) in self._withdrawn
            owners = [] if stays else [number for number in named_pulls(note) if self._can_own(number, change)]
            self._noted_by |= {owner: key for owner in owners if owner != key}
            if not (note.origin.path and note.text in nested):
                standing = [owner for owner in owners if not self._reverted(owner)]
                self._notes[key if key in owners else [*standing, *owners, key][0]].append(note)

    def _can_own(self, number: int, bringer: Change) -> bool:
        """Tell whether the range has the pull request, unless it was reverted before this change brought it back."""
        revert = self._reverts.undone_by.get(number)
        is_back = revert in self._contexts and changes_more_than_notes(bringer.pull, self._shared.config)
        return number in self._changes and not is_back

    def account(self, change: Change, depth: int = BACKPORT_DEPTH) -> Account:
        key = change.key
        if (key, depth) in self._accounts:
            return self._accounts[key, depth]
        context = self._contexts.get(key) or self._read_parent(change)
        numbers = filter(self._span.pulls.__contains__, parent_numbers(change.pull)[: MOST_PARENTS if depth else 0])
        parents = (self._changes.get(number) or Change(self._span.pulls[number], ()) for number in numbers)
        account = Account(
            change,
            context,
            tuple(replace(entry, commit=entry.commit or change.sha) for entry in self._entries(change, context)),
            excluded=self._reverted(key) or self._not_new(change),
            parents=tuple(self.account(parent, depth - 1) for parent in parents),
            remarks=tuple(self._remarks(key)),
            obstacles=tuple(_unlisted(context)),
        )
        return self._accounts.setdefault((key, depth), account)

    def _read_parent(self, parent: Change) -> Context:
        context = self._contexts[parent.key] = replace(self._shared, pull=parent.pull)
        self._notes[parent.key] = new_notes(context) if context.status.has_note else []
        return context

    def _entries(self, change: Change, context: Context) -> list[Entry]:
        """Make an entry of each note, with its fate so far, and one with no text for each note that is lacking."""
        key, config = change.key, context.config
        # Git knows an author's name, which is not a login.
        pull = replace(context.pull, author="") if self._span.from_clone else context.pull
        is_spoken_for = change.only_joins or key in self._noted_by
        notes = [note for note in self._notes[key] if note.origin != TITLE or not is_spoken_for]
        notes = [_in_house_case(note, context) if note.origin == TITLE else note for note in notes]
        notes = marked(notes, breaking_mark(change, context))
        entries = [
            replace(entry, fate=self._fate(entry.note, key, context)) for entry in entries_of(notes, pull, config)
        ]
        blank = entry_for(Note(""), pull, config)
        entries += [
            replace(blank, note=Note("", origin=origin), fate=Fate(Outcome.MISSING, why))
            for origin, why in _unread(context)
        ]
        return entries or [replace(blank, fate=self._why_no_note(change, context))]

    def _fate(self, note: Note, key: ChangeKey, context: Context) -> Fate:
        if deleter := self._withdrawn.get((key, note.origin.path)):
            return Fate(Outcome.REVERTED, f"Its note was deleted by {change_names([deleter])}.", is_guess=True)
        if note.is_hidden:
            return HIDDEN
        if key in self._noted_by:
            return Fate(Outcome.PUBLISHED, f"Its note was added by {change_names([self._noted_by[key]])}.")
        if note.origin != TITLE:
            return NOTED
        if not note.is_breaking and (reason := _unseen_by_users(context)):
            return Fate(Outcome.NONE, reason, is_guess=True)
        return Fate(Outcome.PUBLISHED, "Its title is its note.")

    def _why_no_note(self, change: Change, context: Context) -> Fate:
        key = change.key
        if key in self._noted_by:
            return Fate(Outcome.PUBLISHED, f"A note of {change_names([self._noted_by[key]])} names it too.")
        if context.exemption:
            return Fate(Outcome.EXEMPT, f"{context.exemption.capitalize()}.")
        if others := [number for note in new_notes(context) for number in named_pulls(note)]:
            return Fate(Outcome.NONE, f"Its note is for {change_names(others)}.")
        if reason := _why_none(change, context):
            return Fate(Outcome.NONE, reason)
        if noted := [other for other in (*self._nested[key], change.inside) if other and self._notes[other]]:
            return Fate(
                Outcome.NONE, f"It was merged together with the note of {change_names(noted[:1])}.", is_guess=True
            )
        if not change.pull.number:
            return Fate(Outcome.DIRECT, "It names no pull request, and has no note.")
        return Fate(Outcome.MISSING, _why_missing(context, from_clone=self._span.from_clone))

    def _reverted(self, key: ChangeKey) -> Fate | None:
        if revert := self._reverts.undone_by.get(key):
            return Fate(Outcome.REVERTED, f"Reverted by {change_names([revert])}.", by=revert)
        if targets := self._reverts.cancelled.get(key):
            return Fate(Outcome.REVERTED, f"It reverts {change_names(targets)}, in the same range.")
        return None

    def _not_new(self, change: Change) -> Fate | None:
        """Say why a change is no news here: it has shipped, or it is to other packages alone."""
        folder, pull = self._span.folder, change.pull
        is_inside = pull.cut_short or any(file.filename.startswith(f"{folder}/") for file in pull.files)
        if folder and not is_inside and change.key not in self._noted_by:
            return Fate(Outcome.EXEMPT, f"It changes nothing under {folder}/.")
        return shipped_in(self._shipped.get(change.key))

    def _remarks(self, key: ChangeKey) -> Iterator[str]:
        if self._undid[key] and self._notes[key] and not self._reverted(key):
            yield f"It reverts {change_names(self._undid[key])}, which is left out. Check that its own note holds."


def shipped_in(release: str | None) -> Fate | None:
    return Fate(Outcome.DUPLICATE, f"It has already shipped, in {release}.", is_guess=True) if release else None


def breaking_mark(change: Change, context: Context) -> Note:
    """Read whether the change's title, its description or any of its commits says that it is breaking, and why."""
    # krel goes by the label alone.
    marks = [context.notes.commit, Note("", is_breaking=context.pull.has_label(context.config.labels.action_required))]
    for commit in change.commits:
        if _MAY_BREAK.search(commit.message):
            said = pull_in_message(commit.message[:_LONGEST_MESSAGE])
            body = read_notes(said.body, context.config.dialect)
            marks.append(read_commit(said.title, body, context.config, context.template))
    return max(marks, key=lambda mark: (mark.is_breaking, bool(mark.explanation)))


def _unread(context: Context) -> Iterator[tuple[Origin, str]]:
    for reading in context.notes.readings:
        if reading.problem and reading.origin.is_new:
            yield reading.origin, f"{reading.origin.path} is left out. {reading.problem}"


def _unlisted(context: Context) -> Iterator[str]:
    if context.config.notes.in_diff and (reason := unlisted_files(context.pull)):
        yield f"{reason} Read the range from a clone, or give the note in a map."


def _why_none(change: Change, context: Context) -> str | None:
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


def _unseen_by_users(context: Context) -> str | None:
    """Why the title that stands as the note is not worth publishing. A commit type with its own section always is."""
    commit_type = context.notes.commit.type
    kinds = {kind for listed in context.config.changelog.sections.values() for kind in listed}
    if commit_type in kinds:
        return None
    if commit_type in _UPKEEP and kinds and REST not in kinds:
        return f"The changelog has no section for `{commit_type}:`."
    from bot.drafting.propose import propose  # Slow to load, and only titles need it.

    draft = propose(context)
    return draft.reason if draft.text == NONE else None


def _in_house_case(title: Note, context: Context) -> Note:
    """Give a title's opening verb the letter case that the project's notes have."""
    capital = context.style["capital"]
    if not (title.verb and title.opening and context.style.has_record and capital.usual in ("upper", "lower")):
        return title
    text, at = title.text, title.opening.start
    letter = text[at].upper() if capital.usual == "upper" else text[at].lower()
    return replace(title, text=text[:at] + letter + text[at + 1 :])
