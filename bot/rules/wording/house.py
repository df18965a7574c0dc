"""How a project writes a name: by its config first, then by its earlier notes and the diff."""

from bot.change.diff.facts import read_diff
from bot.change.diff.identifiers import read_identifiers
from bot.habits.conventions import NEARLY_ALL
from bot.habits.vocabulary import Usage
from bot.rules.context import Context
from bot.text.english.words import is_english_word, is_known_word
from bot.text.shapes import CODE_SHAPES, Shape, shape_of
from bot.tools.fragments import is_fragment

USES_FOR_A_TERM = 3
_CLEAR_MAJORITY = 0.8
_USES_FOR_A_HABIT = 20
_HABIT_OF_CODE = 0.35
_PRIOR = 3


class House:
    """Answers for one review how the project writes a word."""

    def __init__(self, context: Context) -> None:
        pull, config = context.pull, context.config
        note_paths = frozenset(file.filename for file in pull.files if is_fragment(file.filename, config))
        self.identifiers = read_identifiers(read_diff(pull, config.drafting), note_paths)
        self.style, self.in_force, self.vocabulary = config.style, context.style, context.habits.vocabulary

    def accepts(self, word: str) -> bool:
        return self.style.accepted_phrases.get(word) is not None

    def is_name(self, word: str) -> bool:
        """Tell whether the project writes this word just so, even at the start of a sentence."""
        usage = self.vocabulary.usage(word)
        mostly_code = usage.times >= USES_FOR_A_TERM and usage.code_share > _CLEAR_MAJORITY
        return self.accepts(word) or word in self.style.terms or mostly_code

    def spelling(self, word: str) -> str:
        """Spell the word in the letter case that the earlier notes give it."""
        term = self.vocabulary.term(word)
        # In an identifier such as `maxSurge`, another case may be another thing.
        if not term or term.spelling == word or not (word.islower() or word[1:].islower()) or self.accepts(word):
            return word
        is_ordinary = is_english_word(word.lower()) or (term.spelling.istitle() and is_known_word(word.lower()))
        may_differ = len(word) < 3 or shape_of(word) or shape_of(term.spelling) is Shape.CAMEL
        majority = _CLEAR_MAJORITY if self.in_force.is_as_configured("term-spelling") else NEARLY_ALL
        settled = term.usage.times >= USES_FOR_A_TERM and term.share > majority
        # A capital on a plain word may only mean that it opens a sentence.
        only_lowered = term.spelling.islower() and term.usage.code_share <= 0.5
        is_respelt = settled and not (is_ordinary or may_differ or only_lowered)
        return term.spelling if is_respelt and not self.identifiers.uses(word) else word

    def sets_as_code(self, words: str) -> bool:
        """Tell whether the config says that this is code."""
        return self.style.terms.get(self.style.term_phrases.get(words) or "") == "code"

    def is_command(self, words: str) -> bool:
        """Tell whether the config or an earlier note has these words as a command."""
        program = words.partition(" ")[0]
        was_code = self.vocabulary.is_command(words) and self.allows_backticks
        is_learnt = was_code and (self.vocabulary.is_program(program) or not is_english_word(program))
        return is_learnt or self.sets_as_code(words)

    def code_share(self, shape: Shape | None) -> float:
        """Estimate how often the project sets a name of this shape as code."""
        overall = self.in_force["backticks"]
        uses = self.vocabulary.habit(shape) if shape in CODE_SHAPES else Usage()
        count = overall.tally
        if count is None:
            is_plain = uses.times >= _USES_FOR_A_HABIT and uses.code_share <= _HABIT_OF_CODE
            return overall.value == "code" and not is_plain
        share = 0 if count.is_thin else count.share if count.usual == "code" else 1 - count.share
        if share < NEARLY_ALL and not self.in_force.seldom_leaves_names_plain:
            return min(share, 0.5)
        return (uses.code + _PRIOR * share) / (uses.weight + _PRIOR)

    @property
    def allows_backticks(self) -> bool:
        choice = self.in_force["backticks"]
        return choice.tally is not None or choice.value == "code"

    @property
    def sets_versions_as_code(self) -> bool:
        if self.style.version_format != "learn":
            return self.style.version_format == "code"
        uses = self.vocabulary.habit(Shape.VERSION)
        return uses.times >= USES_FOR_A_TERM and uses.code_share >= NEARLY_ALL

    def keeps_plain(self, word: str) -> bool:
        """Tell whether the config says that the word is not code."""
        return self.accepts(word) or self.style.terms.get(word.removesuffix("s")) == "plain"
