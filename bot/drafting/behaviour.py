"""Titles that tell what the program does from now on. In the past tense they would read as a single event."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bot.change.kinds import Kind
from bot.model.earlier import EarlierNote
from bot.text.english.titles import NEGATED, in_tense, leading_verb, verb_of
from bot.text.english.words import word_set

_RECENT = 400
_READ_OF_EACH = 1_000
_FEWEST_COMPONENTS = 3
_SUBJECT = re.compile(r"(?:^|[.:;,] )([A-Z][\w-]+) (?:now|no longer) [a-z]+s\b")
_BEHAVIOUR = word_set(
    "abort accept account aggregate apply block cache call cancel cap check clamp clear collect compare count discard "
    "display emit evict exclude fail fall filter flush format forward honor ignore include keep log match omit "
    "pass persist preserve print propagate read rebuild reconcile record refresh reject release report requeue reset "
    "respect retry return reuse sanitize send set show sort store strip sync track treat trigger trim validate verify "
    "wait warn watch write enforce handle skip use overwrite allow avoid convert ensure prevent"
)


def product_name(notes: Sequence[EarlierNote]) -> str | None:
    """The subject of "X now does ..." in the notes of several components, which must be the product itself."""
    components: dict[str, set[str]] = defaultdict(set)
    for note in notes[:_RECENT]:
        prefix, colon, _ = note.text[:40].partition(": ")
        for subject in _SUBJECT.findall(note.text[:_READ_OF_EACH]) if colon else ():
            components[subject].add(prefix.lower())
    names = (name for name in components if len(components[name]) >= _FEWEST_COMPONENTS and name not in ("It", "This"))
    return max(names, key=lambda name: len(components[name]), default=None)


def as_behaviour(sentence: str, subject: str | None, kind: Kind) -> str:
    """So "Reject X if Y" becomes "Subject now rejects X if Y", or without a subject, "now rejects X if Y"."""
    if re.search(r"[,;]| and ", sentence):
        return sentence
    if subject and re.search(rf"\b{re.escape(subject)}\b", sentence, re.IGNORECASE):
        subject = None
    negated = NEGATED.match(sentence)
    if subject and negated and (verb := verb_of(negated[1])) and " or " not in sentence:
        return f"{subject} no longer {verb.third}{sentence[negated.end() :]}"
    verb = leading_verb(sentence)
    if not verb or verb.base not in _BEHAVIOUR:
        return sentence
    # "Skipped X" reads well enough, but not "Skipped X when Y is empty".
    is_fix = subject and kind is Kind.FIX
    if not is_fix and not re.search(r" (?:when|if|unless|while|until|instead of) ", sentence):
        return sentence
    told = in_tense(sentence, "base" if is_fix else "third")
    told = told[0].lower() + told[1:]
    return f"Fix {subject} to {told}" if is_fix else f"{subject or ''} now {told}".lstrip()
