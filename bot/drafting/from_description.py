"""Choosing, from the author's sentences, one that states the change and one that gives its effect on a user."""

import re
from collections.abc import Iterable, Iterator

from bot.drafting.from_title import is_vague, without_lead_in
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.titles import is_clause, leading_verb
from bot.text.english.verbs import Deed, find_verb, verbs_for
from bot.text.english.words import FUNCTION_WORDS, PREPOSITIONS, word_set
from bot.text.prose import Phrasebook
from bot.text.references import TICKET
from bot.text.shapes import parts_of

_FEWEST_WORDS, _MOST_WORDS = 3, 36
_LOOKED_AT = 12
# The share of the title's words that the first sentence, and a later one, must have. A later one often tells of a part.
_SHARED_BY_FIRST, _SHARED_BY_LATER = 0.5, 0.7
_STEM_LENGTH = 5

_REVIEWERS_WORDS = Phrasebook(
    word_set(
        "i we our us me my please thank thanks pr prs commit commits review reviewer reviewers test tests e2e coverage "
        "refactor refactors refactoring follow-up follow-ups followup above below following here maybe probably "
        "hopefully seem seems discussed discussion code recently stuff bunch cherry-pick backport backports rebase "
        "comment comments docs documentation vendor vendored helper helpers todo wip"
    )
    | {"pull request", "follow up", "cherry pick", "this issue", "the issue"}
)
# A link, a source file, an issue's number, a mention, a question, a trailing thought, or markup.
_REVIEWERS_MARKS = re.compile(r"https?://|\w\.(?:go|py|[jt]sx?|rs|java|sh|md)\b|#\d|@\w|\?$|\.\.\.|[…<>|—]")
_CITED = rf"(?:\S*\#\d+|{TICKET})"
_CITATION = re.compile(
    rf"""
    \ \((?:see\ |fixes\ |from\ )?(?:{_CITED}|https?://\S+)\)                                   # "(see #12)"
    |,?\ (?:as\ )?(?:described|introduced|proposed|discussed|reported)\ in\ (?:the\ )?{_CITED}$  # "as proposed in #12"
    """,
    re.VERBOSE,
)

_POINTING_BACK = Phrasebook(word_set("this these those such also said"))
_CONTINUING = word_set("it they that so but and however instead then therefore thus otherwise additionally")
_HELPING = verbs_for(Deed.ALLOW, Deed.ENABLE, Deed.PREVENT, Deed.LOWER, Deed.IMPROVE, Deed.FIX) | word_set(
    "ensure mean make give help save speed provide"
)
_FOR_USERS = Phrasebook(
    ["now", "no longer", "used to", "by default", "users can", "operators can", "administrators can", "you can"]
)
_CONTRASTS = ("Previously", "Until now", "Before this change", "Before this fix", "Without this change", "When enabled")
_BARE_PRONOUN = re.compile(r"(?:this|it) (?:also )?", re.IGNORECASE)
_STATING = CHANGE_VERBS - word_set("avoid bump handle move refactor use") | word_set("let limit lock reject")


def stems(text: str) -> set[str]:
    """What a text is about, roughly: the starts of its words, with identifiers in parts."""
    words = (word for word in parts_of(text) if word not in FUNCTION_WORDS and not _is_change(word))
    return {word.removesuffix("ies").removesuffix("s").removesuffix("y")[:_STEM_LENGTH] for word in words}


def statements(sentences: list[str], topic: str, proposals: Iterable[str] = ()) -> list[str]:
    """The sentences that can stand alone as the note, and tell of the same change as the topic, best first."""
    wanted, own_verb = stems(topic), leading_verb(topic)
    verbs = _STATING | {own_verb.base} if own_verb else _STATING
    sure_verbs = verbs_for(Deed.FIX) | {own_verb.base} if own_verb else verbs_for(Deed.FIX)
    scores: dict[str, float] = {}
    for position, sentence in enumerate(sentences[:_LOOKED_AT]):
        text = _publishable(without_lead_in(sentence), proposals)
        verb = leading_verb(text)
        if not verb or verb.base not in verbs or verb.form == "gerund" or is_vague(text) or _points_back(text):
            continue
        if text.split()[1] in PREPOSITIONS | {"it", "them", "that"}:
            continue
        # After the bug was told, "This drops fields" may be what the bug does.
        lead_in = sentence.removesuffix(without_lead_in(sentence))
        if position > 0 and _BARE_PRONOUN.fullmatch(lead_in) and verb.base not in sure_verbs:
            continue
        shared = len(wanted & stems(text)) / len(wanted) if wanted else float(position == 0)
        if shared >= (_SHARED_BY_LATER if position else _SHARED_BY_FIRST):
            scores.setdefault(text, shared - position / 20)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def effects(sentences: list[str], lead: str, proposals: Iterable[str] = ()) -> Iterator[str]:
    """The sentences that say what the change does for a user, beyond what the lead says. None is reworded."""
    said = stems(lead)
    follows_change = True
    for sentence in sentences[:_LOOKED_AT]:
        text = _publishable(sentence, proposals)
        own = stems(text)
        is_news = len(own - said) >= max(3, len(own) / 2)
        # "This" means the change only straight after the change was stated. Elsewhere it may mean the bug.
        if is_news and ((follows_change and _is_consequence(text)) or (own & said and _is_contrast(text))):
            yield text
        follows_change = bool(leading_verb(without_lead_in(sentence)))


def _is_consequence(sentence: str) -> bool:
    """Whether it is like "This lets operators ..."."""
    subject, word, following = sentence.split()[:_FEWEST_WORDS]
    verb = find_verb(word)
    return subject == "This" and bool(verb and verb.base in _HELPING) and following not in ("this", "it")


def _is_contrast(sentence: str) -> bool:
    """Whether it tells how things were, or how they are now."""
    if sentence.startswith(_CONTRASTS):
        return True
    return any(_FOR_USERS.find(sentence)) and is_clause(sentence) and not _points_back(sentence)


def _points_back(sentence: str) -> bool:
    return any(_POINTING_BACK.find(sentence)) or sentence.split()[0].rstrip(",").lower() in _CONTINUING


def _publishable(sentence: str, proposals: Iterable[str]) -> str:
    """The sentence without its citations and full stop. Empty if it is written for reviewers, unfinished or long."""
    text = _CITATION.sub("", sentence.rstrip(" .!"))
    is_whole = not text.endswith((":", ",", ";")) and text.count("`") % 2 == 0 and text.count("(") == text.count(")")
    if not is_whole or not _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS or _REVIEWERS_MARKS.search(text):
        return ""
    # With its hyphens as spaces, "ADR-12" has the name of a kind of proposal.
    is_internal = any(_REVIEWERS_WORDS.find(text)) or any(Phrasebook(proposals).find(text.replace("-", " ")))
    return "" if is_internal else text


def _is_change(word: str) -> bool:
    verb = find_verb(word)
    return verb is not None and verb.base in CHANGE_VERBS
