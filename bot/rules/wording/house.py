"""How a project writes a name: by its config first, then by its earlier notes, the name's shape and the diff."""

import re
from dataclasses import dataclass
from typing import Self

from bot.change.diff.facts import read_diff
from bot.change.diff.identifiers import Identifiers, read_identifiers
from bot.habits.conventions import NEARLY_ALL
from bot.habits.style import CODE_SHAPES, HouseStyle
from bot.habits.vocabulary import Vocabulary
from bot.rules.context import Context
from bot.settings.style import Style
from bot.text.english.words import is_english_word, word_set
from bot.text.shapes import Shape, parts_of, shape_of
from bot.tools.fragments import is_fragment

NUMERIC_SHAPES = (Shape.VERSION, Shape.API_VERSION, Shape.NUMBER)
_FUNCTION_VERBS = word_set("get set make new add remove delete create is has with enable disable allow parse validate")
# Shaped like code, but the name of a product, a site or a platform.
_PRODUCT = re.compile(r"[A-Z]\w+\.(?:js|NET)|(?:\w+\.)(?:com|org|net|io|dev|ai)|[a-z]+(?:OS|SUSE)|x86_64")
_USES_FOR_A_HABIT = 20
_USES_FOR_A_TERM = 3
_CLEAR_MAJORITY = 0.8
_MOST = 0.6
_HABIT_OF_CODE = 0.35
# How much a word's shape counts beside its own uses, the newest of which weighs 1.
_SHAPE_WEIGHT = 0.1


def _is_word(word: str) -> bool:
    return is_english_word(word.lower()) or word.lower() == "none"


@dataclass(frozen=True)
class House:
    style: Style
    vocabulary: Vocabulary
    in_force: HouseStyle
    identifiers: Identifiers

    @classmethod
    def of(cls, context: Context) -> Self:
        pull, config = context.pull, context.config
        note_paths = frozenset(it.filename for it in pull.files if is_fragment(it.filename, config))
        identifiers = read_identifiers(read_diff(pull, config.drafting), note_paths)
        return cls(config.style, context.habits.vocabulary, context.style, identifiers)

    def accepts(self, word: str) -> bool:
        return self.style.accepted_phrases.get(word) is not None

    def is_name(self, word: str) -> bool:
        """Whether the project writes this word just so, even at the start of a sentence."""
        usage = self.vocabulary.usage(word)
        mostly_code = usage.count >= _USES_FOR_A_TERM and usage.code_share > _CLEAR_MAJORITY
        return self.accepts(word) or word in self.style.terms or mostly_code

    def spelling(self, word: str) -> str:
        """The word in the letter case that the earlier notes give it."""
        term = self.vocabulary.term(word)
        # In an identifier such as `maxSurge`, another case may be another thing.
        if not term or term.spelling == word or not (word.islower() or word[1:].islower()) or self.accepts(word):
            return word
        is_ordinary = _is_word(word) or len(word) < 3 or shape_of(word) or shape_of(term.spelling) is Shape.CAMEL
        majority = _CLEAR_MAJORITY if self.in_force.is_as_configured("term-spelling") else NEARLY_ALL
        settled = term.count >= _USES_FOR_A_TERM and term.share > majority
        # A capital on a plain word may only mean that it opens a sentence.
        only_lowered = term.spelling.islower() and not term.is_code
        is_respelt = settled and not is_ordinary and not only_lowered
        return term.spelling if is_respelt and not self.identifiers.uses(word) else word

    def is_code(self, word: str, labelled: bool = False) -> bool:
        """Whether the word is set as code. `labelled` says that the sentence calls it a field, a flag or the like."""
        if self.keeps_plain(word):
            return False
        if term := self.style.term_phrases.get(word):
            return self.style.terms[term] == "code"
        shape, usage = shape_of(word), self.vocabulary.usage(word)
        if shape in (Shape.VERSION, Shape.API_VERSION):
            return self.versions_are_code
        backticks = self.in_force["backticks"]
        if backticks.tally is not None:
            return self._is_code_by_convention(word, shape, labelled)
        if backticks.value == "free":
            return False
        if shape is None or shape is Shape.NUMBER or _PRODUCT.fullmatch(word):
            settled = usage.count >= _USES_FOR_A_TERM and usage.code_share > _CLEAR_MAJORITY
            return settled and word[0].isalpha() and not all(map(is_english_word, word.lower().split("-")))
        if shape is Shape.PASCAL and not labelled and not self._names_a_function(word):
            # Products and kinds of object have this shape too, so only the word's own uses tell.
            return usage.count > 1 and usage.code_share > _CLEAR_MAJORITY
        leaning = _SHAPE_WEIGHT if self._shape_is_code(shape) else -_SHAPE_WEIGHT
        return usage.code + leaning > usage.plain

    def keeps_plain(self, word: str) -> bool:
        """Whether the config says that the word is not code."""
        return self.accepts(word) or self.style.terms.get(word.removesuffix("s")) == "plain"

    def uses_backticks(self, shape: Shape | None = None) -> bool:
        """Whether most notes set their names as code, and those of this shape are no exception."""
        overall = self.in_force["backticks"]
        if overall.tally is None:
            return overall.value == "code"
        own = self.in_force.backticks(shape).tally if shape in CODE_SHAPES else None
        count = own if own and not own.is_thin else overall.tally
        is_usual = count.usual == "code" and count.share >= _MOST and not count.is_thin
        return bool(is_usual and (count.convention or self.in_force.seldom_leaves_names_plain))

    def may_be_code(self, word: str) -> bool:
        """Whether a word that is known to be a name would get backticks here."""
        shape, usage = shape_of(word), self.vocabulary.usage(word)
        # A name that was left plain once or twice may have been overlooked. A word that was is a word.
        is_settled = not shape or usage.count >= _USES_FOR_A_TERM
        is_plain = self.keeps_plain(word) or (is_settled and usage.plain > usage.code) or _PRODUCT.fullmatch(word)
        return not is_plain and shape not in NUMERIC_SHAPES and self.uses_backticks(shape)

    def goes_either_way(self, word: str) -> bool:
        """Whether the project often leaves this very name plain, although it more often sets it as code."""
        usage = self.vocabulary.usage(word)
        return bool(shape_of(word)) and usage.count >= _USES_FOR_A_TERM and usage.code_share < _CLEAR_MAJORITY

    def _is_code_by_convention(self, word: str, shape: Shape | None, labelled: bool) -> bool:
        """Whether nearly all uses of the word, or else of its shape, are set as code."""
        usage = self.vocabulary.usage(word)
        is_ordinary = not shape and (not word[0].isalpha() or all(map(_is_word, word.split("-"))))
        if is_ordinary or shape is Shape.NUMBER or usage.plain > usage.code:
            return False
        if usage.count >= _USES_FOR_A_TERM and usage.code_share >= NEARLY_ALL:
            return True
        may_be_product = shape is Shape.PASCAL and not (labelled or usage.code or self._names_a_function(word))
        if not shape or may_be_product or _PRODUCT.fullmatch(word):
            return False
        return self.in_force.backticks(Shape.CAMEL if shape is Shape.PASCAL else shape).value == "code"

    def _shape_is_code(self, shape: Shape) -> bool:
        habit = self.vocabulary.habit(shape)
        return habit.count < _USES_FOR_A_HABIT or habit.code_share > _HABIT_OF_CODE

    @staticmethod
    def _names_a_function(word: str) -> bool:
        first, *rest = parts_of(word)
        return len(rest) > 1 and first in _FUNCTION_VERBS

    @property
    def versions_are_code(self) -> bool:
        if self.style.version_format != "learn":
            return self.style.version_format == "code"
        habit = self.vocabulary.habit(Shape.VERSION)
        return habit.count >= _USES_FOR_A_TERM and habit.code_share >= NEARLY_ALL
