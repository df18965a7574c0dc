"""Telling the verb that opens a sentence from a noun that looks like one."""

from collections.abc import Iterable
from itertools import pairwise, takewhile

from bot.model.text import Edit, Word
from bot.text.english.verbs import Deed, Form, Verb, base_of, deed_of, find_verb, form_of, inflect, verbs_for
from bot.text.english.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBORDINATORS,
    is_english_word,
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
# A title is a command by custom, so there these count as verbs too.
USUAL_VERBS = CHANGE_VERBS | word_set(
    "abort accept aggregate apply block bound call cancel cap check clamp clear close collect compare copy count cover "
    "decrease default defer delay discard display document escape export fail fall filter flush force format forward "
    "guard hide honor keep let limit list load lock log lower map match measure merge omit overwrite pass pin port "
    "preserve print raise read record refresh register reject release report reset respect restart retry return reuse "
    "rework run save send set share show sort split start store strip sync surface take track treat trigger trim turn "
    "complete finish wait warn watch wire wrap write"
)
# Nouns too, but likelier to be verbs where a verb could stand.
_OPENS_AS_VERB = CHANGE_VERBS | word_set("export keep print reject respect retry return show surface turn")
_ALSO_NOUNS = word_set(
    "count default filter format limit list load lock log map record release report retry speed support sync "
    "watch write"
)
# Nouns too, but likelier to be verbs after a word that could be their subject.
_PREDICATES = word_set("run work return use take fail show need make get cause break crash hang go keep skip honor")
# The past forms of those that do not also describe a thing, as "used" and "broken" do.
_PAST_PREDICATES = word_set("ran worked took failed got crashed hung hanged went kept honored")
_NEVER_OPEN = word_set("be do have go note see please like thank beware remember consider need want try let mean")
_LONGEST_SUBJECT = 6
_JOINTS = word_set("and or but then also , ;")
_NO_OBJECT = CONJUNCTIONS | AUXILIARIES | word_set(", ; of")
_LISTED_AS_NOUNS = CHANGE_VERBS | word_set("create copy get set put insert read write")
# What stands in round brackets is passed over.
_WORD = regex(r"(?<=\s)\([^()]*\)|(\.?[^\s,;:()]+|[,;:()])")
_PLURAL = regex(r"[^']*[^'su]s")
_CLAUSE_ENDS = SUBORDINATORS | word_set("; :")
OBJECTS = DETERMINERS | word_set("it them")


def is_change_verb(word: str) -> bool:
    return base_of(word) in CHANGE_VERBS


def split_opening(sentence: str) -> tuple[Verb | None, list[str]]:
    """Return the verb that the first word could be, and the words and the punctuation after it."""
    first, *rest = list(filter(None, _WORD.findall(sentence.replace("’", "'")))) or [""]
    word = first.lower()
    may_be_verb = rest and first[1:].islower() and word not in FUNCTION_WORDS and not _opens_a_name(word, rest)
    return find_verb(word) if may_be_verb else None, rest


def opening_verb(text: str) -> Verb | None:
    """Find the verb with which the text opens, unless that word could well belong to the subject."""
    verb, rest = split_opening(first_sentence(text))
    is_verb = verb and verb.base not in _NEVER_OPEN and rest[0] not in (",", ":") and _acts_as_verb(verb, rest)
    return verb if is_verb else None


def _opens_a_name(word: str, rest: list[str]) -> bool:
    """Tell whether the word is part of a name, as in "Retry limit for uploads". As a verb it would need an article."""
    needs_article = not rest[0].endswith("s") and rest[0] not in FUNCTION_WORDS and rest[0] != "up"
    # A tool is often named for what it works on, as an "update checker" is.
    names_a_tool = rest[0].endswith(("er", "or")) and may_be_noun(word, "base")
    return (word in _ALSO_NOUNS or names_a_tool) and needs_article and is_noun_with_purpose(rest)


def may_be_noun(word: str, form: Form) -> bool:
    """Tell whether the word is a verb in this form, and also a noun. "Fix" and "add" open too many notes for that."""
    is_plain_verb = deed_of(word) in (Deed.FIX, Deed.ADD, Deed.REMOVE)
    return form_of(word) == form and not is_plain_verb and "noun" in parts_of_speech(word)


def is_noun_with_purpose(words: list[str]) -> bool:
    """Tell whether the words open like "buffer for events"."""
    return words[1:2] in (["for"], ["of"]) and "noun" in parts_of_speech(words[0])


def _acts_as_verb(verb: Verb, rest: list[str]) -> bool:
    word, following, clause = verb.inflect(verb.form), rest[0].lower(), main_clause(rest)
    is_usual = verb.base.removeprefix("re-") in _OPENS_AS_VERB
    if verb.form == "gerund":
        return is_usual and "," not in rest and not rest[-1].endswith("ed") and not names_a_subject(rest)
    # What is ensured or made is often a subject and its verb.
    takes_a_clause = verb.base == "ensure" or (verb.base == "make" and not has_finite_verb(clause))
    if takes_a_clause or (following in DETERMINERS and (is_usual or verb.form != "third")):
        return True
    if following == "of" or names_a_subject([word, *clause] if may_be_noun(word, "third") else clause):
        return False
    if verb.form == "past" or verb.base in ("add", "remove") or parts_of_speech(word) <= {"verb"}:
        return True
    if following in PREPOSITIONS | SUBORDINATORS:
        # "Upgrade to X" reports a change, but "Export to CSV" names a feature.
        return word in CHANGE_VERBS and following in ("to", "from", "on")
    return is_usual and not _is_headline(clause) and (verb.base != "speed" or following == "up")


def names_a_subject(clause: list[str]) -> bool:
    """Tell whether the words can be read as a subject and its verb, as in "[Allow] lists accept wildcards"."""
    words = list(takewhile(lambda word: word not in ("to", ",", "and", "or"), clause))
    for at, (before, word) in enumerate(pairwise(words[: _LONGEST_SUBJECT + 1])):
        if not FUNCTION_WORDS.isdisjoint([before, word]):
            continue
        after = "".join(clause[at + 2 : at + 3])
        is_plural = _PLURAL.fullmatch(before) or (at > 1 and _PLURAL.fullmatch(words[0]))
        agrees = form_of(word) == ("base" if is_plural else "third") and after != "of"
        # A noun that describes another is seldom a plural, so "lists accept" is likelier a subject and its verb.
        is_early = is_plural and at < 2 and after not in (FUNCTION_WORDS if at else ["for"])
        has_object = after and (is_early or after in DETERMINERS or base_of(word) in _PREDICATES)
        if word in _PAST_PREDICATES or (agrees and (has_object or parts_of_speech(word) == {"verb"})):
            return True
    return has_finite_verb(list(takewhile(lambda word: word != ",", clause)))


def _is_headline(clause: list[str]) -> bool:
    """Tell whether a past form reads as the clause's verb, as in "Support added for X" and "Return type changed"."""
    return any(
        form_of(word) == "past" and (after in {"", *DETERMINERS} or (after in PREPOSITIONS and word == clause[0]))
        for word, after in pairwise([*clause, ""][:4])
    )


def main_clause(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: word.lower() not in _CLAUSE_ENDS, words))


def has_finite_verb(words: list[str]) -> bool:
    """Tell whether the words surely say something of a subject."""
    before_infinitive = list(takewhile(lambda word: word != "to", words))
    has_auxiliary = any(word in AUXILIARIES and before != "to" for before, word in pairwise(["", *words]))
    return has_auxiliary or "now" in before_infinitive or ("no", "longer") in pairwise(before_infinitive)


def verbs_in_step(text: str, start: int, opening: Verb) -> dict[Word, bool]:
    """Find the verb at `start` and those joined to it, as in "Add X and remove Y", and whether each surely is one."""
    end = start + len(first_sentence(text, start))
    words = [Word.of(match) for match in _WORD.finditer(text, start, end) if match[1]]
    found = dict.fromkeys(words[:1], True)
    # The faults after "Fix" are often named by verbs, as in "Fix drops and retry storms".
    usual = CHANGE_VERBS if opening.base == "fix" else CHANGE_VERBS | (USUAL_VERBS - _ALSO_NOUNS)
    for before, (joint, *_), word, (after, *_) in zip(words, words[1:], words[2:], words[3:], strict=False):
        # In "Add a way to list and use X", "and" joins the infinitives.
        if joint.lower() in SUBORDINATORS or (joint == "to" and form_of(word.text) == "base"):
            break
        # As in "Add create and delete verbs", and "Fix copy and move constructors".
        is_listed = before.start > start and before.text.lower() in _LISTED_AS_NOUNS
        is_alike = joint in _JOINTS and form_of(word.text) == opening.form and not is_listed and after not in _NO_OBJECT
        if is_alike and (before.start == start or after in OBJECTS or base_of(word.text) in usual):
            is_only_verb = parts_of_speech(word.text) == {"verb"} and opening.form != "past"
            has_object = after in OBJECTS or (not after[0].islower() and is_change_verb(word.text))
            found[word] = joint in ("and", ",", "also") and (has_object or is_only_verb)
    return found


def inflected(verbs: Iterable[Word], form: Form) -> tuple[Edit, ...]:
    """Make the edits that put these verbs in a form."""
    return tuple(verb.replaced(inflect(verb.text, form)) for verb in verbs)


_PAST_LATIN = regex("[^\x00-\u024f]")
_ONLY_ENGLISH = FUNCTION_WORDS - word_set("a an am as be do in is me no of on per so to via was we will also had over")
# The commonest small words of other languages in the Latin script.
_FOREIGN = word_set(
    "de la le les des du un une pour dans avec est et el los las una para por con que del en al em um uma não da di il "
    "che della der das den dem und für mit nicht ein eine beim von wird wurde het een van voor och att dla nie się ve "
    "bir için yang dan untuk"
)


def reads_as_english(prose: str, words: list[str]) -> bool:
    """Tell whether a text is in English, by its letters and then by these first words of it."""
    start = prose[:1000]
    other_letters = sum(map(str.isalpha, _PAST_LATIN.findall(start)))
    if other_letters and other_letters > sum(map(str.isalpha, start)) / 20:
        return False
    sample = [word.lower() for word in words if word.isalpha() and word[1:].islower()]
    english = sum(word in _ONLY_ENGLISH for word in sample)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in sample)
    if english != foreign:
        return english > foreign
    reports_change = any(map(is_change_verb, sample[:2]))
    return reports_change or sum(map(is_english_word, sample)) >= len(sample) / 2 or len(sample) == 1
