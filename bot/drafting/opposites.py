"""Telling whether a model's answer turns round what the pull request says."""

import re
from itertools import permutations
from typing import NamedTuple

from bot.drafting.from_description import stems
from bot.text.english.verbs import Deed, base_of, find_verb, verbs_for
from bot.text.english.words import word_set
from bot.text.prefix import sentence_start
from bot.text.sentences import first_sentence
from bot.text.shapes import parts_of

_NEGATIONS = word_set("no not never cannot unless off")
# To do one of these is to say that the thing is no longer so.
_TAKING_AWAY = verbs_for(Deed.REMOVE, Deed.DISABLE, Deed.PREVENT, Deed.DEPRECATE) | word_set(
    "disallow forbid reject deny refuse exclude omit hide suppress silence ignore skip stop eliminate fail filter block"
)
_VERBS = verbs_for(*Deed) | _TAKING_AWAY | word_set("show surface include use emit honor respect accept keep")
# These tell a direction only beside themselves: "handle X" is opposed to "not handle X", and not to "not fail on X".
_NEUTRAL = verbs_for(Deed.IMPROVE, Deed.SPEED_UP, Deed.UPDATE, Deed.REVERT, Deed.LOWER) | word_set(
    "ensure handle refactor clean cleanup simplify replace switch move rename preserve keep"
)
# A title with one of these may tell of the fault, and not of the change.
_SYMPTOMS = word_set("crash hang panic leak deadlock")
_SCALES = [
    ends
    for scale in (
        "raise increase extend widen higher larger longer more / lower decrease reduce shorten narrow smaller shorter",
        "upgrade bump promote graduate / downgrade demote",
        "fix resolve / break introduce",
        "tighten stricter / loosen relax",
        "speed faster / slow slower",
        "enable activate / disable deactivate",
        "keep preserve retain / discard drop remove delete skip",
        "before / after",
        "maximum max / minimum min",
        "true / false",
        "require mandatory / optional",
    )
    for ends in permutations(map(word_set, scale.split("/")))
]
# What follows one of these explains or compares, and is free to be negative.
_ASIDE = re.compile(
    r"[,;:(]| - | off-|\b(?:so|because|since|which|that|where|but|and|instead|rather|by)\b"
    r"|\bto (?:avoid|prevent|disable|skip|exclude|not)\b"
)
_CONDITION = re.compile(r"\b(?:when|if|(?=unless))\b")
_MAIN_VERB = re.compile(r"(?:^|\b(?:now|not|is|are|be|been|stop\w*) )(?:\w+ly |soft-)?(?=([a-z]+))")
_CODE = re.compile(r"`[^`]*`|\S*\w[_/.:]\w\S*|(?<!\w)-[\w-]+")
_MOVE = re.compile(
    r"\b(?:from|renam\w+|replac\w+) (?:the )?(\S+)(?: \w+){0,2}? (?:to|with) (?:the )?(\S+)"
    r"|(?:\bto |(?<!\S)(?=\S+ (?:instead of|was) ))(\S+)(?: \w+)? (?:from|instead of|was) (\S+)"
)
_SAME_WORDS = 2 / 3
_OWN_WORDS = 1 / 3


class _Clause(NamedTuple):
    words: frozenset[str]
    """Its words outside code, with verbs in their base form."""
    subject: frozenset[str]
    is_negative: bool | None
    """None if it has no verb, or may tell of the fault."""
    neutral_verbs: frozenset[str]


def is_opposite(answer: str, statement: str) -> bool:
    """Tell whether the answer speaks of the same thing in the same words, but with the other sign or direction."""
    said, stated = _moves(answer), _moves(statement)
    if any((new, old) in stated - said for old, new in said - stated):
        return True
    return any(map(_contradicts, _clauses(answer), _clauses(statement)))


def _contradicts(ours: _Clause, theirs: _Clause) -> bool:
    """Tell whether two clauses say opposite things about the same subject."""
    shared = len(ours.subject & theirs.subject)
    if shared < max(1, _SAME_WORDS * len(theirs.subject), _OWN_WORDS * len(ours.subject)):
        return False
    for one, other in _SCALES:
        if one & ours.words and other & theirs.words and not (one & theirs.words or other & ours.words):
            return bool(_NEGATIONS & ours.words) == bool(_NEGATIONS & theirs.words)
    differing = ours.words ^ theirs.words
    if (
        None in (ours.is_negative, theirs.is_negative)
        or ours.neutral_verbs != theirs.neutral_verbs
        or "without" in differing
    ):
        return {"with", "without"} <= differing and ours.is_negative == theirs.is_negative
    # As "safe" and "unsafe".
    has_opposite = any((base_of(word[2:]) or word[2:]) in differing for word in differing if word.startswith("un"))
    return (ours.is_negative != theirs.is_negative) != has_opposite


def _clauses(note: str) -> list[_Clause]:
    """Read the first sentence's main clause, and its condition if it has one."""
    sentence = first_sentence(note, sentence_start(note)).replace("’", "'").replace("n't", " not")
    prose = _CODE.sub(lambda code: " _".join(["", *parts_of(code[0])]), sentence).lower()
    parts = _CONDITION.split(
        prose.replace("by default", "default").replace("no longer", "not").replace("not fix", "break"), maxsplit=1
    )
    return [_clause(_ASIDE.split(part)[0]) for part in parts]


def _clause(text: str) -> _Clause:
    words = [base_of(word) or word for word in re.findall(r"\b[a-z]+\b", text)]
    verbs = {base_of(verb) for verb in _MAIN_VERB.findall(text.strip())}
    signs = sum(word in _NEGATIONS for word in words) + len(verbs & _TAKING_AWAY)
    # "Fix detection" and "fix not detecting" mean the same.
    has_direction = verbs_for(Deed.FIX).isdisjoint(verbs) and _SYMPTOMS.isdisjoint(words) and any(map(find_verb, words))
    return _Clause(frozenset(words), stems(text, _VERBS), signs % 2 == 1 if has_direction else None, _NEUTRAL & verbs)


def _moves(text: str) -> set[tuple[str, str]]:
    """Find each old and new value, as in "from 10 to 30"."""
    bare = re.sub(r"""[`"'()]|[.,;](?!\w)|(?<=\d)[a-z]+\b|\bv(?=\d)""", "", text.lower())
    return {(old or last, new or first) for old, new, first, last in _MOVE.findall(bare)}
