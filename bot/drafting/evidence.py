"""All that a pull request says about its change, each part read on first use."""

from dataclasses import dataclass
from functools import cached_property

from bot.drafting.description import breaking_change, described, sentences_in
from bot.drafting.kinds import Kind, stated_kind
from bot.drafting.title import Title, read_title
from bot.notes.markdown import Source
from bot.patches.facts import Diff, read_diff
from bot.rules.context import Context

_MOST_COMMITS = 50
_LONGEST_MESSAGE = 4_000


@dataclass(frozen=True)
class Evidence:
    context: Context

    @cached_property
    def title(self) -> Title:
        return read_title(self.context.pull.title)

    @cached_property
    def kind(self) -> Kind:
        return Kind.BREAKING if self.breaking_change else stated_kind(self.title, self.context.pull)

    @cached_property
    def diff(self) -> Diff:
        return read_diff(self.context.pull, self.context.config.drafting)

    @cached_property
    def messages(self) -> list[str]:
        """The commits that are changes of their own."""
        commits = (message[:_LONGEST_MESSAGE].strip() for message in self.context.pull.commits[:_MOST_COMMITS])
        return [it for it in commits if it and not it.startswith(("Merge ", "fixup!", "squash!", "amend!"))]

    @cached_property
    def subjects(self) -> list[Title]:
        return [read_title(message.partition("\n")[0]) for message in self.messages]

    @cached_property
    def sentences(self) -> list[str]:
        """Of the description, or without one, of the only commit."""
        written = described(self.context.reading, self.context.template)
        if written or len(self.messages) != 1:
            return written
        return sentences_in(Source(self.messages[0].partition("\n")[2]))

    @cached_property
    def breaking_change(self) -> str:
        body = "\n".join(self.context.reading.source.lines)
        footers = (breaking_change(text, self.context.template) for text in [body, *self.messages])
        return next(filter(None, footers), "")
