"""What becomes of one change and of each of its notes. The counts, the warnings, the audit and the page follow."""

from bot.model.values import value_class
from bot.origins.maps import Override
from bot.release.changes import Change
from bot.release.entry import Entry, Fate, Outcome
from bot.rules.context import Context

_WEIGHTIEST_FIRST = (Outcome.PUBLISHED, Outcome.MISSING, Outcome.DUPLICATE, Outcome.REVERTED)


@value_class
class Account:
    change: Change
    context: Context
    written: tuple[Entry, ...]
    """Its notes before any map. Where it has none, an entry with no text says why."""
    notes: tuple[Entry, ...] = ()
    """Its notes once it is settled, each with its fate."""
    parents: tuple["Account", ...] = ()
    """The accounts of the pull requests that it is a backport of."""
    remarks: tuple[str, ...] = ()
    """What is amiss with its maps."""
    obstacles: tuple[str, ...] = ()
    """Why a release with this change must be neither written nor published."""
    stale: tuple[Override, ...] = ()
    """The maps that were made for a note which its author has changed since."""

    @property
    def entries(self) -> list[Entry]:
        return [note for note in self.notes if note.is_published]

    @property
    def fate(self) -> Fate:
        """Give the fate of the note that says most about the change."""
        fates = (note.fate for outcome in _WEIGHTIEST_FIRST for note in self.notes if note.fate.outcome is outcome)
        return next(fates, self.notes[0].fate)

    @property
    def outcome(self) -> Outcome:
        return self.fate.outcome

    @property
    def warnings(self) -> list[str]:
        """List what a person should know and its fate does not say, such as that one of its notes is left out."""
        warnings = [*self.obstacles, *self.remarks]
        for note in self.notes if self.outcome is Outcome.PUBLISHED else ():
            if note.fate.is_guess and not note.is_published:
                warnings.append(f'"{" ".join(note.text.split())}" is left out. {note.fate.reason}')
            elif note.fate.is_guess or note.fate.outcome is Outcome.MISSING:
                warnings.append(note.fate.reason)
        return list(dict.fromkeys(warnings))
