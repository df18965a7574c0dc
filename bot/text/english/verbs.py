"""Recognising and inflecting verbs, and what each says was done to software."""

from enum import Enum
from functools import cache, lru_cache
from typing import Literal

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

UPDATING = ("update", "bump", "upgrade")
"""What is done to a dependency's version."""
UPDATING_STEMS = f"(?:{'|'.join(verb.removesuffix('e') for verb in UPDATING)})"


@value_class
class Verb:
    base: str
    third: str
    past: str
    gerund: str
    form: Form
    """The form in which it was found. A verb such as "set" counts as its base form."""

    def inflect(self, form: Form) -> str:
        return {"base": self.base, "third": self.third, "past": self.past, "gerund": self.gerund}[form]


@lru_cache(maxsize=4096)
def find_verb(word: str) -> Verb | None:
    """The verb of which this word, in any letter case, can be a form."""
    word = word.lower()
    if word.startswith("re-") and word.count("-") == 1 and (verb := find_verb(word[3:])):
        return Verb(f"re-{verb.base}", f"re-{verb.third}", f"re-{verb.past}", f"re-{verb.gerund}", verb.form)
    for lemma in [*_irregular_pasts().get(word, ()), *possible_lemmas(word)]:
        forms = _forms(lemma)
        for form, spellings in forms.items():
            if word in spellings:
                return Verb(lemma, forms["third"][0], forms["past"][0], forms["gerund"][0], form)
    return None


def inflect(word: str, form: Form) -> str:
    """The verb in that form, keeping a first capital. Any other word comes back as it is."""
    verb = find_verb(word)
    return cased_like(word, verb.inflect(form)) if verb else word


def deed_of(word: str) -> Deed | None:
    """What this verb, in any form and letter case, says was done."""
    verb = find_verb(word)
    return _DEEDS.get(verb.base) if verb else None


def verbs_for(*deeds: Deed) -> frozenset[str]:
    """The base forms of the verbs for these deeds."""
    return frozenset(verb for verb, deed in _DEEDS.items() if deed in deeds)


def verb_pattern(*deeds: Deed, forms: tuple[Form, ...] = ("base", "third", "past")) -> str:
    """A group for a regular expression that matches the verbs for these deeds, in lower case."""
    spellings = {inflect(verb, form) for verb in verbs_for(*deeds) for form in forms}
    return f"(?:{'|'.join(sorted(spellings, reverse=True))})"


def stem_pattern(*deeds: Deed) -> str:
    """Like `verb_pattern`, but for the start of a word, so that it also finds nouns such as "removal"."""
    return f"(?:{'|'.join(sorted(verb.removesuffix('e') for verb in verbs_for(*deeds)))})"


def cased_like(model: str, word: str) -> str:
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def _forms(lemma: str) -> dict[Form, list[str]]:
    forms = [[form] for form in regular_forms(lemma, "verb")] if lemma in _JARGON else inflections(lemma, "verb")
    if not forms:
        return {}
    third, past, gerund = forms
    return {"base": [lemma], "third": third, "past": past, "gerund": gerund}


@cache
def _irregular_pasts() -> dict[str, tuple[str]]:
    return {past: (lemma,) for lemma in _IRREGULAR for past in _forms(lemma).get("past", ())}
