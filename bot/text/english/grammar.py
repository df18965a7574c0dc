"""Telling the verb that opens a sentence from a noun that looks like one."""

import re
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
from bot.text.patterns import regex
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
# Nouns too, but likelier to be verbs after a word that could be their subject.
_PREDICATES = word_set("run work return use take fail show need make get cause break crash hang go keep skip honor")
_ALSO_DESCRIBES = word_set("use need make show cause skip return break")
_NEVER_OPEN = word_set("be do have go note see please like thank beware remember consider need want try let mean")
_LONGEST_SUBJECT = 6
_JOINTS = word_set("and or but then also , ;")
_NO_OBJECT = CONJUNCTIONS | AUXILIARIES | {",", "of"}
_LISTED_AS_NOUNS = CHANGE_VERBS | word_set("create copy get set put insert read write")
_WORD = regex(r"\.?[^\s,;:()]+|[,;:()]")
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
        return is_usual and "," not in rest and not rest[-1].endswith("ed") and not names_a_subject(rest)
    # What is ensured or made is often a subject and its verb.
    takes_a_clause = verb.base == "ensure" or (verb.base == "make" and not has_finite_verb(main_clause(rest)))
    if takes_a_clause or (following in DETERMINERS and (is_usual or verb.form != "third")):
        return True
    clause = main_clause(rest)
    may_be_subject = (
        verb.form == "third"
        and deed_of(word) not in (Deed.FIX, Deed.ADD, Deed.REMOVE)
        and "noun" in parts_of_speech(word)
    )
    if following == "of" or names_a_subject([word, *clause] if may_be_subject else clause):
        return False
    if verb.form == "past" or verb.base in ("add", "remove") or parts_of_speech(word) <= {"verb"}:
        return True
    if following in PREPOSITIONS | SUBORDINATORS:
        # "Upgrade to X" reports a change, but "Export to CSV" names a feature.
        return verb.form == "base" and verb.base in CHANGE_VERBS and following in ("to", "from", "on")
    return is_usual and not _is_headline(clause) and (verb.base != "speed" or following == "up")


def names_a_subject(clause: list[str]) -> bool:
    """Tell whether the words can be read as a subject and its verb, as in "[Allow] lists accept wildcards"."""
    words = list(takewhile(lambda word: word not in ("to", ",", "and", "or"), clause))
    for at, (before, word) in enumerate(pairwise(words[: _LONGEST_SUBJECT + 1])):
        verb = find_verb(word) if word.islower() and FUNCTION_WORDS.isdisjoint([before, word]) else None
        after = "".join(clause[at + 2 : at + 3])
        if verb and verb.form == "past" and verb.base in _PREDICATES - _ALSO_DESCRIBES:
            return True
        is_plural = (looks_plural(before) and "'" not in before) or (at > 1 and looks_plural(words[0]))
        if not verb or after == "of" or verb.form != ("base" if is_plural else "third"):
            continue
        # A noun that describes another is seldom a plural, so "lists accept" is likelier a subject and its verb.
        is_early = verb.form == "base" and at < 2 and after not in ({"", "for"} if at == 0 else {"", *FUNCTION_WORDS})
        if (
            is_early
            or after in DETERMINERS
            or (after and verb.base in _PREDICATES)
            or parts_of_speech(word) == {"verb"}
        ):
            return True
    return has_finite_verb(list(takewhile(lambda word: word != ",", clause)))


def _is_headline(clause: list[str]) -> bool:
    """Tell whether a past form reads as the clause's verb, as in "Support added for X" and "Return type changed"."""
    for word, after in pairwise([*clause, ""][:4]):
        verb = find_verb(word)
        if (
            verb
            and verb.form == "past"
            and (after in {"", *DETERMINERS} or (after in PREPOSITIONS and word == clause[0]))
        ):
            return True
    return False


def main_clause(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: word.lower() not in _CLAUSE_ENDS, words))


def has_finite_verb(words: list[str]) -> bool:
    """Tell whether the words surely say something of a subject."""
    before_infinitive = list(takewhile(lambda word: word != "to", words))
    has_auxiliary = any(word in AUXILIARIES and before != "to" for before, word in pairwise(["", *words]))
    return has_auxiliary or "now" in before_infinitive or ("no", "longer") in pairwise(before_infinitive)


def parallel_verbs(sentence: str, opening: Verb) -> dict[re.Match[str], bool]:
    """Find what may be joined to the opening verb, as "remove" is in "Add X and remove Y", and whether it surely is."""
    words, found = words_of(sentence), {}
    for before, joint, word, after in zip(words, words[1:], words[2:], words[3:], strict=False):
        verb = find_verb(word[0]) if word[0].islower() else None
        if joint[0].lower() in SUBORDINATORS or (joint[0] == "to" and verb and verb.form == "base"):
            break
        # As in "Add create and delete verbs", and "Fix copy and move constructors".
        is_listed = (
            before.start() > 0
            and (other := find_verb(before[0]))
            and other.base in _LISTED_AS_NOUNS
            and other.form == "base"
        )
        if not verb or verb.form != opening.form or joint[0] not in _JOINTS or is_listed or after[0] in _NO_OBJECT:
            continue
        is_only_verb = parts_of_speech(word[0]) == {"verb"} and verb.form != "past"
        if after[0] in DETERMINERS or verb.base in CHANGE_VERBS:
            has_object = after[0] in DETERMINERS or not after[0][0].islower()
            found[word] = joint[0] in ("and", ",", "also") and (has_object or is_only_verb)
    return found


_PAST_LATIN = regex("[^\x00-\u024f]")
_ONLY_ENGLISH = FUNCTION_WORDS - word_set("a an am as be do in is me no of on per so to via was we will also had over")
# The commonest small words of other languages in the Latin script.
_FOREIGN = word_set(
    "de la le les des du un une pour dans avec est et el los las una para por con que del en al em um uma não da di il "
    "che della der das den dem und für mit nicht ein eine beim von wird wurde het een van voor och att dla nie się ve "
    "bir için yang dan untuk"
)


def reads_as_english(prose: str, words: list[str]) -> bool:
    start = prose[:1000]
    other_letters = sum(map(str.isalpha, _PAST_LATIN.findall(start)))
    if other_letters and other_letters > sum(map(str.isalpha, start)) / 20:
        return False
    sample = [word.lower() for word in words if word.isalpha() and word[1:].islower()]
    english = sum(word in _ONLY_ENGLISH for word in sample)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in sample)
    if english != foreign:
        return english > foreign
    reports_change = any((verb := find_verb(word)) and verb.base in CHANGE_VERBS for word in sample[:2])
    return reports_change or sum(map(is_english_word, sample)) >= len(sample) / 2 or len(sample) == 1
