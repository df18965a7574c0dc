"""Whether two notes that share most of their words describe one change, or two changes of one pattern."""

import re
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from bot.change.title import commit_type
from bot.history.search import INTERCHANGEABLE, READ_CHARACTERS, plain_terms, terms
from bot.history.statements import STAGE, STAGE_WORDS, Stage, stage_of
from bot.text.english.verbs import Deed, deed_of, verb_pattern
from bot.text.english.words import FUNCTION_WORDS, word_set
from bot.text.markdown import code_spans
from bot.text.prefix import component_of, sentence_start
from bot.text.prose import URL
from bot.text.references import TICKET
from bot.text.sentences import first_sentence
from bot.text.shapes import key_of, names_in
from bot.text.versions import numbers_in, without_numbers

_SAME_FROM = 0.7
"""The score from which notes are one change unless something tells them apart."""
_SURE_FROM = 0.8
_UNDONE_FROM = 0.65
_RESPELT_FROM = 70
_MISTYPED_FROM = 80
_FEWEST_TERMS = 3
_OFTEN = 3
_OTHER_CASE = 3
_SHORT = 5
"""The most terms of a short note's topic."""
_ROUTINE = 4
"""The most terms of a note that is taken for upkeep by its verb alone."""

_REFERENCE = re.compile(rf"(?:#|\bGH-)\d++(?!-)|{TICKET}")
_TARGET_STAGE = re.compile(rf"\bto\W{{1,2}}({STAGE_WORDS})\b", re.IGNORECASE)
# One note cannot leave these unsaid and still mean the same.
_NEVER_IMPLIED = {Deed.REMOVE, Deed.DEPRECATE, Deed.REVERT, Deed.DISABLE, Deed.RENAME, Deed.DOCUMENT}
_COMPARED_DEEDS = _NEVER_IMPLIED | {Deed.ADD, Deed.ENABLE, Deed.FIX, Deed.PROMOTE, Deed.RAISE, Deed.LOWER}
_OPPOSITES = ((Deed.REMOVE, Deed.ADD), (Deed.DISABLE, Deed.ENABLE), (Deed.ENABLE, Deed.DISABLE))
_DEED = re.compile(rf"(?<![\w`-])(?<!\bthe ){verb_pattern(*_COMPARED_DEEDS)}(?![\w-])", re.IGNORECASE)
_REPEATABLE = {Deed.UPDATE, Deed.BUMP, Deed.IMPROVE, Deed.SPEED_UP}
_GENERIC = frozenset(plain_terms(" ".join(["feature gate", *FUNCTION_WORDS])))
_UPKEEP = word_set("refresh refreshed sync synced regenerate regenerated better faster")


def is_same_change(new: str, old: str, score: float) -> bool:
    """Tell whether two notes with this score are close, and no number, stage, verb or name tells them apart."""
    if score < _SAME_FROM or len(set(terms(new))) < _FEWEST_TERMS:
        return False
    new, old = _words_only(new), _words_only(old)
    if _numbers_differ(new, old) or _stages_differ(new, old, score) or _deeds_differ(new, old):
        return False
    is_other = _is_narrower(new, old) or _components_differ(new, old) or _names_differ(new, old, score)
    return not (is_other or _swaps_subject(new, old) or _fixes_another_case(new, old))


def is_recurring(text: str, times_shipped: int) -> bool:
    """Tell whether a note that has shipped so often is a recurring one, as "Updated the translations" is."""
    if not times_shipped or numbers_in(_words_only(text)) or len(_topic(text)) > _SHORT:
        return False
    opening = text[sentence_start(text) :].split()[:1]
    is_upkeep = any(deed_of(word) in _REPEATABLE or word.lower() in _UPKEEP for word in opening)
    return times_shipped >= _OFTEN or (is_upkeep and len(_topic(text)) <= _ROUTINE)


def is_later_version(new: str, old: str) -> bool:
    """Tell whether the notes say the same but for a version or value, as two upgrades of one dependency do."""
    new, old = _words_only(new), _words_only(old)
    if not _numbers_differ(new, old) or "CVE-" in new or "GHSA-" in new:
        return False
    subjects = [set(plain_terms(without_numbers(text))) - INTERCHANGEABLE for text in (new, old)]
    return bool(subjects[0]) and subjects[0] == subjects[1]


def undoes(new: str, old: str, score: float) -> bool:
    """Tell whether the new note takes back the old one in its own words."""
    ours, theirs = _deed(new), _deed(old)
    reverts = ours is Deed.REVERT and theirs is not Deed.REVERT
    if score < _UNDONE_FROM or not (reverts or (ours, theirs) in _OPPOSITES):
        return False
    new, old = _words_only(new), _words_only(old)
    if _numbers_differ(new, old) or re.search(r"\bto\W{1,2}v?\d", new):
        return False  # Going back to a version does not undo the note that names it.
    return not _names_differ(new, old, score) and not _swaps_subject(new, old)


def _topic(text: str) -> set[str]:
    """Return the terms that say what a note is about."""
    sentence = _words_only(text[sentence_start(text) :])
    return set(plain_terms(without_numbers(sentence))) - INTERCHANGEABLE - _GENERIC


def _is_narrower(new: str, old: str) -> bool:
    """Tell whether the old note is short and the new one is about something more. Few words match by chance."""
    known = plain_terms(old)
    own = (term for term in _topic(new) if all(fuzz.ratio(term, other) < _MISTYPED_FROM for other in known))
    return len(_topic(old)) <= _SHORT and any(own)


def _components_differ(new: str, old: str) -> bool:
    ours, theirs = component_of(new), component_of(old)
    if not ours or not theirs or commit_type(new) or commit_type(old):
        return False
    return set(plain_terms(ours)).isdisjoint(plain_terms(old)) and set(plain_terms(theirs)).isdisjoint(plain_terms(new))


def _fixes_another_case(new: str, old: str) -> bool:
    """Tell whether a fix has several words or some code of its own, as two fixes of one function have."""
    is_shared = {span.of(new).strip("`").lower() in old.lower() for span in code_spans(new)}
    has_own = is_shared == {True, False} or len(_topic(new) - set(plain_terms(old))) >= _OTHER_CASE
    return has_own and _deed(new) is Deed.FIX


def _deeds(text: str) -> list[Deed | None]:
    """List what each of the note's verbs of change does, in order."""
    return [deed_of(verb) for verb in _DEED.findall(text[:READ_CHARACTERS])]


def _deed(text: str) -> Deed | None:
    return next(iter(_deeds(text)), None)


def _words_only(text: str) -> str:
    """Remove the links and references, whose numbers are no versions."""
    return _REFERENCE.sub("", URL.sub("", text[:READ_CHARACTERS]))


def _numbers_differ(new: str, old: str) -> bool:
    """Tell whether each note has a number that the other lacks."""
    ours, theirs = numbers_in(new), numbers_in(old)
    return bool(ours - theirs and theirs - ours)


def _stage(text: str) -> Stage | None:
    named = _TARGET_STAGE.search(text) or STAGE.search(text)
    return stage_of(named[1]) if named else None


def _stages_differ(new: str, old: str, score: float) -> bool:
    ours, theirs = _stage(new), _stage(old)
    if ours and theirs:
        return ours != theirs
    return ours != theirs and (score < _SURE_FROM or bool(_TARGET_STAGE.search(new if ours else old)))


def _deeds_differ(new: str, old: str) -> bool:
    ours, theirs = _deed(new), _deed(old)
    unsaid = {deed for deed, other in ((ours, old), (theirs, new)) if deed and deed not in _deeds(other)}
    return bool(unsaid & _NEVER_IMPLIED or (ours and theirs and unsaid))


def _names_differ(new: str, old: str, score: float) -> bool:
    """Tell whether the new note has a name of its own, and, where they are very close, the old one too."""
    return _has_own_name(new, old) and (score < _SURE_FROM or _has_own_name(old, new))


def _has_own_name(text: str, other: str) -> bool:
    letters = key_of(other)
    return any(key_of(name.text).removesuffix("s") not in letters for name in names_in(text))


def _swaps_subject(new: str, old: str) -> bool:
    """Tell whether they are one sentence but for a noun, as "Moved the job API" and "Moved the node API" are."""
    ours, theirs = (
        list(dict.fromkeys(term for term in plain_terms(first_sentence(text)) if term not in INTERCHANGEABLE))
        for text in (new, old)
    )
    gone, come = set(theirs) - set(ours), set(ours) - set(theirs)
    if not gone or not come or len(gone) + len(come) > 5:
        return False
    # A small word names no other subject. Nor does one that is only set otherwise, or has moved to a later sentence.
    alike = _GENERIC | set(plain_terms(new)).intersection(plain_terms(old))
    gone, come = gone - alike, come - alike
    for tag, first, last, other_first, other_last in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        here, there = ours[first:last], theirs[other_first:other_last]
        is_swap = tag == "replace" and come.intersection(here) and gone.intersection(there)
        if is_swap and fuzz.ratio("".join(here), "".join(there)) < _RESPELT_FROM:
            return True
    return False
