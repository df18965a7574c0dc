"""The house style's word on a name: the config first, then the earlier notes."""

from dataclasses import dataclass
from typing import Self

from bot.history.vocabulary import Vocabulary
from bot.rules.context import Context
from bot.settings.style import Style


@dataclass(frozen=True)
class House:
    style: Style
    vocabulary: Vocabulary

    @classmethod
    def of(cls, context: Context) -> Self:
        return cls(context.config.style, context.history.vocabulary)

    def is_name(self, word: str) -> bool:
        return word in self.style.accept or self.vocabulary.usage(word).code_share > 0.5
