"""Making a sentence that says what changed from a title or a line of the description."""

import re

from bot.drafting.kinds import Kind
from bot.notes.english.grammar import CHANGE_VERBS, has_finite_verb, main_clause, opening_verb, parallel_verbs, words_of
from bot.notes.english.verbs import Form, Verb, find_verb, inflect
from bot.notes.english.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBORDINATORS,
    parts_of_speech,
    word_set,
)

# Titles are commands by custom, so these words, which can be nouns too, open one as verbs.
_TITLE_VERBS = CHANGE_VERBS | word_set(
    "abort accept aggregate apply block bound cache call cancel cap check clamp clear close collect compare copy count "
    "cover decrease default defer delay discard display document escape export fail fall filter flush force format "
    "forward guard hide honor keep limit list load lock log lower map match measure merge omit order pass pin port "
    "preserve print process raise read record refresh register reject release report request reset respect restart "
    "retry return reuse rework run save scale schedule send set share show sort split start store strip sync surface "
    "track treat trigger trim turn wait warn watch wire wrap write"
)
_LEAD_IN = re.compile(
    r"(?:(?:in|with) )?(?:this|the) (?:pr|pull request|change|patch|commit|cl|fix)(?: also)?,? (?:we |i )?"
    r"(?:will |aims to |is to |tries to )?|(?:this|it|we|i) (?:also )?(?=[a-z]+ )",
    re.IGNORECASE,
)
_ADVERB = re.compile(r"(?:[a-z]{3,}ly|always|also|only|just|never) (?=\w)", re.IGNORECASE)
_NEGATED = re.compile(r"(?:don['’]?t|do not) (\w+)\b", re.IGNORECASE)
_HEADLINE_NOUNS = {"support": "Add", "implementation": "Add", "fix": "Fix", "fixes": "Fix"}
_FAULT = re.compile(
    r"\b(?:bug|race|leak|crash|panic|deadlock|regression|overflow|error|failure|missing|wrong|incorrect|invalid"
    r"|misleading|broken|stale|handling|validation|calculation)s?\b",
    re.IGNORECASE,
)
_EMPTY = word_set(
    "bug bugs issue issues problem problems thing things stuff code change changes update updates fix fixes minor "
    "small misc various few more new some wip work feedback review comments file files logic improvements tweaks patch "
    "initial commit branch merge main master up version pr error errors"
)


def from_title(text: str, kind: Kind) -> str | None:
    """A sentence, in the tense in which it was written; None when the title is only a topic or says nothing."""
    text = _in_sentence_case(re.sub(r"(?i)^clean-?up (?!of\b)", "Clean up ", without_lead_in(text)))
    if is_vague(text):
        return None
    if _NEGATED.match(text) or leading_verb(text) or is_clause(text):
        return f"Fix a bug where {lowered(text)}" if kind is Kind.FIX and _describes_fault(text) else text
    first, _, rest = text.partition(" ")
    *start, last = text.split()
    if first.lower() in _HEADLINE_NOUNS and rest.startswith(("for ", "of ")):
        verb = _HEADLINE_NOUNS[first.lower()]
        return f"{verb} {lowered(text) if first.lower() == 'support' else rest.partition(' ')[2]}"
    if last.lower() in ("fix", "fixes") and start:
        return f"Fix {lowered(' '.join(start))}"
    if kind in (Kind.FIX, Kind.SECURITY) and _FAULT.search(text):
        return f"Fix {lowered(text)}"
    if kind is Kind.FEATURE or re.search(r"(?i)^new |\bsupport(?: for\b|$)", text):
        return f"Add {lowered(text)}"
    return None


def without_lead_in(text: str) -> str:
    """ "This PR adds X" as "adds X"."""
    lead = _LEAD_IN.match(text)
    return text[lead.end() :] if lead and leading_verb(text[lead.end() :]) else text


def is_vague(text: str) -> bool:
    words = [it for it in re.findall(r"[\w.#/-]+", text.lower()) if it not in FUNCTION_WORDS and it not in _EMPTY]
    words = [it for it in words if not re.fullmatch(r"#?\d+|[\w./-]+\.(?:go|py|[jt]sx?|rs|java|c|ya?ml|json|sh)", it)]
    return (
        not words
        or len(text.split()) < 2
        or (len(words) == 1 and find_verb(words[0]) is not None and text.lower().startswith(words[0]))
    )


def leading_verb(text: str) -> Verb | None:
    """The verb of a sentence with no subject, as in "Add X" or "Properly closes X"."""
    adverb = _ADVERB.match(text)
    if adverb and not find_verb(adverb[0].strip()):
        text = text[adverb.end() :]
    first, *rest = [word[0] for word in words_of(text)] or [""]
    if first.isupper() and first.lower() in CHANGE_VERBS:
        first = first.lower()
    verb = find_verb(first) if first[1:].islower() else None
    if not verb or not rest or rest[0] in ("of", "for", ",", ":") and verb.base not in ("check", "wait"):
        return None
    if opening_verb(text) or verb.base == "fix" or (verb.base == "let" and verb.form != "past"):
        return verb
    is_topic = rest[-1].lower() in ("support", "fix", "fixes", "improvements", "changes") and len(rest) < 4
    has_subject = rest[0] in AUXILIARIES or has_finite_verb(main_clause(rest)[:3])
    is_command = verb.form == "base" or verb.base in CHANGE_VERBS
    return verb if is_command and verb.base in _TITLE_VERBS and not is_topic and not has_subject else None


def is_clause(text: str) -> bool:
    """Whether it has a subject and a verb."""
    words = main_clause([word[0].replace("’", "'") for word in words_of(text)])
    if has_finite_verb(words, strict=True):
        return True
    verbs = ((find_verb(word), after) for word, after in zip(words[1:], words[2:], strict=False) if word.islower())
    return any(
        verb and verb.form == "third" and (after in DETERMINERS or verb.base in word_set("support use skip allow"))
        for verb, after in verbs
    )


def in_tense(text: str, form: Form) -> str:
    """Text that `leading_verb` accepts, with that verb and those in step with it inflected."""
    if (negated := _NEGATED.match(text)) and find_verb(negated[1]):
        stopped = f"{inflect('Stop', form)} {inflect(negated[1].lower(), 'gerund')}{text[negated.end() :]}"
        return text if form == "base" or re.search(r" (?:and|or|but) |[,;]", text) else stopped
    verb = leading_verb(text)
    if not verb:
        return text
    words = list(re.finditer(r"[\w-]+", text))
    first = words[0] if find_verb(words[0][0]) else words[1]
    joined = re.match(r"(?: and|,| or|/) ?([a-z]+)(?:,? and ([a-z]+))? ", text[first.end() :])
    spans = {first.span(), *(word.span() for word in parallel_verbs(text, verb))}
    if joined:
        spans |= {(first.end() + joined.start(it), first.end() + joined.end(it)) for it in (1, 2) if joined[it]}
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + inflect(text[start:end].lower(), form) + text[end:]
    # "Warn instead of reject" needs a gerund once the first verb is no longer a command.
    return re.sub(r"^(\w+ instead of )(\w+)", lambda it: it[1] + inflect(it[2], "gerund"), text)


def lowered(text: str) -> str:
    """For use in mid-sentence. A name keeps its capital."""
    first = text.partition(" ")[0]
    is_ordinary = first.istitle() and (parts_of_speech(first.lower()) or first.lower() in FUNCTION_WORDS)
    return text[0].lower() + text[1:] if is_ordinary else text


def _describes_fault(text: str) -> bool:
    """Whether a fix's title tells of the bug, as in "X crashes when ...", and not of the cure."""
    if leading_verb(text) or _NEGATED.match(text) or re.search(r"\b(?:no longer|now|should|must)\b", text):
        return False
    return bool(
        re.search(r"\b(?:crashes|panics|hangs|leaks|fails|cannot|can't|(?:is|are|does|do)(?: not|n't))\b", text)
    )


def _in_sentence_case(text: str) -> str:
    words = text.split()
    ordinary = [it for it in words if it.lower() not in PREPOSITIONS | DETERMINERS | SUBORDINATORS | {"and", "or"}]
    if len(ordinary) < 4 or any(word[0].islower() for word in ordinary):
        return text
    return " ".join([words[0], *map(lowered, words[1:])])
