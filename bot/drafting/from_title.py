"""Making a sentence of a title. The author's words stay, and gain a verb only where its type or labels imply one."""

import re
from itertools import takewhile

from bot.change.kinds import Kind
from bot.notes.note import Note
from bot.text.english.grammar import CHANGE_VERBS, has_finite_verb, main_clause
from bot.text.english.titles import NEGATED, SYMPTOMS, is_clause, leading_verb, may_be_command, verb_of
from bot.text.english.verbs import find_verb
from bot.text.english.words import FUNCTION_WORDS, PREPOSITIONS, parts_of_speech, word_set
from bot.text.prose import split_words
from bot.text.shapes import Shape, shape_of

_LEAD_IN = re.compile(
    r"""
    (?:^(?:in\ |with\ )?|(?:,|\bso)\ )                             # at the start, or after the reason
    (?:this|the)\ (?:pr|pull\ request|change|patch|commit|cl|fix)  # "this PR"
    (?:\ also)?,?\ (?:we\ |i\ )?(?:will\ |aims\ to\ |is\ to\ |tries\ to\ )?
    |^(?:this|it|we|i)\ (?:also\ )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ANSWERS_REVIEW = re.compile(
    r"(?:address|apply|incorporate)\w* (?:\S+ ){0,3}(?:review|feedback|suggestion)", re.IGNORECASE
)
_AND_TESTS = re.compile(r",? and (?:add|update)\w* (?:an? |some |the )?(?:\w+ )?(?:tests?|docs)$")
# A clause with one of the first tells of a fault, unless one of the second makes it tell of the cure.
_COMPLAINING = word_set(
    "crash crashes panics hang hangs leaks fail fails not cannot can't isn't aren't doesn't don't incorrect wrong"
)
_CURING = word_set("now longer should must")
_FAULTS = word_set("bug bugs issue issues problem problems")
# A topic with one of these has its own word for what was done.
_DEEDS = word_set("removal deprecation promotion graduation improvement optimization bugfix fix fixes")
_EMPTY = _FAULTS | word_set(
    "thing things stuff code change changes update updates fix fixes minor "
    "small misc various few more new some wip work feedback review comments file files logic improvements tweaks patch "
    "address nits apply suggestions changelog changeset entry news fragment release note notes requested "
    "initial commit branch merge main master up version pr error errors followup follow-up try cleanup cleanups"
)
_BARE_FILES = tuple(word_set(".go .py .js .jsx .ts .tsx .rs .java .c .yml .yaml .json .sh changelog.md"))
_FEWEST_IN_TITLE_CASE = 5


def from_title(text: str, kind: Kind) -> str | None:
    """A sentence, in no particular tense. None when the title only names a topic, or says nothing."""
    if not leading_verb(text) and not Note(text).is_english:
        return text
    text = _in_sentence_case(without_lead_in(text))
    if is_vague(text):
        return None
    if NEGATED.match(text) or leading_verb(text):
        return with_clause_introduced(_AND_TESTS.sub("", text))
    words = _words(text)
    # The verb after an adverb, as in "properly shutdown workers", may be one that no lexicon has.
    if parts_of_speech(words[0]) == {"adv"}:
        return text
    if is_clause(text):
        is_complaint = kind is Kind.FIX and _COMPLAINING.intersection(words) and _CURING.isdisjoint(words)
        return f"Fix a bug where {lowered(text)}" if is_complaint else text
    if words[0] == "new" or words[:2] == ["support", "for"]:
        return f"Add {lowered(text)}"
    # In "webhook use the new address", the second word is the author's verb.
    if may_be_command(text) or words[1] in CHANGE_VERBS - {"support"} or _DEEDS.intersection(words):
        return None
    if kind is Kind.FIX:
        return None if _may_have_a_verb(text) else f"Fix {lowered(text)}"
    return f"Add {lowered(text)}" if kind is Kind.FEATURE and _EMPTY.isdisjoint(words) else None


def _may_have_a_verb(text: str) -> bool:
    """Whether a seeming topic may be a command or a clause after all, which "Fix" cannot stand before."""
    first, *rest = main_clause(text.split()) or [text]
    if first[0] == "(" or first.isdigit():
        return True  # The sentence starts after this mark.
    word = first.lower()
    if parts_of_speech(word):
        opens = parts_of_speech(word) == {"noun", "verb"} and word not in SYMPTOMS
    else:
        # A verb may be too new for the lexicon, as "backfill" and "auto-generate" are.
        opens = not shape_of(first) and any(_is_base_verb(word[at:]) for at in range(2, len(word) - 3))
    # In "wrong version reported by the CLI", the verb only describes the thing.
    subject_and_verb = takewhile(lambda it: it not in PREPOSITIONS, [] if "by" in rest else rest)
    return opens or any(parts_of_speech(it) == {"verb"} and not it.endswith("ing") for it in subject_and_verb)


def _is_base_verb(word: str) -> bool:
    verb = find_verb(word)
    return verb is not None and verb.form == "base"


def names_what_was_fixed(text: str) -> bool:
    """Whether the words after "fix:" only seem to open with a verb, as in "loading at run time" or "sync issue"."""
    verb = leading_verb(text)
    if not verb or verb.base in CHANGE_VERBS or is_vague(text):
        return False
    words = _words(text)
    is_activity = verb.form == "gerund" and words[1] in PREPOSITIONS
    return is_activity or (words[-1] in _FAULTS and FUNCTION_WORDS.isdisjoint(words))


def with_clause_introduced(sentence: str) -> str:
    """Turns "Fix rows are lost" into "Fix a bug where rows are lost", since a clause cannot be the verb's object."""
    first, _, fault = sentence.partition(" ")
    words = main_clause(fault.split())
    if first.lower() not in ("fix", "fixes", "fixed") or not has_finite_verb(words):
        return sentence
    # With any of these, the clause may be the cure, or a message that is quoted.
    is_doubtful = (_CURING | {"to", "by", "bug", "issue", "error", "warning", "message"}).intersection(words)
    if is_doubtful or _CURING.intersection(fault.split()) or any(mark in " ".join(words) for mark in ',:"`'):
        return sentence
    return f"{first} a bug where {fault}"


def without_lead_in(text: str) -> str:
    """Turns "This PR adds X" into "adds X"."""
    lead = _LEAD_IN.search(text)
    return text[lead.end() :] if lead and leading_verb(text[lead.end() :]) else text


def is_vague(text: str) -> bool:
    """Whether the text says nothing of what changed, as "Fix bug" and "Update main.go" do."""
    words = _words(text)
    if len(words) < 2 or _ANSWERS_REVIEW.match(text):
        return True
    return all(map(_says_nothing, words[1:] if verb_of(words[0]) else words))


def lowered(text: str) -> str:
    """The text for use in mid-sentence. A name keeps its capital."""
    first = text.partition(" ")[0]
    is_ordinary = first.istitle() and (parts_of_speech(first.lower()) or first.lower() in FUNCTION_WORDS)
    return text[0].lower() + text[1:] if is_ordinary else text


def _words(text: str) -> list[str]:
    return [word.text.strip("`").lower().replace("’", "'") for word in split_words(text)]


def _says_nothing(word: str) -> bool:
    is_number = not any(map(str.isalpha, word)) and shape_of(word) not in (Shape.VERSION, Shape.NUMBER)
    return word in FUNCTION_WORDS or word in _EMPTY or is_number or word.endswith(_BARE_FILES)


def _in_sentence_case(text: str) -> str:
    """Undoes Title Case. A short run of capitals is left, as it may be a name."""
    words = text.split()
    weighty = [word for word in words if word.lower() not in FUNCTION_WORDS]
    # A number or an acronym is no sign of Title Case. A capital on "In" is one.
    capitalised = [word for word in words if word.istitle()]
    if len(capitalised) < _FEWEST_IN_TITLE_CASE or any(word[0].islower() for word in weighty):
        return text
    return " ".join([words[0], *map(lowered, words[1:])])
