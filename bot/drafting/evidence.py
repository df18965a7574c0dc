"""Gathering what a pull request says about its change. Each part is read on first use."""

import re
from functools import cached_property

from bot.change.diff.facts import Diff, read_diff
from bot.change.kinds import Kind, stated_kind
from bot.change.merges import is_merge_subject, pull_in_message
from bot.change.title import Title, read_title
from bot.drafting.description import sentences_in, unformatted
from bot.model.limits import GITHUB_COMMITS
from bot.model.values import value_class
from bot.notes.reading import read_notes
from bot.origins.commit import breaking_footer
from bot.rules.context import Context
from bot.text.english.titles import is_vague
from bot.text.markdown import Source

_LONGEST_MESSAGE = 4_000
_AMENDING = ("fixup!", "squash!", "amend!")
_REMOVES_A_FLAG = re.compile(r"(?:remov|drop|delet)\w* (?:(?:the|deprecated|obsolete|legacy|flag) )*`?--\w", re.I)
_BEFORE_LAST_PHRASE = re.compile(r"^(.*) (?:and|for|in|on|with|when|if|from|by) ")
_HOUSEKEEPING = {"chore", "ci", "docs", "refactor", "style", "test"}


@value_class
class Evidence:
    context: Context

    @cached_property
    def title(self) -> Title:
        """The pull request's title or, where that says nothing, the subject of the one commit that does."""
        title = read_title(self._whole_title(), self.context.config.drafting.proposals)
        return self.telling_subjects[0] if is_vague(title.text) and len(self.telling_subjects) == 1 else title

    def _whole_title(self) -> str:
        """Mend a title that GitHub cut with an ellipsis, or put a merge's subject before."""
        pull = self.context.pull
        if is_merge_subject(pull.title.partition("\n")[0]):
            messages = [f"{pull.title}\n{pull.body}", *(each for each in pull.commits if each.startswith(pull.title))]
            return next(filter(None, (pull_in_message(message).title for message in messages)), "")
        start = pull.title.strip().removesuffix("…")
        if start == pull.title.strip():
            return start
        # The rest follows an ellipsis in the description, and a squashed commit lists the subjects of its commits.
        body = pull.body.lstrip("*- \r\n")
        texts = [start + body[1:] if body.startswith("…") else body, *self.messages]
        lines = (text.partition("\n")[0].rstrip() for text in texts)
        whole = (line for line in lines if line.startswith(start) and "…" not in line)
        return next(whole, "".join(_BEFORE_LAST_PHRASE.findall(start)))

    @cached_property
    def kind(self) -> Kind:
        is_marked = self.breaking_change or any(subject.breaking for subject in self.subjects)
        is_marked = is_marked or bool(_REMOVES_A_FLAG.match(self.title.text))
        return Kind.BREAKING if is_marked else stated_kind(self.title, self.context.pull, self.context.config)

    @cached_property
    def diff(self) -> Diff:
        return read_diff(self.context.pull, self.context.config.drafting)

    @cached_property
    def messages(self) -> list[str]:
        """The messages of the commits that are changes of their own."""
        commits = (message[:_LONGEST_MESSAGE].strip() for message in self.context.pull.commits[:GITHUB_COMMITS])
        own = (message for message in commits if message and not message.startswith(_AMENDING))
        return [message for message in own if not is_merge_subject(message.partition("\n")[0])]

    @cached_property
    def subjects(self) -> list[Title]:
        return [
            read_title(message.partition("\n")[0], self.context.config.drafting.proposals) for message in self.messages
        ]

    @cached_property
    def telling_subjects(self) -> list[Title]:
        """The subjects that are not housekeeping."""
        typed = (each for each in self.subjects if _HOUSEKEEPING.isdisjoint(each.types))
        return [subject for subject in typed if not is_vague(subject.text)]

    @cached_property
    def sentences(self) -> list[str]:
        """The sentences of the description or, without one, of the only commit."""
        context = self.context
        written = sentences_in(context.reading.source, context.template, context.config.drafting.skipped_headings)
        if written or len(self.messages) != 1:
            return written
        return sentences_in(Source(self.messages[0].partition("\n")[2]))

    @cached_property
    def breaking_change(self) -> str:
        """The first paragraph of a `BREAKING CHANGE:` footer in the description, or else in a commit."""
        bodies = (read_notes(message, self.context.config.dialect) for message in self.messages)
        said = self.context.notes.commit.explanation or next(filter(None, map(breaking_footer, bodies)), "")
        return unformatted(said[:_LONGEST_MESSAGE].partition("\n\n")[0])
