"""Everything that a review may look at."""

from collections.abc import Sequence
from dataclasses import field
from functools import cached_property
from typing import TypeVar, cast

from bot.habits.past import Past
from bot.habits.project import Habits
from bot.habits.style import HouseStyle
from bot.history.index import History
from bot.model.ledger import NeedGuess
from bot.model.pull import Pull
from bot.model.values import value_class
from bot.model.verdict import Parent, Status
from bot.notes.reading import Reading, read_notes
from bot.origins.finding import PullNotes, find_notes
from bot.origins.waivers import waiver
from bot.settings.config import Config, matches_any
from bot.settings.section import Section

Options = TypeVar("Options", bound=Section)


@value_class
class Context:
    """The input of a review: a pull request, and what was read from its repository."""

    pull: Pull
    config: Config
    history: History = field(default_factory=History)
    template: str = ""
    """The repository's pull request template."""
    parents: tuple[Parent, ...] = ()
    """What a backport's parents say, where they could be read."""
    ignored: frozenset[str] = frozenset()
    """Rules silenced on this pull request."""
    config_problem: str | None = None
    """What is wrong with the config as this pull request would leave it."""
    trusts_none_label: bool = True
    """False when the label is the bot's own, from an exemption."""
    readings: Sequence[Reading] = ()
    """What to take for the notes, the description first, in place of what the pull request holds."""
    past: Past = field(default_factory=Past)
    """For drafts and guesses alone. Not every way of running knows it, so no rule may look at it."""
    kept_guess: NeedGuess | None = None
    """The guess of an earlier review, from the record."""

    @cached_property
    def notes(self) -> PullNotes:
        """The notes at every origin."""
        return find_notes(self.pull, self.config, self.readings, self.template)

    @cached_property
    def earlier(self) -> History:
        """The history to compare a note with: all but this pull request's own fragments and entries."""
        return self.history.without_own(self.pull)

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.config, self.history, self.past, self.earlier)

    @property
    def style(self) -> HouseStyle:
        """The style in force. `config.style` has only what the config says."""
        return self.habits.style

    @property
    def reading(self) -> Reading:
        """The description alone. Use `notes` for what the pull request's note says."""
        return self.notes.description

    def options(self, rule: str, kind: type[Options]) -> Options:
        setting = self.config.rules.get(rule)
        given = setting.model_extra if setting else None
        return kind.model_validate(given) if given else cast(Options, kind.model_construct())

    @property
    def by_dependency_bot(self) -> bool:
        return matches_any(self.pull.author, self.config.dependency_bots.authors)

    @cached_property
    def exemption(self) -> str | None:
        """Why this pull request is not reviewed."""
        pull, exempt = self.pull, self.config.exempt
        if self.by_dependency_bot and self.config.dependency_bots.count_as_none:
            return "it is a dependency update"
        if matches_any(pull.author, exempt.authors):
            return "its author is exempt"
        if any(matches_any(label, exempt.labels) for label in pull.labels):
            return "one of its labels exempts it"
        return "its base branch is exempt" if matches_any(pull.base, exempt.branches) else None

    @cached_property
    def waiver(self) -> str | None:
        """Why it passes with no note and no word from its author. Unlike an exemption, this silences no rule."""
        has_answer = self.notes.status is not Status.MISSING or self.notes.is_misplaced or self.inherited
        return None if has_answer else waiver(self.pull, self.config)

    @cached_property
    def need(self) -> NeedGuess:
        """Whether the change seems to need no note, whatever its author has written."""
        from bot.habits.need import guess_need  # A review of a note never asks.

        if self.label_requiring_note or self.notes.commit.is_breaking:
            return NeedGuess("", "")
        return guess_need(self.pull, self.config, self.past, self.kept_guess)

    @cached_property
    def spared(self) -> str | None:
        """Why a missing note is not asked for. Without the files there is too little to be confident."""
        notes, always_ask = self.notes, self.config.always_ask
        if self.status is not Status.MISSING or not self.pull.files or notes.path or notes.is_misplaced or self.parents:
            return None
        if always_ask is None and notes.description_counts:
            always_ask = bool(notes.blocks or read_notes(self.template, self.config.dialect).blocks)
        return None if always_ask else self.need.reason or None

    @property
    def is_unasked(self) -> bool:
        """Whether it has no note in a project that asks for none."""
        is_asked = self.config.notes.required or self.label_requiring_note or self.notes.path or self.notes.is_misplaced
        return self.status is Status.MISSING and not is_asked

    @property
    def label_requiring_note(self) -> str | None:
        return next((label for label in self.pull.labels if matches_any(label, self.config.require_note_for)), None)

    @property
    def is_blank(self) -> bool:
        """The author has said nothing about a note, not even that there is none."""
        return not any(block.is_written for block in self.notes.blocks) and not self.reading.has_none_command

    @property
    def inherited(self) -> tuple[Parent, ...]:
        takes_over = self.is_blank and all(parent.status.has_note for parent in self.parents)
        return self.parents if takes_over else ()

    @cached_property
    def status(self) -> Status:
        status = self.notes.status
        if self.by_dependency_bot and self.config.dependency_bots.count_as_none:
            return Status.NONE  # Any block in it is quoted from the dependency's own notes.
        if status.has_note:
            return status
        if self.inherited:
            urgent = any(parent.status is Status.ACTION_REQUIRED for parent in self.inherited)
            return Status.ACTION_REQUIRED if urgent else Status.NOTE
        if self.exemption or self.waiver or "missing-note" in self.ignored:
            return Status.NONE
        if self.is_blank and self.trusts_none_label and self.pull.has_label(self.config.labels.none):
            status = Status.NONE
        return Status.MISSING if self.label_requiring_note else status
