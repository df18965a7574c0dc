"""Whether two notes that share most of their words describe one change, or two changes of one pattern."""

import re
from difflib import SequenceMatcher
from itertools import dropwhile, pairwise

from rapidfuzz import fuzz

from bot.change.title import commit_type
from bot.history.search import INTERCHANGEABLE, READ_CHARACTERS, plain_terms, terms
from bot.history.statements import STAGE, STAGE_WORDS, Stage, stage_of
from bot.text.english.verbs import Deed, deed_of, verb_pattern
from bot.text.english.words import CONDITIONS, FUNCTION_WORDS, word_set
from bot.text.markdown import code_spans
from bot.text.prefix import component_of, sentence_start
from bot.text.prose import URL
from bot.text.references import TICKET
from bot.text.sentences import first_sentence
from bot.text.shapes import is_near_miss, key_of, names_in
from bot.text.versions import PLAIN_VERSION, numbers_in, without_numbers

_SAME_FROM = 0.7
"""The score from which notes are one change unless something tells them apart."""
_SURE_FROM = 0.8
_UNDONE_FROM = 0.65
_RESPELT_FROM = 70
_MISTYPED_FROM = 80
_FEWEST_TERMS = 3
_OFTEN = 3
_SHORT = 5
"""The most terms of a short note's topic."""
_ROUTINE = 4
"""The most terms of a note that is taken for upkeep by its verb alone."""
_OTHER_CONDITION = 3
"""The fewest terms of its own that make a condition another one. Fewer may be synonyms."""

_REFERENCE = re.compile(rf"(?:#|\bGH-)\d++(?!-)|{TICKET}")
_VERSION = re.compile(PLAIN_VERSION)
_TARGET_STAGE = re.compile(rf"\bto\W{{1,2}}({STAGE_WORDS})\b", re.IGNORECASE)
_HYPHENATED = re.compile(r"(?<![\w-])[a-z]++(?:-[a-z]++)++")
# One note cannot leave these unsaid and still mean the same.
_NEVER_IMPLIED = {Deed.REMOVE, Deed.DEPRECATE, Deed.REVERT, Deed.DISABLE, Deed.RENAME, Deed.DOCUMENT}
_COMPARED_DEEDS = _NEVER_IMPLIED | {Deed.ADD, Deed.ENABLE, Deed.FIX, Deed.PROMOTE, Deed.RAISE, Deed.LOWER}
_OPPOSITES = ((Deed.REMOVE, Deed.ADD), (Deed.DISABLE, Deed.ENABLE), (Deed.ENABLE, Deed.DISABLE))
_COMPATIBLE = ({Deed.ADD, Deed.ENABLE}, {Deed.FIX, Deed.RAISE}, {Deed.FIX, Deed.LOWER})
_DEED = re.compile(rf"(?<![\w`-])(?<!\bthe ){verb_pattern(*_COMPARED_DEEDS)}(?![\w-])", re.IGNORECASE)
_REPEATABLE = {Deed.UPDATE, Deed.BUMP, Deed.IMPROVE, Deed.SPEED_UP}
_GENERIC = frozenset(plain_terms(" ".join(["feature gate", *FUNCTION_WORDS])))
_UPKEEP = word_set("refresh refreshed sync synced regenerate regenerated better faster")
_SELDOM_VERBS = word_set("address addresses correct document documents")


def is_same_change(new: str, old: str, score: float) -> bool:
    """Whether two notes with this score are close, and no number, stage, verb or name tells them apart."""
    if score < _SAME_FROM or len(set(terms(new))) < _FEWEST_TERMS:
        return False
    if _differ(_linked_versions(new), _linked_versions(old)):
        return False
    new, old = _words_only(new), _words_only(old)
    if _differ(numbers_in(new), numbers_in(old)) or _stages_differ(new, old, score) or _deeds_differ(new, old):
        return False
    if _is_narrower(new, old) or _components_differ(new, old) or _conditions_differ(new, old):
        return False
    return not (_names_differ(new, old, score) or _swaps_subject(new, old) or _fixes_another_case(new, old))


def is_recurring(text: str, times_shipped: int) -> bool:
    """Whether a note that has shipped so many times is one that comes back, as "Updated the translations" does."""
    if not times_shipped or numbers_in(_words_only(text)) or len(_topic(text)) > _SHORT:
        return False
    opening = text[sentence_start(text) :].split()[:1]
    is_upkeep = any(deed_of(word) in _REPEATABLE or word.lower() in _UPKEEP for word in opening)
    return times_shipped >= _OFTEN or (is_upkeep and len(_topic(text)) <= _ROUTINE)


def is_later_version(new: str, old: str) -> bool:
    """Whether the notes say the same but for a version or value, as two upgrades of one dependency do."""
    new, old = _words_only(new), _words_only(old)
    if not _differ(numbers_in(new), numbers_in(old)) or "CVE-" in new or "GHSA-" in new:
        return False
    subjects = [set(plain_terms(without_numbers(text))) - INTERCHANGEABLE for text in (new, old)]
    return bool(subjects[0]) and subjects[0] == subjects[1]


def undoes(new: str, old: str, score: float) -> bool:
    """Whether the new note takes back the old one in its own words."""
    ours, theirs = _deed(new), _deed(old)
    reverts = ours is Deed.REVERT and theirs is not Deed.REVERT
    if score < _UNDONE_FROM or not (reverts or (ours, theirs) in _OPPOSITES):
        return False
    new, old = _words_only(new), _words_only(old)
    if _differ(numbers_in(new), numbers_in(old)) or re.search(r"\bto\W{1,2}v?\d", new):
        return False  # Going back to a version does not undo the note that names it.
    return not _names_differ(new, old, score) and not _swaps_subject(new, old)


def _topic(text: str) -> set[str]:
    """The terms that say what a note is about."""
    sentence = _words_only(text[sentence_start(text) :])
    return set(plain_terms(without_numbers(sentence))) - INTERCHANGEABLE - _GENERIC


def _is_narrower(new: str, old: str) -> bool:
    """Whether the old note is short and the new one is about something more. Few words match by chance."""
    if len(_topic(old)) > _SHORT:
        return False
    known = set(plain_terms(old))
    added = _topic(new) - known - _run_together(new, old)
    return any(all(fuzz.ratio(term, it) < _MISTYPED_FROM for it in known) for term in added)


def _run_together(one: str, other: str) -> set[str]:
    """The terms that one text writes as two words and the other as one, as in "API server" and "apiserver"."""
    found: set[str] = set()
    for apart, together in ((one, other), (other, one)):
        whole = set(plain_terms(together))
        for pair in pairwise(apart.lower().replace("-", " ").replace("`", "").split()):
            if joined := whole.intersection(plain_terms("".join(pair))).difference(plain_terms(" ".join(pair))):
                found.update(joined, plain_terms(" ".join(pair)))
    return found


def _components_differ(new: str, old: str) -> bool:
    ours, theirs = component_of(new), component_of(old)
    if not ours or not theirs or commit_type(new) or commit_type(old):
        return False
    return set(plain_terms(ours)).isdisjoint(plain_terms(old)) and set(plain_terms(theirs)).isdisjoint(plain_terms(new))


def _conditions_differ(new: str, old: str) -> bool:
    """Whether both say when they apply, and the new one in words of its own, as two fixes of one function do."""
    return bool(_condition(old)) and len(_condition(new) - set(plain_terms(old))) >= _OTHER_CONDITION


def _fixes_another_case(new: str, old: str) -> bool:
    """Whether both are fixes of one thing, and the new one quotes other code, such as the input that failed."""
    if _deed(new) is not Deed.FIX or _deed(old) is not Deed.FIX:
        return False
    ours, theirs = ({span.of(text).strip("`") for span in code_spans(text)} for text in (new, old))
    return bool(ours & theirs) and any(code.lower() not in old.lower() for code in ours)


def _condition(text: str) -> set[str]:
    clause = dropwhile(lambda word: word not in CONDITIONS, first_sentence(text).split())
    return set(plain_terms(" ".join(clause))) - INTERCHANGEABLE - _GENERIC


def _deeds(text: str) -> list[Deed | None]:
    """What each of the note's verbs of change does, in order."""
    return [deed_of(verb) for verb in _DEED.findall(text[:READ_CHARACTERS]) if verb.lower() not in _SELDOM_VERBS]


def _deed(text: str) -> Deed | None:
    return next(iter(_deeds(text)), None)


def _words_only(text: str) -> str:
    return _REFERENCE.sub("", URL.sub("", text[:READ_CHARACTERS]))


def _differ(one: set[str], other: set[str]) -> bool:
    return bool(one - other and other - one)


def _linked_versions(text: str) -> set[str]:
    links = " ".join(URL.findall(text[:READ_CHARACTERS]))
    return {version.removeprefix("v") for version in _VERSION.findall(links)}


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
    if ours == theirs or {ours, theirs} in _COMPATIBLE:
        return False
    unsaid = {deed for deed, other in ((ours, old), (theirs, new)) if deed and not _does(other, deed)}
    return bool(unsaid & _NEVER_IMPLIED) or (ours is not None and theirs is not None and bool(unsaid))


def _does(text: str, deed: Deed) -> bool:
    is_negative = any(words in f" {text} " for words in (" no longer ", " not ", "n't "))
    return (is_negative and deed in (Deed.REMOVE, Deed.DISABLE)) or deed in _deeds(text)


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
    others = [name.text for name in names_in(text) if key_of(name.text) not in keys]
    absent = (name for name in names if key_of(name).removesuffix("s") not in squashed)
    return any(not any(is_near_miss(name, other) for other in others) for name in absent)


def _swaps_subject(new: str, old: str) -> bool:
    """Whether they are one sentence with another noun, as in "Moved the job controller" and "... node controller"."""
    ours, theirs = (
        list(dict.fromkeys(term for term in plain_terms(first_sentence(text)) if term not in INTERCHANGEABLE))
        for text in (new, old)
    )
    gone, come = set(theirs) - set(ours), set(ours) - set(theirs)
    if not gone or not come or len(gone) + len(come) > 5:
        return False
    # A small word names no other subject. Nor does one that is only set otherwise, or has moved to a later sentence.
    alike = _GENERIC | _run_together(new, old) | set(plain_terms(new)).intersection(plain_terms(old))
    gone, come = gone - alike, come - alike
    for tag, first, last, other_first, other_last in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        here, there = ours[first:last], theirs[other_first:other_last]
        is_swap = tag == "replace" and come.intersection(here) and gone.intersection(there)
        if is_swap and fuzz.ratio("".join(here), "".join(there)) < _RESPELT_FROM:
            return True
    return False
