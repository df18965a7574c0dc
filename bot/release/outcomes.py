"""What becomes of each pull request of a range. The changelog and the audit both come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, parent_numbers
from bot.change.title import commit_type
from bot.history.index import History
from bot.model.origin import DESCRIPTION
from bot.model.pull import Pull
from bot.model.verdict import NONE, Parent, Status
from bot.notes.note import Note
from bot.origins.maps import Maps, Override
from bot.release.entry import Entry, backported, entry_for, own_entries, quieted
from bot.release.forms import REST
from bot.release.maps import applied, no_effect, why_idle
from bot.release.merged import Cancelled, Merged, PullOrCommit, Range, already_shipped, cancelled, change_name
from bot.release.withdrawn import withdrawn
from bot.review.parents import may_inherit, with_parents
from bot.rules.context import Context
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


_UPKEEP = ("chore", "refactor")
_NO_BLOCK = "It has no release-note block."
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

    @property
    def is_missing(self) -> bool:
        return self.outcome is ReleaseOutcome.MISSING


def account_for(span: Range, shared: Context, maps: Maps) -> list[Account]:
    """What becomes of each pull request. `shared` holds the config, history and template; its own pull is unused."""
    notes, undone = _Notes(span, shared, maps), cancelled(span)
    shipped = dict.fromkeys(already_shipped(span) | _listed_in(span.start, shared.history), span.start) | span.listed
    deleted = withdrawn(span, shared.config, undone.reverted_by)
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
    return replace(account, outcome=outcome, reason=reason, entries=(), warnings=(), unmapped=())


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
    def __init__(self, span: Range, shared: Context, maps: Maps) -> None:
        self._span, self._shared, self._maps = span, shared, maps
        self._pulls, self._ignored = span.pulls, span.ignored
        self._known: dict[tuple[int, int], tuple[Context, list[Entry]]] = {}
        self._unmapped: dict[tuple[int, int], list[Entry]] = {}

    def account(self, merged: Merged) -> Account:
        if merged.stated:
            override, outcome = self._maps.get(merged.number or 0), ReleaseOutcome.PUBLISHED
            entries, reason = applied(override or Override(), [merged.stated], self._shared.config), "It has a note."
            if not entries:
                is_withheld = merged.stated.note.is_hidden or (override and override.do_not_publish)
                outcome = ReleaseOutcome.NONE if is_withheld else ReleaseOutcome.MISSING
                reason = "Its note is withheld." if is_withheld else "Its text is empty."
            return Account(merged, self._shared, outcome, reason, tuple(entries), (), override, (merged.stated,))
        if merged.number:
            context, entries = self._resolved(merged.number, BACKPORT_DEPTH)
        else:
            context, entries = self._with_parents(replace(self._shared, pull=merged.pull), BACKPORT_DEPTH)
        override = self._maps.get(merged.number or 0)
        outcome, reason = _published(context, entries) if entries else _unpublished(context)
        if outcome is ReleaseOutcome.MISSING and not merged.number:
            outcome, reason = ReleaseOutcome.DIRECT, "It names no pull request, and has no note."
        if reason == _NO_BLOCK and self._span.from_clone:
            reason = "Its commit message has no release-note block. Git does not have its description."
        if override and override.do_not_publish:
            outcome, reason = ReleaseOutcome.NONE, "A map file withholds its note."
        behind = override and override.is_behind(context.reading)
        warnings = ("The author changed the note after the map file was written.",) if behind else ()
        if outcome is not ReleaseOutcome.PUBLISHED:
            entries = []
        entries = [replace(quieted(entry), commit=merged.sha) for entry in entries]
        unmapped = self._unmapped.get((merged.number or 0, BACKPORT_DEPTH), entries)
        unmapped = [replace(quieted(entry), commit=merged.sha) for entry in unmapped]
        account = Account(merged, context, outcome, reason, tuple(entries), warnings, override, tuple(unmapped))
        if self._is_elsewhere(context.pull):
            return _left_out(account, ReleaseOutcome.EXEMPT, f"It changes nothing under {self._span.folder}/.")
        return account

    def _is_elsewhere(self, pull: Pull) -> bool:
        """Whether the change is to other packages alone."""
        folder = self._span.folder
        return (
            bool(folder) and not pull.cut_short and not any(it.filename.startswith(f"{folder}/") for it in pull.files)
        )

    def _resolved(self, number: int, depth: int) -> tuple[Context, list[Entry]]:
        if (number, depth) not in self._known:
            context = replace(self._shared, pull=self._pulls[number], ignored=self._ignored.get(number, frozenset()))
            context, entries = self._with_parents(context, depth)
            self._unmapped[number, depth] = entries or [self._blank(context)]
            override = self._maps.get(number, Override())
            self._known[number, depth] = context, applied(override, self._unmapped[number, depth], context.config)
        return self._known[number, depth]

    def _blank(self, context: Context) -> Entry:
        entry = entry_for("", context.pull, context.config)
        return replace(entry, authors=()) if self._span.from_clone else entry

    def _with_parents(self, context: Context, depth: int) -> tuple[Context, list[Entry]]:
        pull = context.pull
        own = own_entries(context) if context.status.has_note and not _unseen_by_users(context) else []
        if context.notes.is_title:
            own = [_in_house_case(entry, context) for entry in own]
        if self._span.from_clone:
            # Git knows an author's name, which is not a login.
            own = [replace(entry, authors=()) for entry in own]
        numbers = parent_numbers(pull)[:MOST_PARENTS] if depth else ()
        found = {number: self._resolved(number, depth - 1) for number in numbers if number in self._pulls}
        theirs = [entry for _, entries in found.values() for entry in entries]
        if own:
            # A backport's own note is still credited to those who made the change.
            authors = [author for entry in theirs for author in entry.authors]
            authors = authors or [parent.pull.author for parent, _ in found.values() if not self._span.from_clone]
            credited = tuple(dict.fromkeys(filter(None, authors)))
            return context, [replace(entry, authors=credited or entry.authors) for entry in own]
        if not numbers or not may_inherit(context):
            return context, []
        parents = {number: _parent(number, *resolved) for number, resolved in found.items()}
        return with_parents(context, parents.get), [backported(entry, pull, context.config) for entry in theirs]


def _parent(number: int, context: Context, entries: list[Entry]) -> Parent:
    if not entries:
        return Parent(number, Status.NONE if context.status.has_note else context.status, None, context.pull.author)
    status = Status.ACTION_REQUIRED if any(entry.action_required for entry in entries) else Status.NOTE
    return Parent(number, status, "\n\n".join(entry.text for entry in entries), context.pull.author)


def _published(context: Context, entries: list[Entry]) -> tuple[ReleaseOutcome, str]:
    if noted := [parent.number for parent in context.parents if parent.note]:
        return ReleaseOutcome.PUBLISHED, f"A backport: it takes the note of {_listed(noted)}.{_silent_parents(context)}"
    if entries[0].edited:
        return ReleaseOutcome.PUBLISHED, "A map file gives its text."
    return ReleaseOutcome.PUBLISHED, "Its title is its note." if context.notes.is_title else "It has a note."


def _unpublished(context: Context) -> tuple[ReleaseOutcome, str]:
    if context.exemption:
        return ReleaseOutcome.EXEMPT, f"{context.exemption.capitalize()}."
    if context.waiver or context.notes.is_mended:
        return ReleaseOutcome.NONE, f"It needs no note: {context.waiver or 'it mends earlier notes'}."
    if reason := _unseen_by_users(context):
        return ReleaseOutcome.NONE, reason
    if context.status is Status.NONE:
        if "missing-note" in context.ignored:
            return ReleaseOutcome.NONE, "`/release-note ignore` excused it from a note."
        by_label = context.notes.status is not Status.NONE
        return ReleaseOutcome.NONE, "Its label says that it needs no note." if by_label else "Its author gives no note."
    return ReleaseOutcome.MISSING, _why_missing(context)


def _why_missing(context: Context) -> str:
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
    return "Its block is empty." if context.notes.blocks else _NO_BLOCK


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
    """Drops entries that an earlier one has word for word. A mere likeness is for the `duplicate` rule to report."""
    fresh, earlier = [], []
    for entry in account.entries:
        words = " ".join(entry.text.split()).removesuffix(".")
        said = (replace(entry.note, text=words[:1].lower() + words[1:], origin=DESCRIPTION), entry.action_required)
        if said in first_with:
            earlier.append(first_with[said])
        else:
            first_with[said] = account.merged.key
            fresh.append(entry)
    if earlier and not fresh:
        reason = f"The same note as {_listed(earlier)}."
        return replace(account, outcome=ReleaseOutcome.DUPLICATE, reason=reason, entries=(), repeats=tuple(earlier))
    return replace(account, entries=tuple(fresh))


def _listed(changes: Sequence[PullOrCommit]) -> str:
    return ", ".join(map(change_name, dict.fromkeys(changes)))


def _unseen_by_users(context: Context) -> str | None:
    """Why the title that stands as the note is not worth publishing. A commit type with its own section always is."""
    if not context.notes.is_title:
        return None
    typed = commit_type(context.pull.title)
    kinds = {kind for listed in context.config.changelog.sections.values() for kind in listed}
    if typed and typed.name in kinds:
        return None
    if typed and typed.name in _UPKEEP and not typed.breaking and kinds and REST not in kinds:
        return f"The changelog has no section for `{typed.name}:`."
    from bot.drafting.propose import propose  # Slow to load, and only titles need it.

    draft = propose(context)
    return draft.reason if draft.text == NONE else None


def _in_house_case(entry: Entry, context: Context) -> Entry:
    """A title's entry, with its opening verb in the letter case that the project's notes have."""
    note, capital = Note(entry.text), context.style["capital"]
    if not (note.verb and note.opening and context.style.has_record and capital.usual in ("upper", "lower")):
        return entry
    text, at = entry.text, note.opening.start
    letter = text[at].upper() if capital.usual == "upper" else text[at].lower()
    return replace(entry, text=text[:at] + letter + text[at + 1 :])
