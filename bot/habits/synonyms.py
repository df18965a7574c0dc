"""Which of several verbs with one meaning a project opens its latest notes with."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from bot.model.earlier import EarlierNote
from bot.text.english.articles import FAULTS
from bot.text.english.verbs import UPDATING, Deed, cased_like, find_verb, verbs_for
from bot.text.english.words import FUNCTION_WORDS, possible_lemmas
from bot.text.prefix import sentence_start
from bot.text.prose import split_words
from bot.text.shapes import Shape, shape_of

_RECENT = 400
_READ_OF_EACH = 200
_LEAST_USES = 3
# The author's verb stands unless the project uses another this many times as often.
_CLEAR_LEAD = 4

_ADDING = (*verbs_for(Deed.ADD), "implement")
_PROMOTING = tuple(verbs_for(Deed.PROMOTE))
_FIXING = ("fix", *verbs_for(Deed.PREVENT))
# These say more than the verbs that they would replace.
_NEVER_CHOSEN = ("implement", "bump", "upgrade", "prevent", "avoid")


class Synonyms:
    def __init__(self, notes: Sequence[EarlierNote]) -> None:
        """`notes` come newest first."""
        self._uses: Counter[str] = Counter()
        for earlier in notes[:_RECENT]:
            text = earlier.text[:_READ_OF_EACH]
            if verb := _replaceable_verb(text[sentence_start(text) :]):
                self._uses[verb] += 1

    def applied(self, sentence: str) -> str:
        """The sentence, opening with the project's usual verb in place of a rare one."""
        first, _, rest = sentence.partition(" ")
        own, found = _replaceable_verb(sentence), find_verb(first)
        if not own or not found:
            return sentence
        group = next(group for group in (_ADDING, _PROMOTING, _FIXING, UPDATING) if own in group)
        usual = max(sorted(group), key=self._uses.__getitem__)
        is_clear = self._uses[usual] >= max(_LEAST_USES, _CLEAR_LEAD * self._uses[own])
        verb = find_verb(usual)
        if not verb or not is_clear or usual in _NEVER_CHOSEN:
            return sentence
        return f"{cased_like(first, verb.inflect(found.form))} {rest}"


def _replaceable_verb(sentence: str) -> str | None:
    """The base form of the opening verb, if a synonym would mean the same in this sentence."""
    verb = find_verb(sentence.partition(" ")[0])
    if not verb:
        return None
    # Only of a version do "bump" and "upgrade" mean "update".
    if verb.base in UPDATING and _names_a_version(sentence.partition(" to ")[2]):
        return verb.base
    if verb.base in _FIXING and _acts_on_a_fault(sentence):
        return verb.base
    return verb.base if verb.base in _ADDING + _PROMOTING else None


def _acts_on_a_fault(sentence: str) -> bool:
    """Whether the verb's object is one like "a crash", which to prevent is to fix."""
    words = [word for word in sentence.lower().split()[1:] if word not in ("a", "an")]
    phrase = list(takewhile(lambda word: word not in FUNCTION_WORDS, words))
    # In "Prevent a crash from losing rows", the crash remains.
    return bool(phrase) and "from" not in words and not FAULTS.isdisjoint(possible_lemmas(phrase[-1]))


def _names_a_version(text: str) -> bool:
    return any(shape_of(word.text.strip("`")) in (Shape.VERSION, Shape.NUMBER) for word in split_words(text))
