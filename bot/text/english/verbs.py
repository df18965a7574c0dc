"""Recognising and inflecting verbs, and what each says was done to software."""

from enum import Enum
from functools import cache, lru_cache
from typing import Literal, get_args

from bot.model.values import value_class
from bot.text.english.words import inflections, possible_lemmas, regular_forms, word_set

Form = Literal["base", "third", "past", "gerund"]

# Regular verbs of the trade that a general lexicon lacks.
_JARGON = word_set(
    "backport refactor deduplicate dedupe sync vendor rebase parallelize parameterize deserialize prefetch preload "
    "requeue inline hardcode unblock unexport unregister deflake downscale upscale autoscale"
)
_IRREGULAR = word_set(
    "be become begin bind break bring build catch choose do forbid freeze get give go have hide hold keep leave make "
    "override overwrite rebuild rewrite run send speed take tell throw undo unhide withdraw write"
)


class Deed(Enum):
    """What a change does. Each value lists the verbs that say so."""

    ADD = "add introduce"
    PROVIDE = "implement support expose"
    ALLOW = "allow let"
    ENABLE = "enable"
    DISABLE = "disable"
    REMOVE = "remove drop delete"
    DEPRECATE = "deprecate"
    RENAME = "rename"
    REVERT = "revert"
    PROMOTE = "promote graduate"
    DEMOTE = "demote downgrade"
    FIX = "fix resolve correct address"
    PREVENT = "prevent avoid"
    RAISE = "increase raise"
    LOWER = "decrease reduce lower"
    IMPROVE = "improve enhance"
    SPEED_UP = "optimize speed"
    UPDATE = "update upgrade change"
    BUMP = "bump"
    DOCUMENT = "document clarify"


_DEEDS = {verb: deed for deed in Deed for verb in deed.value.split()}


@value_class
class Verb:
    form: Form
    """The form in which it was found. A verb such as "set" counts as its base form."""
    base: str
    third: str
    past: str
    gerund: str

    def inflect(self, form: Form) -> str:
        return str(getattr(self, form))


@lru_cache(maxsize=4096)
def find_verb(word: str) -> Verb | None:
    """Look up the verb of which this word, in any letter case, can be a form."""
    word = word.lower()
    again = "re-" if word.startswith("re-") else ""
    word = word.removeprefix(again)
    for lemma in [*_irregular_pasts().get(word, ()), *possible_lemmas(word)]:
        forms = _forms(lemma)
        for form, spellings in forms.items():
            if word in spellings:
                return Verb(form, *(again + usual for usual, *_ in forms.values()))
    return None


def form_of(word: str) -> Form | None:
    """Tell which form of a verb the word can be. One with a capital is taken for a name."""
    verb = find_verb(word) if word.islower() else None
    return verb.form if verb else None


def base_of(word: str) -> str:
    """Return the base form of a verb in any form and letter case, and an empty text for any other word."""
    verb = find_verb(word)
    return verb.base if verb else ""


def inflect(word: str, form: Form) -> str:
    """Put a verb in that form, keeping a first capital. Any other word comes back as it is."""
    verb = find_verb(word)
    return cased_like(word, verb.inflect(form)) if verb else word


def deed_of(word: str) -> Deed | None:
    """Tell what this verb, in any form and letter case, says was done."""
    return _DEEDS.get(base_of(word))


def verbs_for(*deeds: Deed) -> frozenset[str]:
    """List the base forms of the verbs for these deeds."""
    return frozenset(verb for verb, deed in _DEEDS.items() if deed in deeds)


def verb_pattern(*deeds: Deed, forms: tuple[Form, ...] = ("base", "third", "past")) -> str:
    """Make a group for a regular expression that matches the verbs for these deeds, in lower case."""
    spellings = {inflect(verb, form) for verb in verbs_for(*deeds) for form in forms}
    return f"(?:{'|'.join(sorted(spellings, reverse=True))})"


def stem_pattern(*deeds: Deed) -> str:
    """Make a pattern for the start of these verbs, so that it also finds nouns such as "removal"."""
    return f"(?:{'|'.join(sorted(verb.removesuffix('e') for verb in verbs_for(*deeds)))})"


def cased_like(model: str, word: str) -> str:
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def _forms(lemma: str) -> dict[Form, list[str]]:
    forms = [[form] for form in regular_forms(lemma, "verb")] if lemma in _JARGON else inflections(lemma, "verb")
    return dict(zip(get_args(Form), [[lemma], *forms], strict=True)) if forms else {}


@cache
def _irregular_pasts() -> dict[str, tuple[str]]:
    return {past: (lemma,) for lemma in _IRREGULAR for past in _forms(lemma).get("past", ())}
