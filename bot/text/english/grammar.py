"""Telling the verb that opens a sentence from a noun that looks like one."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from bot.text.english.verbs import Deed, Verb, deed_of, find_verb, verbs_for
from bot.text.english.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBORDINATORS,
    is_english_word,
    looks_plural,
    parts_of_speech,
    word_set,
)
from bot.text.sentences import first_sentence

# What is done to software. Such a word opens a note as a verb far more often than as a noun.
CHANGE_VERBS = (verbs_for(*Deed) - word_set("decrease document let lower raise")) | word_set(
    "adjust backport clean convert enforce ensure expand extend handle make mark migrate move refactor relax replace "
    "restore simplify skip stop switch use"
)
# Nouns too, but likelier to be verbs where a verb could stand.
_OPENS_AS_VERB = CHANGE_VERBS | word_set("export keep print reject respect retry return show surface turn")
ALSO_NOUNS = word_set(
    "count default filter format limit list load lock log map record release report retry speed support sync "
    "watch write"
)
_LIKELY_VERBS = word_set("run work return use take fail show need make get cause break crash hang help look go stop")
_PREDICATES = _LIKELY_VERBS - {"help", "look", "stop"} | word_set("keep skip honor honour respect appear expire")
# What follows these is often a subject and its verb, as in "Make jobs use the cache".
_TAKE_A_CLAUSE = word_set("add remove ensure make")
_NEVER_OPEN = word_set("be do have go note see please like thank beware remember consider need want try let mean")
_WORD = re.compile(r"\.?[^\s,;:()]+|[,;:()]")
_CLAUSE_ENDS = SUBORDINATORS | word_set("; :")


def words_of(sentence: str) -> list[re.Match[str]]:
    """Words and the punctuation between clauses, less what is in round brackets."""
    return list(_WORD.finditer(re.sub(r"(?<=\s)\([^()]*\)", lambda aside: " " * len(aside[0]), sentence)))


def opening_verb(text: str) -> Verb | None:
    """The verb with which the text opens, unless that word could well belong to the subject."""
    first, *rest = [word[0].replace("’", "'") for word in words_of(first_sentence(text))] or [""]
    verb = find_verb(first) if first[1:].islower() else None
    if not verb or not rest or verb.base in _NEVER_OPEN or first.lower() in FUNCTION_WORDS or rest[0] in (",", ":"):
        return None
    return verb if _acts_as_verb(first.lower(), verb, rest) and not opens_a_name(first, rest) else None


def opens_a_name(first: str, rest: list[str]) -> bool:
    """Whether the first word is part of a name, as in "Retry limit for uploads". As a verb it would need an article."""
    needs_article = not rest[0].endswith("s") and rest[0] not in FUNCTION_WORDS and rest[0] != "up"
    # A tool is often named for what it works on, as an "update checker" is.
    names_a_tool = may_name_a_thing(first) and rest[0].endswith(("er", "or"))
    return (first.lower() in ALSO_NOUNS or names_a_tool) and needs_article and is_noun_with_purpose(rest)


def may_name_a_thing(word: str) -> bool:
    """Whether a verb's plain form is also a noun. "Fix" and "add" open too many notes to be taken for one."""
    verb = find_verb(word)
    is_plain = verb is not None and verb.form == "base" and deed_of(word) not in (Deed.FIX, Deed.ADD, Deed.REMOVE)
    return is_plain and "noun" in parts_of_speech(word.lower())


def is_noun_with_purpose(words: list[str]) -> bool:
    """Whether they open like "buffer for events"."""
    return words[1:2] in (["for"], ["of"]) and "noun" in parts_of_speech(words[0])


def _acts_as_verb(word: str, verb: Verb, rest: list[str]) -> bool:
    following, is_usual = rest[0].lower(), verb.base.removeprefix("re-") in _OPENS_AS_VERB
    if verb.form == "gerund":
        return is_usual and "," not in rest and not rest[-1].endswith("ed") and not has_finite_verb(rest, strict=True)
    if following in DETERMINERS and (is_usual or verb.form != "third"):
        return True
    clause = main_clause(rest)
    if verb.form == "base" and verb.base not in _TAKE_A_CLAUSE and names_a_subject(clause):
        return False
    if verb.form != "past" and (verb.base in ("add", "remove") or parts_of_speech(word) <= {"verb"}):
        before_comma = list(takewhile(lambda it: it != ",", clause))
        return verb.base == "ensure" or (following != "of" and not has_finite_verb(before_comma))
    if word in ("fix", "fixes") and following not in FUNCTION_WORDS:
        # What is fixed is often a whole clause: "Fix exports are empty".
        return not _is_headline(clause[:2])
    if word in ("fixed", "added", "removed") and following != "of":
        # These seldom describe a subject, so a word far along that only looks like a verb proves nothing.
        return not has_finite_verb(clause) and not has_finite_verb(clause[:3], strict=True)
    if following == "of" or has_finite_verb(clause, strict=True):
        return False
    return verb.form == "past" or (is_usual and not _could_be_subject(verb, following, clause))


def names_a_subject(clause: list[str]) -> bool:
    """Whether plain nouns and then their verb follow, as in "[Restore] jobs skip empty volumes"."""
    nouns = list(takewhile(lambda word: "noun" in parts_of_speech(word) and word not in FUNCTION_WORDS, clause[:3]))
    for count, noun in enumerate(nouns, 1):
        is_plural = looks_plural(noun)
        # A phrase may stand between the two, as in "requests with no body return 400".
        after = clause[count - 1 :] if clause[count : count + 1] in (["with"], ["without"], ["in"]) else None
        words = list(
            takewhile(lambda word: word not in ("to", ",", "and", "or"), after or clause[count - 1 : count + 1])
        )
        for at, (before, word) in enumerate(pairwise(words), count):
            verb = find_verb(word) if word.islower() and before not in FUNCTION_WORDS else None
            following = "".join(clause[at + 1 : at + 2])
            if not verb or following == "of" or not (following or _is_present_verb(word)):
                continue
            agrees = verb.form == ("base" if is_plural else "third") or word == "got"
            if agrees and (verb.base in _PREDICATES or (at == count and following in DETERMINERS)):
                return True
    return False


def _could_be_subject(verb: Verb, following: str, clause: list[str]) -> bool:
    if following in PREPOSITIONS | SUBORDINATORS:
        # "Upgrade to X" reports a change, but "Export to CSV" names a feature.
        return verb.form != "base" or verb.base not in CHANGE_VERBS or following not in ("to", "from", "on")
    other = find_verb(following)
    # "Upgrades preserve settings", "Exports failed"
    agrees = other and (
        other.base in _LIKELY_VERBS if other.form == "past" else (verb.form, other.form) == ("third", "base")
    )
    return bool(agrees) or _is_headline(clause) or (verb.base == "speed" and following != "up")


def _is_headline(clause: list[str]) -> bool:
    """Whether a past form reads as the clause's verb, as in "Support added for X" and "Return type changed"."""
    return any(
        (verb := find_verb(word))
        and verb.form == "past"
        and before not in FUNCTION_WORDS
        and (after in DETERMINERS or (verb.base in CHANGE_VERBS - {"use"} | {"apply"} and after in PREPOSITIONS | {""}))
        for before, word, after in zip(["", *clause], clause, [*clause[1:], ""], strict=False)
    )


def main_clause(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: word.lower() not in _CLAUSE_ENDS, words))


def has_finite_verb(words: list[str], strict: bool = False) -> bool:
    """Whether the words say something of a subject. `strict` also counts words that merely look like such a verb."""
    after_infinitive = False
    for before, word in pairwise(["", *words]):
        if before != "to" and (word in AUXILIARIES or (word == "now" and not after_infinitive)):
            return True
        if (before, word) == ("no", "longer") and not after_infinitive:
            return True
        after_infinitive |= before == "to"
        could_follow_subject = before and before not in FUNCTION_WORDS and before != "," and not after_infinitive
        if strict and could_follow_subject and (_is_present_verb(word) or _agrees(before, word)):
            return True
    return False


def _agrees(subject: str, word: str) -> bool:
    """Whether the two could be a subject and its verb, as in "requests return" and "check runs"."""
    verb = find_verb(word) if word.islower() else None
    if not verb or word in FUNCTION_WORDS:
        return False
    if verb.form == "past":
        return verb.base in _LIKELY_VERBS - {"use", "need", "make", "show"}
    is_plural = looks_plural(subject)
    return verb.form == "base" if is_plural else verb.form == "third" and verb.base in _LIKELY_VERBS


def _is_present_verb(word: str) -> bool:
    verb = find_verb(word) if word.islower() else None
    return bool(verb and verb.form in ("base", "third") and parts_of_speech(word) == {"verb"})


def _is_base(word: re.Match[str]) -> bool:
    verb = find_verb(word[0])
    return word.start() > 0 and verb is not None and verb.form == "base"


def parallel_verbs(sentence: str, opening: Verb) -> Iterator[re.Match[str]]:
    """The verbs that "and" joins to the opening one, as "remove" in "Add X and remove Y"."""
    words = words_of(sentence)
    for before, joint, word, after in zip(words, words[1:], words[2:], words[3:], strict=False):
        verb = find_verb(word[0]) if word[0].islower() else None
        if joint[0].lower() in _CLAUSE_ENDS or (joint[0] == "to" and verb and verb.form == "base"):
            return
        if not verb or verb.form != opening.form or joint[0] not in ("and", ",", "also"):
            continue
        listed = before.start() > 0 and _is_present_verb(before[0])
        if listed or after[0] in CONJUNCTIONS | AUXILIARIES | {",", "of"}:
            continue
        is_change = verb.base in CHANGE_VERBS
        has_object = after[0] in DETERMINERS or (is_change and not after[0][0].islower() and not _is_base(before))
        if has_object or (is_change and parts_of_speech(word[0]) == {"verb"} and verb.form != "past"):
            yield word


_LAST_LATIN_LETTER = "\u024f"
_ONLY_ENGLISH = FUNCTION_WORDS - word_set("a an am as be do in is me no of on per so to via was we will also had over")
# The commonest small words of other languages in the Latin script.
_FOREIGN = word_set(
    "de la le les des du un une pour dans avec est et el los las una para por con que del en al em um uma não da di il "
    "che della der das den dem und für mit nicht ein eine beim von wird wurde het een van voor och att dla nie się ve "
    "bir için yang dan untuk"
)


def reads_as_english(prose: str, words: list[str]) -> bool:
    letters = [character for character in prose[:1000] if character.isalpha()]
    if sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters) / 20:
        return False
    sample = [word.lower() for word in words if word.isalpha() and word[1:].islower()]
    english = sum(word in _ONLY_ENGLISH for word in sample)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in sample)
    if english != foreign:
        return english > foreign
    reports_change = any((verb := find_verb(word)) and verb.base in CHANGE_VERBS for word in sample[:2])
    return reports_change or sum(map(is_english_word, sample)) >= len(sample) / 2 or len(sample) == 1
