"""Whether two notes that share most of their words describe one change, or two changes of one pattern."""

import re
from difflib import SequenceMatcher

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bot.change.tickets import TICKET
from bot.history.search import INTERCHANGEABLE, READ_CHARACTERS, plain_terms, terms
from bot.history.statements import STAGE_WORDS, Stage, stage_of
from bot.text.shapes import key_of, names_in

_SAME_FROM = 0.7
"""The score from which notes are one change unless something tells them apart."""
_SURE_FROM = 0.8
_UNDONE_FROM = 0.65
_RESPELT_FROM = 70
_FEWEST_TERMS = 3

_URL = re.compile(rf"\]\([^\s()]*+\)|https?://\S++|(?:#|\bGH-)\d++(?!-)|{TICKET}")
_NUMBER = re.compile(r"(?<![\w.])[a-z]{0,2}(\d++(?:[.-]\d++)*+(?:-?(?:alpha|beta|rc)\.?\d*+)?)", re.IGNORECASE)
_STAGE = re.compile(rf"\b({STAGE_WORDS})\b", re.IGNORECASE)
_TARGET_STAGE = re.compile(rf"\bto\W{{1,2}}({STAGE_WORDS})\b", re.IGNORECASE)
_HYPHENATED = re.compile(r"(?<![\w-])[a-z]++(?:-[a-z]++)++")
_DEEDS = {
    "add": r"add(?:s|ed)?|introduce[sd]?",
    "remove": r"remove[sd]?|drop(?:s|ped)?|delete[sd]?",
    "deprecate": r"deprecate[sd]?",
    "revert": r"revert(?:s|ed)?",
    "enable": r"enable[sd]?",
    "disable": r"disable[sd]?",
    "fix": r"fix(?:es|ed)?|resolve[sd]?",
    "promote": r"(?:promote|graduate)[sd]?",
    "document": r"documented|clarif(?:y|ies|ied)",
    "rename": r"rename[sd]?",
    "raise": r"(?:increase|raise)[sd]?",
    "lower": r"(?:decrease|reduce)[sd]?|lower(?:s|ed)?",
}
_ANY_DEED = "|".join(f"(?P<{deed}>{verbs})" for deed, verbs in _DEEDS.items())
_DEED = re.compile(rf"(?<![\w`-])(?<!\bthe )(?:{_ANY_DEED})(?![\w-])", re.IGNORECASE)
# One note cannot leave these unsaid and still mean the same.
_NEVER_IMPLIED = frozenset({"remove", "deprecate", "revert", "disable", "rename", "document"})
_OPPOSITES = (("remove", "add"), ("disable", "enable"), ("enable", "disable"))
_COMPATIBLE = ({"add", "enable"}, {"fix", "raise"}, {"fix", "lower"})


def is_same_change(new: str, old: str, score: float) -> bool:
    if score < _SAME_FROM or len(set(terms(new))) < _FEWEST_TERMS:
        return False
    if _differ(_linked_versions(new), _linked_versions(old)):
        return False
    new, old = _words_only(new), _words_only(old)
    if _differ(_numbers(new), _numbers(old)) or _stages_differ(new, old, score) or _deeds_differ(new, old):
        return False
    return not _names_differ(new, old, score) and not _swaps_subject(_first_sentence(new), _first_sentence(old))


def is_later_version(new: str, old: str) -> bool:
    """Whether the notes say the same but for a version or value, as two upgrades of one dependency do."""
    new, old = _words_only(new), _words_only(old)
    if not _differ(_numbers(new), _numbers(old)) or re.search(r"CVE-|GHSA-", new):
        return False
    subjects = [set(plain_terms(_NUMBER.sub("", text))) - INTERCHANGEABLE for text in (new, old)]
    return bool(subjects[0]) and subjects[0] == subjects[1]


def undoes(new: str, old: str, score: float) -> bool:
    """Whether the new note takes back the old one in its own words."""
    deeds = _deed(new), _deed(old)
    if score < _UNDONE_FROM or not (deeds in _OPPOSITES or deeds[0] == "revert" != deeds[1]):
        return False
    new, old = _words_only(new), _words_only(old)
    if _differ(_numbers(new), _numbers(old)) or re.search(r"\bto\W{1,2}v?\d", new):
        return False  # Going back to a version does not undo the note that names it.
    return not _names_differ(new, old, score) and not _swaps_subject(_first_sentence(new), _first_sentence(old))


def _numbers(text: str) -> set[str]:
    return {re.sub(r"(?:\.0)+$", "", number.lower()) for number in _NUMBER.findall(text)}


def _deed(text: str) -> str | None:
    """What the note's first verb of change does, such as "add" or "remove"."""
    first = _DEED.search(text[:READ_CHARACTERS])
    return first.lastgroup if first else None


def _words_only(text: str) -> str:
    return _URL.sub("", text[:READ_CHARACTERS])


def _differ(one: set[str], other: set[str]) -> bool:
    return bool(one - other and other - one)


def _first_sentence(text: str) -> str:
    return re.split(r"[.!]\s|\n\s*+[-*\n]", text, maxsplit=1)[0]


def _linked_versions(text: str) -> set[str]:
    return {version for url in _URL.findall(text[:READ_CHARACTERS]) for version in re.findall(r"\d++(?:\.\d++)++", url)}


def _stage(text: str) -> Stage | None:
    named = _TARGET_STAGE.search(text) or _STAGE.search(text)
    return stage_of(named[1]) if named else None


def _stages_differ(new: str, old: str, score: float) -> bool:
    ours, theirs = _stage(new), _stage(old)
    if ours and theirs:
        return ours != theirs
    return ours != theirs and (score < _SURE_FROM or bool(_TARGET_STAGE.search(new if ours else old)))


def _deeds_differ(new: str, old: str) -> bool:
    ours, theirs = _deed(new), _deed(old)
    if ours == theirs or {ours, theirs} in _COMPATIBLE:
        return False
    unsaid = {deed for deed, other in ((ours, old), (theirs, new)) if deed and not _does(other, deed)}
    return bool(unsaid & _NEVER_IMPLIED) or (ours is not None and theirs is not None and bool(unsaid))


def _does(text: str, deed: str) -> bool:
    implied = deed in ("remove", "disable") and re.search(r"\bno longer\b|\bnot\b|n't\b", text)
    return bool(implied) or any(match.lastgroup == deed for match in _DEED.finditer(text))


def _names_differ(new: str, old: str, score: float) -> bool:
    only_new, only_old = (_missing([name.text for name in names_in(a)], b) for a, b in ((new, old), (old, new)))
    if only_new and score < _SURE_FROM:
        return True
    # A component's name, such as `edge-proxy`, is often written without backticks.
    return bool(only_new or only_old) and all(
        only or _missing(_HYPHENATED.findall(a), b) for only, a, b in ((only_new, new, old), (only_old, old, new))
    )


def _missing(names: list[str], text: str) -> bool:
    """Whether one of the names is in the text in no spelling."""
    squashed, keys = key_of(text), set(map(key_of, names))
    others = {key_of(name.text) for name in names_in(text)} - keys
    return any(key.removesuffix("s") not in squashed and not any(_is_slip(key, it) for it in others) for key in keys)


def _is_slip(one: str, other: str) -> bool:
    return re.sub(r"\D", "", one) == re.sub(r"\D", "", other) and OSA.distance(one, other) <= (len(one) > 4)


def _swaps_subject(new: str, old: str) -> bool:
    """One sentence with another noun in it, as in "Migrated the job controller" and "Migrated the node controller"."""
    ours, theirs = (
        list(dict.fromkeys(term for term in plain_terms(text) if term not in INTERCHANGEABLE)) for text in (new, old)
    )
    gone, come = set(theirs) - set(ours), set(ours) - set(theirs)
    if not gone or not come or len(gone) + len(come) > 5:
        return False
    for tag, first, last, other_first, other_last in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        here, there = ours[first:last], theirs[other_first:other_last]
        is_swap = tag == "replace" and come.intersection(here) and gone.intersection(there)
        if is_swap and fuzz.ratio("".join(here), "".join(there)) < _RESPELT_FROM:
            return True
    return False
