"""What becomes of each pull request of a range. The changelog and the audit both come from this."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, parent_numbers
from bot.change.merges import pull_in_message
from bot.history.index import History
from bot.model.limits import BODY_BYTES
from bot.model.origin import DESCRIPTION, TITLE
from bot.model.pull import Pull
from bot.model.verdict import NONE, Parent, Status
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.origins.commit import marked, read_commit
from bot.origins.maps import Maps, Override
from bot.release.entry import Entry, backported, entries_of, entry_for, named_pulls, new_notes, quieted
from bot.release.maps import applied, no_effect, why_idle
from bot.release.merged import Cancelled, Merged, PullOrCommit, Range, already_shipped, cancelled, change_name
from bot.release.withdrawn import withdrawn
from bot.review.parents import may_inherit, with_parents
from bot.rules.context import Context
from bot.settings.formats import REST
from bot.text.versions import release_key, series_of, version_in_tag


class ReleaseOutcome(StrEnum):
    """What the changelog does with a merged pull request."""

    PUBLISHED = "published"
    NONE = "none"
    MISSING = "missing"
    REVERTED = "reverted"
    DUPLICATE = "duplicate"
    EXEMPT = "exempt"
    DIRECT = "direct"
    """A commit that has no note, and no pull request in which to give it one."""


_NO_MAP = Override.model_construct()
_MAY_BREAK = re.compile("!|breaking", re.IGNORECASE)
_LONGEST_MESSAGE = BODY_BYTES // 4
_UPKEEP = ("chore", "refactor")
_COUNTS_FOR_RELEASE = (ReleaseOutcome.PUBLISHED, ReleaseOutcome.MISSING, ReleaseOutcome.DIRECT)


@dataclass(frozen=True, slots=True)
class Account:
    """One pull request's outcome, with the reason for it and the entries that it gives."""

    merged: Merged
    context: Context
    outcome: ReleaseOutcome
    reason: str
    entries: tuple[Entry, ...] = ()
    warnings: tuple[str, ...] = ()
    override: Override | None = None
    unmapped: tuple[Entry, ...] = ()
    """What a map's text would replace: the entries, or one with no text. Empty where no map could publish it."""
    repeats: tuple[PullOrCommit, ...] = ()
    """The earlier changes that have its very words, if that is why it is left out."""
    noted_by: PullOrCommit | None = None
    """The other change that brought a note for it."""
    unread: tuple[str, ...] = ()
    """Why each of its notes that could not be read is left out."""

    @property
    def is_missing(self) -> bool:
        return self.outcome is ReleaseOutcome.MISSING


def account_for(span: Range, shared: Context, maps: Maps) -> list[Account]:
    """What becomes of each pull request. `shared` holds the config, history and template; its own pull is unused."""
    undone = cancelled(span)
    shipped = dict.fromkeys(already_shipped(span) | _listed_in(span.start, shared.history), span.start) | span.listed
    deleted = withdrawn(span, shared.config, undone.reverted_by)
    notes = _Notes(span, shared, maps)
    for change in span.changes:
        if change.key not in undone.reverted_by and not change.stated:
            notes.hand_over(change, but=deleted.get(change.key, ()))
    first_with: dict[object, PullOrCommit] = {}
    accounts = []
    for merged in span.changes:
        account = _reverted(notes.account(merged), undone)
        if merged.key in deleted:
            account = _without_deleted(account, deleted[merged.key], notes)
        if merged.key in shipped and account.outcome in _COUNTS_FOR_RELEASE:
            account = _left_out(account, ReleaseOutcome.DUPLICATE, f"It has already shipped, in {shipped[merged.key]}.")
        accounts.append(_with_idle_map(_without_repeats(account, first_with)))
    return accounts


def _left_out(account: Account, outcome: ReleaseOutcome, reason: str) -> Account:
    return replace(account, outcome=outcome, reason=reason, entries=(), warnings=(), unmapped=(), unread=())


def _without_deleted(account: Account, deleted_by: Mapping[str, Merged], notes: "_Notes") -> Account:
    """Drop the entries whose files were deleted. One that was only moved stays, and so does an editor's text."""
    kept, deleters = [], []
    for entry in account.entries:
        deleter = None if entry.edited else deleted_by.get(entry.note.origin.path or "")
        if deleter and not any(it.text == entry.text for it in notes.account(deleter).entries):
            deleters.append(deleter.key)
        else:
            kept.append(entry)
    if not deleters:
        return account
    if kept:
        warning = f"A note of its own is left out, since {_listed(deleters)} deleted the file."
        return replace(account, entries=tuple(kept), warnings=(*account.warnings, warning))
    return _left_out(account, ReleaseOutcome.REVERTED, f"Its note was deleted by {_listed(deleters)}.")


def _with_idle_map(account: Account) -> Account:
    """Add a warning that says why the change's map has no effect, if it has none."""
    override, noted = account.override, [entry for entry in account.unmapped if entry.text]
    if not override:
        return account
    if account.repeats or not account.unmapped:
        why: str | None = account.reason
    elif override.do_not_publish and not noted and account.context.status is Status.NONE:
        why = "There is no note to withhold."
    else:
        why = why_idle(override, account.unmapped, account.context.config)
    return replace(account, warnings=(*account.warnings, no_effect(why))) if why else account


def _listed_in(previous: str, history: History) -> set[int]:
    """The pull requests that the changelog lists under the previous release, or an earlier patch of its series."""
    version = version_in_tag(previous)
    if not version:
        return set()
    newest, series = release_key(version), series_of(version)
    releases = {release for note in history.notes for release in note.releases}
    out = {it for it in releases if series_of(it.lstrip("vV")) == series and release_key(it) <= newest}
    return {note.pr for note in history.notes if note.pr and not out.isdisjoint(note.releases)}


class _Notes:
    """Finds the entries of each change: its own, those that another change brought for it, or else its parents'."""

    def __init__(self, span: Range, shared: Context, maps: Maps) -> None:
        self._span, self._shared, self._maps = span, shared, maps
        self._landed = {change.number for change in span.merged}
        self._commits = span.commits_by_change()
        self._own: dict[PullOrCommit, tuple[Context, list[Note]]] = {}
        self._noted_by: dict[PullOrCommit, PullOrCommit] = {}
        self._handed: dict[PullOrCommit, list[Note]] = {}
        self._known: dict[tuple[PullOrCommit, int], tuple[Context, list[Entry]]] = {}

    def hand_over(self, change: Merged, but: Container[str | None]) -> None:
        """Give each of a change's notes that names another pull request of the range to that one."""
        _, notes = self._read(change.key, change.pull)
        for note in [note for note in notes if named_pulls(note) and note.origin.path not in but]:
            self._noted_by |= {number: change.key for number in note.pulls if number != change.number}
            if note.pulls[0] in self._landed and change.number not in note.pulls:
                notes.remove(note)
                self._handed.setdefault(note.pulls[0], []).append(note)

    def account(self, merged: Merged) -> Account:
        override = self._maps.get(merged.number or 0)
        if merged.stated:
            context, unmapped = self._shared, [merged.stated]
            entries = self._mapped(merged.key, unmapped)
        else:
            context, unmapped = self._resolved(merged.key, merged.pull, BACKPORT_DEPTH)
            entries = [quieted(entry) for entry in self._mapped(merged.key, unmapped)]
        entries = [replace(entry, commit=entry.commit or merged.sha) for entry in entries]
        unmapped = [replace(quieted(entry), commit=entry.commit or merged.sha) for entry in unmapped]
        unread = tuple(_unread(context))
        warnings = unread if entries else ()
        if override and not merged.stated and override.is_behind(context.reading):
            warnings += ("The author changed the note after the map file was written.",)
        noted_by = self._noted_by.get(merged.key)
        if override and override.do_not_publish:
            outcome, reason, unread = ReleaseOutcome.NONE, "A map file withholds its note.", ()
        elif entries:
            outcome, reason = ReleaseOutcome.PUBLISHED, _why_published(context, entries, noted_by)
        elif unread:
            outcome, reason = ReleaseOutcome.MISSING, " ".join(unread)
        elif unmapped[0].note.is_hidden:
            outcome, reason = ReleaseOutcome.NONE, "Its note is marked as not for publishing."
        else:
            outcome, reason = self._without_entries(merged, context)
        mappable = tuple(unmapped) if merged.number or entries else ()
        account = Account(merged, context, outcome, reason, tuple(entries), warnings, override, mappable)
        if self._is_elsewhere(context.pull) and not noted_by:
            return _left_out(account, ReleaseOutcome.EXEMPT, f"It changes nothing under {self._span.folder}/.")
        return replace(account, noted_by=noted_by, unread=unread)

    def _without_entries(self, merged: Merged, context: Context) -> tuple[ReleaseOutcome, str]:
        if merged.stated:
            return ReleaseOutcome.MISSING, "Its text is empty."
        if merged.key in self._noted_by:
            return ReleaseOutcome.PUBLISHED, f"A note of {change_name(self._noted_by[merged.key])} names it too."
        if context.exemption:
            return ReleaseOutcome.EXEMPT, f"{context.exemption.capitalize()}."
        if others := [number for note in new_notes(context) for number in named_pulls(note)]:
            return ReleaseOutcome.NONE, f"Its note is for {_listed(others)}."
        if reason := _why_none(context):
            return ReleaseOutcome.NONE, reason
        if not merged.number:
            return ReleaseOutcome.DIRECT, "It names no pull request, and has no note."
        return ReleaseOutcome.MISSING, _why_missing(context, from_clone=self._span.from_clone)

    def _is_elsewhere(self, pull: Pull) -> bool:
        """Whether the change is to other packages alone."""
        folder = self._span.folder
        is_inside = any(file.filename.startswith(f"{folder}/") for file in pull.files)
        return bool(folder) and not (pull.cut_short or is_inside)

    def _read(self, key: PullOrCommit, pull: Pull) -> tuple[Context, list[Note]]:
        """Read a change's own notes, once. They take the breaking mark of any of its commits."""
        if key not in self._own:
            pull, config = self._span.pulls.get(pull.number or 0, pull), self._shared.config
            context = replace(self._shared, pull=pull, ignored=self._span.ignored.get(pull.number or 0, frozenset()))
            notes = new_notes(context) if context.status.has_note else []
            for commit in self._commits.get(key, ()):
                if notes and _MAY_BREAK.search(commit.message):
                    said = pull_in_message(commit.message[:_LONGEST_MESSAGE])
                    body = read_notes(said.body, config.dialect)
                    notes = marked(notes, read_commit(said.title, body, config, context.template))
            if notes and context.notes.is_title:
                is_seen = notes[0].is_breaking or not _unseen_by_users(context)
                notes = [_in_house_case(note, context) for note in notes if is_seen]
            self._own[key] = context, notes
        return self._own[key]

    def _mapped(self, key: PullOrCommit, entries: list[Entry]) -> list[Entry]:
        override = self._maps.get(key) if isinstance(key, int) else None
        return applied(override or _NO_MAP, entries, self._shared.config)

    def _resolved(self, key: PullOrCommit, pull: Pull, depth: int) -> tuple[Context, list[Entry]]:
        """Give a change's entries before any map, or else one with no text."""
        if (key, depth) in self._known:
            return self._known[key, depth]
        context, notes = self._read(key, pull)
        pull, config = context.pull, context.config
        if key in self._handed:
            notes = [note for note in notes if note.origin != TITLE] + marked(self._handed[key], context.notes.commit)
        numbers = parent_numbers(pull)[:MOST_PARENTS] if depth else ()
        parents, theirs = {}, []
        for number in filter(self._span.pulls.__contains__, numbers):
            parent, entries = self._resolved(number, self._span.pulls[number], depth - 1)
            entries = self._mapped(number, entries)
            parents[number] = _parent(number, parent, entries)
            theirs += entries
        # Git knows an author's name, which is not a login.
        credited = replace(pull, author="") if self._span.from_clone else pull
        entries = entries_of(notes, credited, config)
        if entries:
            # A backport's own note is still credited to those who made the change.
            authors = [author for entry in theirs for author in entry.authors]
            authors = authors or [parent.author for parent in parents.values() if parent.author and credited.author]
            entries = [replace(entry, authors=tuple(dict.fromkeys(authors)) or entry.authors) for entry in entries]
        elif numbers and may_inherit(context):
            context, entries = with_parents(context, parents.get), [backported(entry, pull, config) for entry in theirs]
        self._known[key, depth] = context, entries or [entry_for(Note(""), credited, config)]
        return self._known[key, depth]


def _parent(number: int, context: Context, entries: list[Entry]) -> Parent:
    if not entries:
        return Parent(number, Status.NONE if context.status.has_note else context.status, None, context.pull.author)
    status = Status.ACTION_REQUIRED if any(entry.action_required for entry in entries) else Status.NOTE
    return Parent(number, status, "\n\n".join(entry.text for entry in entries), context.pull.author)


def _unread(context: Context) -> Iterator[str]:
    for reading in context.notes.readings:
        if reading.problem and reading.origin.is_new:
            yield f"{reading.origin.path} is left out. {reading.problem}"


def _why_published(context: Context, entries: list[Entry], noted_by: PullOrCommit | None) -> str:
    if noted := [parent.number for parent in context.parents if parent.note]:
        return f"A backport: it takes the note of {_listed(noted)}.{_silent_parents(context)}"
    if entries[0].edited:
        return "A map file gives its text."
    if noted_by:
        return f"Its note was added by {change_name(noted_by)}."
    return "Its title is its note." if context.notes.is_title else "It has a note."


def _why_none(context: Context) -> str | None:
    if context.waiver or context.notes.is_mended:
        return f"It needs no note: {context.waiver or 'it mends earlier notes'}."
    if context.status is not Status.NONE:
        return _unseen_by_users(context) if context.notes.is_title else None
    if "missing-note" in context.ignored:
        return "`/release-note ignore` excused it from a note."
    by_label = context.notes.status is not Status.NONE
    return "Its label says that it needs no note." if by_label else "Its author gives no note."


def _why_missing(context: Context, *, from_clone: bool) -> str:
    if context.parents:
        return f"A backport with no note of its own.{_silent_parents(context)}"
    if context.notes.status is Status.NONE:
        return f"It says none, but its label {context.label_requiring_note} calls for a note."
    if context.notes.is_misplaced:
        return "Its note is in its description, where this project's notes do not count."
    if context.config.notes.in_diff and not context.notes.blocks:
        return "It adds no note."
    if any(block.is_placeholder for block in context.notes.blocks):
        return "Its block holds a placeholder."
    if context.notes.blocks:
        return "Its block is empty."
    if from_clone:
        return "Its commit message has no release-note block. Git does not have its description."
    return "It has no release-note block."


def _silent_parents(context: Context) -> str:
    silent = [parent.number for parent in context.parents if not parent.note]
    return f" There is no note in {_listed(silent)}." if silent else ""


def _reverted(account: Account, undone: Cancelled) -> Account:
    change = account.merged.key
    if change in undone.reverted_by:
        reason = f"Reverted by {_listed([undone.reverted_by[change]])}."
    elif change in undone.reverting:
        reason = f"It reverts {_listed(undone.reverting[change])}, in the same range."
    else:
        others = [target for target, by in undone.reverted_by.items() if by == change and account.entries]
        if not others:
            return account
        warning = f"It reverts {_listed(others)}, left out of this release. Check that its own note holds."
        return replace(account, warnings=(*account.warnings, warning))
    return _left_out(account, ReleaseOutcome.REVERTED, reason)


def _without_repeats(account: Account, first_with: dict[object, PullOrCommit]) -> Account:
    """Drop entries that an earlier one has, in every word and field. A likeness is for the `duplicate` rule."""
    fresh, earlier = [], []
    for entry in account.entries:
        words = " ".join(entry.text.split()).removesuffix(".")
        note = replace(entry.note, text=words[:1].lower() + words[1:], pulls=(), origin=DESCRIPTION)
        said = (note, entry.action_required)
        # A note that names its pull request is the same as one that is listed under that number anyway.
        keys = [(said, entry.note.pulls), (said, entry.number)]
        if same := [first_with[key] for key in keys if key in first_with]:
            earlier.append(same[0])
        else:
            first_with |= dict.fromkeys(keys, account.merged.key)
            fresh.append(entry)
    if earlier and not fresh:
        reason = f"The same note as {_listed(earlier)}."
        return replace(account, outcome=ReleaseOutcome.DUPLICATE, reason=reason, entries=(), repeats=tuple(earlier))
    return replace(account, entries=tuple(fresh))


def _listed(changes: Sequence[PullOrCommit]) -> str:
    return ", ".join(map(change_name, dict.fromkeys(changes)))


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
