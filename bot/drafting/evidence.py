"""Gathering what a pull request says about its change. Each part is read on first use."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median

from bot.change.diff.facts import Diff, read_diff
from bot.change.kinds import Kind, stated_kind, unseen_work
from bot.change.merges import is_merge_subject, pull_in_message
from bot.change.title import Title, read_title
from bot.drafting.description import described, sentences_in, unformatted
from bot.drafting.from_title import is_vague
from bot.habits.retelling import Retelling
from bot.model.limits import GITHUB_COMMITS
from bot.notes.reading import read_notes
from bot.origins.commit import breaking_footer
from bot.rules.context import Context
from bot.settings.config import DraftingSettings
from bot.text.english.words import PREPOSITIONS
from bot.text.markdown import Source

_LONGEST_MESSAGE = 4_000
_AMENDING = ("fixup!", "squash!", "amend!")
_RECENT = 300
_FEWEST_NOTES = 30
_WORDS_IN_A_TITLE = 10


@dataclass(frozen=True)
class Evidence:
    context: Context

    @property
    def settings(self) -> DraftingSettings:
        return self.context.config.drafting

    @property
    def retelling(self) -> Retelling | None:
        """How the project's titles became notes, if enough of them are known."""
        past = self.context.past
        return self.context.habits.retelling if past.is_telling else None

    @cached_property
    def may_say_more(self) -> bool:
        """Whether the project's notes say more than a title does."""
        if self.retelling:
            return self.retelling.says_more
        lengths = [len(note.text.split()) for note in self.context.history.notes[:_RECENT]]
        return len(lengths) < _FEWEST_NOTES or median(lengths) > _WORDS_IN_A_TITLE

    @cached_property
    def may_require_action(self) -> bool:
        """Whether "action required" is this project's way to mark a note, as far as is known."""
        context = self.context
        texts = [it.note or "" for it in context.past.noted] or [it.text for it in context.history.notes[:_RECENT]]
        is_unknown = not self.retelling and len(texts) < _FEWEST_NOTES
        is_used = any("action required" in text.lower() for text in texts)
        return bool(context.config.labels.action_required) or is_used or is_unknown

    @cached_property
    def title(self) -> Title:
        """The pull request's title or, where that says nothing, the subject of the one commit that does."""
        title = read_title(self._whole_title(), self.settings.proposals)
        if not is_vague(title.text) or unseen_work(title):
            return title
        if len(self.telling_subjects) == 1:
            return self.telling_subjects[0]
        only_unseen = self.subjects and all(map(unseen_work, self.subjects)) and not self.context.pull.cut_short
        return self.subjects[0] if only_unseen else title

    def _whole_title(self) -> str:
        """The title, mended where GitHub cut it with an ellipsis, or put a merge's subject before it."""
        pull = self.context.pull
        if is_merge_subject(pull.title.partition("\n")[0]):
            messages = [f"{pull.title}\n{pull.body}", *(it for it in pull.commits if it.startswith(pull.title))]
            return next(filter(None, (pull_in_message(it).title for it in messages)), "")
        start = pull.title.strip().removesuffix("…")
        if start == pull.title.strip():
            return start
        if pull.body.lstrip().startswith("…"):
            return start + pull.body.lstrip().splitlines()[0].removeprefix("…")
        # A squashed commit lists the subjects of its commits.
        firsts = [it.splitlines()[0].rstrip() for it in [*self.messages, pull.body.lstrip("*- \r\n")] if it]
        wholes = (it for it in firsts if start and it.startswith(start) and not it.endswith("…"))
        return next(wholes, _whole_phrases(start))

    @cached_property
    def kind(self) -> Kind:
        is_marked = self.breaking_change or any(subject.breaking for subject in self.subjects)
        return Kind.BREAKING if is_marked else stated_kind(self.title, self.context.pull, self.context.config)

    @cached_property
    def diff(self) -> Diff:
        return read_diff(self.context.pull, self.settings)

    @cached_property
    def messages(self) -> list[str]:
        """The messages of the commits that are changes of their own."""
        commits = (message[:_LONGEST_MESSAGE].strip() for message in self.context.pull.commits[:GITHUB_COMMITS])
        return [
            it for it in commits if it and not is_merge_subject(it.partition("\n")[0]) and not it.startswith(_AMENDING)
        ]

    @cached_property
    def subjects(self) -> list[Title]:
        return [read_title(message.partition("\n")[0], self.settings.proposals) for message in self.messages]

    @cached_property
    def telling_subjects(self) -> list[Title]:
        return [it for it in self.subjects if not (is_vague(it.text) or unseen_work(it) or "chore" in it.types)]

    @cached_property
    def sentences(self) -> list[str]:
        """The sentences of the description or, without one, of the only commit."""
        written = described(self.context.reading, self.context.template, self.settings.skipped_headings)
        if written or len(self.messages) != 1:
            return written
        return sentences_in(Source(self.messages[0].partition("\n")[2]))

    @cached_property
    def breaking_change(self) -> str:
        """The first paragraph of a `BREAKING CHANGE:` footer in the description, or else in a commit."""
        bodies = (read_notes(message, self.context.config.dialect) for message in self.messages)
        said = self.context.notes.commit.explanation or next(filter(None, map(breaking_footer, bodies)), "")
        return unformatted(said[:_LONGEST_MESSAGE].partition("\n\n")[0])


def _whole_phrases(cut: str) -> str:
    """A title that was cut, up to the preposition of its last phrase."""
    words = cut.split()
    last = max((at for at, word in enumerate(words) if word in PREPOSITIONS - {"of", "to"}), default=0)
    return " ".join(words[:last])
