"""Finding and inflecting the verb that opens a title.

The rules must leave a doubtful word alone. A title is a command by custom, so here more words count as verbs.
"""

import re

from bot.text.english.grammar import (
    ALSO_NOUNS,
    CHANGE_VERBS,
    has_finite_verb,
    is_noun_with_purpose,
    main_clause,
    may_name_a_thing,
    names_a_subject,
    opening_verb,
    opens_a_name,
    parallel_verbs,
    words_of,
)
from bot.text.english.verbs import Form, Verb, cased_like, find_verb
from bot.text.english.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    looks_plural,
    parts_of_speech,
    word_set,
)

NEGATED = re.compile(r"(?:don['’]?t|do not) (\w+)\b", re.IGNORECASE)

USUAL_VERBS = CHANGE_VERBS | word_set(
    "abort accept aggregate apply block bound call cancel cap check clamp clear close collect compare copy count cover "
    "decrease default defer delay discard display document escape export fail fall filter flush force format forward "
    "guard hide honor keep let limit list load lock log lower map match measure merge omit overwrite pass pin port "
    "preserve print raise read record refresh register reject release report reset respect restart retry return reuse "
    "rework run save send set share show sort split start store strip sync surface take track treat trigger trim turn "
    "complete finish wait warn watch wire wrap write"
)
# They can be verbs, but in software they mostly open the name of a thing.
_USUAL_NOUNS = word_set(
    "access audit batch branch bug cluster code control data design event feature field file image index job key label "
    "model network package page plan policy pool project proxy query queue resource route service source state status "
    "stream table task test type user value version volume window work"
)
_TOPIC_HEADS = word_set("support fix fixes improvements changes updates cleanup implementation")
_NEVER_TOPICS = CHANGE_VERBS | word_set("finish complete")
_OBJECTS = DETERMINERS | word_set("it them")
_ADVERB = re.compile(r"(?:[a-z]{3,}ly|always|also|only|just|never) (?=\w)", re.IGNORECASE)
_FAILS = re.compile(r"\w (?:crashes|panics|hangs|leaks|fails|supports)\b|\ws (?:crash|hang|fail)\b")
SYMPTOMS = word_set("crash panic leak hang race deadlock overflow")
_COINED = re.compile(r"([a-z]{3,}i[sz]|[a-z]{4,}[ru]at)e")


def verb_of(word: str) -> Verb | None:
    """Find the verb, even one that is too new for the lexicon, such as "tokenize" or "decouple"."""
    word = word.lower()
    if verb := find_verb(word):
        return verb
    if parts_of_speech(word) or word in _USUAL_NOUNS:
        return None
    if word[:2] in ("de", "un", "re") and len(word) > 6 and (root := find_verb(word[2:])):
        base, third, past, gerund = (word[:2] + it for it in (root.base, root.third, root.past, root.gerund))
        return Verb(base, third, past, gerund, root.form)
    if coined := _COINED.fullmatch(word):
        return Verb(word, word + "s", word + "d", coined[1] + "ing", "base")
    return None


def leading_verb(text: str) -> Verb | None:
    """The verb of a sentence with no subject, as in "Add X" or "Properly closes X"."""
    start = _verb_start(text)
    text = text[start:]
    first, *rest = [word[0] for word in words_of(text)] or [""]
    verb = verb_of(first) if first[1:].islower() or first.lower() in CHANGE_VERBS else None
    if not verb or not rest or first.lower() in FUNCTION_WORDS or rest[0] in ("of", ":", "("):
        return None
    if verb.base in SYMPTOMS or (rest[0] == "," and verb.base not in USUAL_VERBS):
        return None
    if rest[0] == "for":
        return verb if verb.base in ("check", "wait", "account", "look", "allow") else None
    is_topic = not _TOPIC_HEADS.isdisjoint(rest[-1:] if len(rest) < 4 else rest[:2]) and verb.base not in _NEVER_TOPICS
    if (is_topic and not start) or rest[0] in AUXILIARIES:
        return None
    if not start and opens_a_name(first, rest):
        return None
    if start or opening_verb(text) or (verb.base in ("fix", "ensure", "make") and verb.form != "gerund"):
        return verb
    return verb if _is_command(first, verb, rest) else None


def _is_command(first: str, verb: Verb, rest: list[str]) -> bool:
    """Whether a first word that is not surely a verb is likely to be one in a title."""
    if has_finite_verb(main_clause(rest)):
        return False
    # As in "Release notes show a wrong date" and "Export to CSV".
    if may_name_a_thing(first) and (names_a_subject(main_clause(rest)) or rest[:-1] in (["to"], ["from"])):
        return False
    has_object = not (PREPOSITIONS | DETERMINERS).isdisjoint(rest)
    if verb.base in USUAL_VERBS:
        return verb.form == "base" or has_object
    if verb.form != "base" or verb.base in _USUAL_NOUNS:
        return False
    is_compound = is_noun_with_purpose(rest)
    is_compound |= rest[0].endswith("ing") and not PREPOSITIONS.isdisjoint(rest[1:2])  # "Cache warming on start"
    is_compound |= "adj" in parts_of_speech(verb.base) and _first_preposition(rest) == "for"
    has_object |= len(rest) == 1 and rest[0].endswith("s")
    return (has_object and not is_compound) or not parts_of_speech(verb.base) - {"verb"}


def may_be_command(text: str) -> bool:
    """Whether a text with no sure verb could open with one, as "Shard large tables" does."""
    first, *rest = text.lower().split()
    verb, is_seldom_noun = verb_of(first), first not in _USUAL_NOUNS | SYMPTOMS
    return bool(verb and verb.form == "base" and is_seldom_noun and _first_preposition(rest) != "for")


def is_clause(text: str) -> bool:
    """Whether it has a subject and a verb."""
    words = main_clause([word[0].replace("’", "'") for word in words_of(text)])
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        verb = find_verb(word) if word.islower() and before.lower() not in DETERMINERS | PREPOSITIONS else None
        if verb and verb.form in ("third", "past") and after in DETERMINERS:
            return True
        is_usual = verb and verb.base in USUAL_VERBS and word not in _TOPIC_HEADS and after not in FUNCTION_WORDS
        if verb and verb.form == "third" and (is_usual or parts_of_speech(word) == {"verb"}):
            return True
        # The subject may be a plural further back, as in "rows with tabs return empty cells".
        starts_object = after in DETERMINERS or parts_of_speech(after) == {"adj"}
        has_plural = any(map(looks_plural, words[: words.index(word)]))
        if verb and word in USUAL_VERBS and starts_object and has_plural and before not in ("and", "or", ",", "to"):
            return True
    return has_finite_verb(words) or bool(_FAILS.search(" ".join(words)))


def in_tense(text: str, form: Form) -> str:
    """The sentence with its leading verb, and those in step with it, in that form."""
    if (negated := NEGATED.match(text)) and (verb := verb_of(negated[1])):
        has_more_verbs = any(joint in text for joint in (" and ", " or ", " but ", ",", ";"))
        return text if form == "base" or has_more_verbs else f"Stopped {verb.gerund}{text[negated.end() :]}"
    if not (verb := leading_verb(text)):
        return text
    start = _verb_start(text)
    first = next((word for word in words_of(text) if word.start() == start), None)
    spans = {word.span() for word in [first, *parallel_verbs(text, verb), *_joined(text, start, verb)] if word}
    for start, end in sorted(spans, reverse=True):
        if each := verb_of(text[start:end]):
            text = text[:start] + cased_like(text[start:end], each.inflect(form)) + text[end:]
    # A title may join its last command with a comma alone, and a sentence may not.
    if len(spans) > 1 and " and " not in text and text.count(", ") == len(spans) - 1 and "`" not in text:
        text = " and ".join(text.rsplit(", ", 1))
    # "Warn instead of reject" needs a gerund once the first verb is no longer a command.
    other = re.match(r"\w+ instead of (\w+)", text)
    if other and (each := verb_of(other[1])):
        return text[: other.start(1)] + each.gerund + text[other.end() :]
    return text


def _first_preposition(words: list[str]) -> str | None:
    return next((word for word in words if word in PREPOSITIONS), None)


def _verb_start(text: str) -> int:
    adverb = _ADVERB.match(text)
    return adverb.end() if adverb and not find_verb(adverb[0].strip()) else 0


def _joined(text: str, start: int, opening: Verb) -> list[re.Match[str]]:
    """The usual verbs after "and" or a comma, as in "Parse and check X" or "Drop X, use Y"."""
    words, joined, in_infinitive = words_of(text), [], False
    for before, joint, word, after in zip(words, words[1:], words[2:], words[3:], strict=False):
        if not main_clause([joint[0]]):
            break
        # In "Add a way to list and use X", "and" joins the infinitives, unless a comma has closed them.
        if joint[0] == "to" and word[0] in USUAL_VERBS:
            in_infinitive = True
        elif before[0] == "," and joint[0] == "and":
            in_infinitive = False
        if in_infinitive:
            continue
        verb = verb_of(word[0]) if word[0].islower() and joint[0] in ("and", ",") else None
        if verb and verb.form == opening.form:
            has_object = after[0] not in FUNCTION_WORDS - _OBJECTS and after[0] not in (",", ";")
            # The faults after "Fix" are often named by verbs, as in "Fix drops and retry storms".
            is_verb = opening.base != "fix" and (verb.base in USUAL_VERBS or parts_of_speech(word[0]) == {"verb"})
            is_sure = verb.base in CHANGE_VERBS or after[0] in _OBJECTS or (is_verb and verb.base not in ALSO_NOUNS)
            if before.start() == start or (has_object and is_sure):
                joined.append(word)
    return joined
