"""Finding and inflecting the verb that opens a title.

The rules must leave a doubtful word alone. A title is a command by custom, so here more words count as verbs.
"""

import re
from itertools import pairwise

from bot.model.text import apply_edits
from bot.text.english.grammar import (
    CHANGE_VERBS,
    OBJECTS,
    USUAL_VERBS,
    has_finite_verb,
    inflected,
    is_noun_with_purpose,
    main_clause,
    names_a_subject,
    opening_verb,
    split_opening,
    verbs_in_step,
)
from bot.text.english.verbs import Form, Verb, cased_like, find_verb, form_of
from bot.text.english.words import (
    AUXILIARIES,
    CONDITIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    parts_of_speech,
    word_set,
)
from bot.text.patterns import regex
from bot.text.prose import split_words
from bot.text.shapes import shape_of

# They can be verbs, but in software they mostly open the name of a thing.
_USUAL_NOUNS = word_set(
    "access audit batch branch bug cluster code control data design event feature field file image index job key label "
    "model network package page plan policy pool project proxy query queue resource route service source state status "
    "stream table task test type user value version volume window work"
)
_TOPIC_HEADS = word_set("support fix fixes improvements changes updates cleanup implementation")
_AFTER_A_NOUN = AUXILIARIES | {"of", ":", "("}
_ADVERB = regex(r"(?:[a-z]{3,}ly|always|also|only|just|never) (?=\w)", re.IGNORECASE)
FAULTS = word_set("bug crash deadlock hang issue leak overflow panic race regression segfault typo")
_NO_TOPIC = regex(
    r"""
      ^[^a-z`] | ^(?:do|don['’]?t|unset|clean-?up)[ ]   # a mark, a number, or a verb that the lexicon does not know
    | [:,;][ ] | [ ]-[ ]                                # a second part
    | \b(?:(?:bug)?fix(?:es)?|workaround|removal|deprecation|improvements?|updates|changes)\b  # what was done
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EMPTY = word_set(
    "bug bugs issue issues problem problems thing things stuff code change changes update updates fix fixes minor "
    "small misc various few more new some wip work feedback review comments file files logic improvements tweaks patch "
    "address nits apply suggestions changelog changeset entry news fragment release note notes requested maintainer "
    "initial commit branch merge main master up version pr error errors followup follow-up try cleanup cleanups "
    "typo typos test tests lint"
)
_SAYS_NOTHING = regex(r"\#\d+|changelog\.md|\S+\.(?:go|py|[jt]sx?|rs|java|c|ya?ml|json|sh)")
# What a program does as it runs. In the past tense, these would seem to tell how it behaved before the change.
_BEHAVIOUR = word_set("return throw raise fail reject warn error exit panic")


def leading_verb(text: str) -> Verb | None:
    """Find the verb of a sentence with no subject, as in "Add X" or "Properly close X"."""
    start = _verb_start(text)
    verb, rest = split_opening(text[start:])
    if not verb or verb.base in FAULTS or rest[0] in _AFTER_A_NOUN:
        return None
    if rest[0] in ("for", ",") or (verb.form == "gerund" and rest[0] in PREPOSITIONS):
        return verb if verb.base in ("check", "wait", "account", "look", "allow") else None
    if start:
        # "Wrongly matches X" tells of a fault.
        return verb if verb.form != "third" else None
    if verb.base == "fix":
        return verb
    ends_as_topic = len(rest) < 4 and rest[-1] in _TOPIC_HEADS | FAULTS and verb.base not in CHANGE_VERBS
    return verb if not ends_as_topic and (opening_verb(text) or _is_command(verb, rest)) else None


def _is_command(verb: Verb, rest: list[str]) -> bool:
    """Tell whether a first word that is not surely a verb is likely to be one in a title."""
    # As in "Release notes show a wrong date" and "Export to CSV".
    if verb.form != "base" or names_a_subject(main_clause(rest)) or rest[:-1] in (["to"], ["from"]):
        return False
    if verb.base in USUAL_VERBS:
        return True
    has_object = not (PREPOSITIONS | DETERMINERS).isdisjoint(rest) or rest[-1].endswith("s")
    # As in "Ring buffer for events" and "Cache warming on start".
    is_compound = is_noun_with_purpose(rest) or rest[0].endswith("ing")
    return has_object and not is_compound and verb.base not in _USUAL_NOUNS


def is_topic(text: str) -> bool:
    """Tell whether a title surely only names a thing, so that a verb can stand before it."""
    first, *rest = main_clause(text.split()) or [text]
    word = first.lower()
    if _NO_TOPIC.search(text) or _ADVERB.match(text) or leading_verb(text) or not OBJECTS.isdisjoint(rest[:1]):
        return False
    if not FAULTS.isdisjoint([word, *rest[-1:]]) or rest[-2:] == ["race", "condition"]:
        return not has_finite_verb([first, *rest])
    # A word such as "converts" may be the verb of a clause.
    forms = (form_of(each) for each, after in pairwise(rest) if after not in PREPOSITIONS)
    if names_a_subject([first, *rest]) or "third" in forms:
        return False
    if rest[:1] in (["for"], ["of"]):
        return True
    if verb := find_verb(word):
        return verb.form != "base" and "adj" in parts_of_speech(word)
    # A word that the lexicon lacks may be a new verb, as "backfill" is.
    return bool(parts_of_speech(word) or shape_of(first) or not first[1:].islower())


def is_vague(text: str) -> bool:
    """Tell whether a title says nothing of what changed, as "Fix bug" and "Update main.go" do."""
    words = [word.text.strip("`").lower().removesuffix("'s") for word in split_words(text)]
    if len(words) < 2:
        return not words or words[0].isascii()
    rest = words[1:] if find_verb(words[0]) else words
    return all(word in _EMPTY or word in FUNCTION_WORDS or _SAYS_NOTHING.fullmatch(word) for word in rest)


def in_tense(text: str, form: Form) -> str:
    """Put the sentence's leading verb, and those joined to it, in that form."""
    verb = leading_verb(text)
    rest = text.split()[1:]
    # "Nested groups" is a topic, and not a thing that was done.
    if not verb or (verb.form == "past" and verb.base not in USUAL_VERBS and rest[0] not in DETERMINERS):
        return text
    if form == "past" and verb.form != "past":
        # "Supported X" would not say that this is new.
        if text.lower().startswith(("support ", "supports ")):
            return in_tense(f"{cased_like(text, 'add')} support for {' '.join(rest)}", form)
        if verb.base in _BEHAVIOUR and not CONDITIONS.isdisjoint(rest):
            return f"{cased_like(text, 'now')} {in_tense(text[0].lower() + text[1:], 'third')}"
    return apply_edits(text, inflected(verbs_in_step(text, _verb_start(text), verb), form))


def _verb_start(text: str) -> int:
    adverb = _ADVERB.match(text)
    return adverb.end() if adverb and not find_verb(adverb[0].strip()) else 0
