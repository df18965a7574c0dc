"""Finding the author's sentence that states the change more fully than the title does."""

import re
from collections.abc import Iterable, Iterator

from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.titles import leading_verb
from bot.text.english.verbs import base_of, inflect
from bot.text.english.words import FUNCTION_WORDS, word_set
from bot.text.prose import Phrasebook
from bot.text.shapes import parts_of

_LOOKED_AT = 3
_MOST_WORDS = 36
_STEM_LENGTH = 5
_FEWEST_NEW_WORDS = 2
# The share of the title's words that the sentence must have.
_SAME_CHANGE = 0.7

_LEAD_IN = re.compile(
    r"""
    (?:^(?:in\ |with\ )?|(?:,|\bso)\ )                             # at the start, or after the reason
    (?:this|the)\ (?:pr|pull\ request|change|patch|commit|cl|fix)  # "this PR"
    (?:\ also)?,?\ (?:we\ |i\ )?(?:will\ |aims\ to\ )?
    |^(?:this|it|we|i)\ (?:also\ )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CITATION = re.compile(r" \((?:see |fixes )?(?:\S*#\d+|https?://\S+)\)")
# Words for reviewers, and words that point back at an earlier sentence.
_UNFIT_WORDS = word_set(
    "i we our us me my please pr prs commit commits review reviewers test tests e2e coverage refactor follow-up above "
    "below following here maybe probably seems discussed code cherry-pick backport comment comments docs "
    "documentation helper helpers todo this these those such also"
)
# A link, a source file, an issue's number, a mention, a question, an unfinished thought, or markup.
_UNFIT_MARKS = re.compile(r"https?://|\w\.(?:go|py|[jt]sx?|rs|java|sh|md)\b|#\d|@\w|[?:,;]$|\.\.\.|[…<>|—]")


def stems(text: str, verbs: frozenset[str] = CHANGE_VERBS) -> frozenset[str]:
    """Tell roughly what a text is about: the starts of its words but for these verbs, with identifiers in parts."""
    words = {base_of(word) or word for word in parts_of(text) if word not in FUNCTION_WORDS} - verbs
    return frozenset(word.removesuffix("s").removesuffix("e")[:_STEM_LENGTH] for word in words)


def statements(sentences: list[str], topic: str, proposals: Iterable[str] = ()) -> Iterator[str]:
    """Yield the sentences that can stand alone as the note, and say what the topic says and more."""
    wanted, own_verb = stems(topic), leading_verb(topic)
    unfit = Phrasebook([*_UNFIT_WORDS, *proposals])
    for position, sentence in enumerate(sentences[: _LOOKED_AT if wanted else 1]):
        lead_in = _LEAD_IN.search(sentence)
        text = _CITATION.sub("", sentence[lead_in.end() if lead_in else 0 :].rstrip(" .!"))
        # After "This PR", "limits" is surely a verb, and as a command it is one without those words too.
        first, _, rest = text.partition(" ")
        text = f"{inflect(first, 'base')} {rest}" if lead_in else text
        verb, words = leading_verb(text), text.split()
        if not verb or verb.form == "gerund" or len(words) > _MOST_WORDS or words[1:2] == ["it"]:
            continue
        # With another verb than the title's, a later sentence may tell of a detail, or of what the bug does.
        is_change = verb.base == own_verb.base if own_verb else verb.base in CHANGE_VERBS and position == 0
        is_whole = text.count("`") % 2 == 0 and text.count("(") == text.count(")")
        said = stems(text)
        is_fuller = len(said & wanted) >= _SAME_CHANGE * len(wanted) and len(said - wanted) >= _FEWEST_NEW_WORDS
        if is_change and is_whole and is_fuller and not (_UNFIT_MARKS.search(text) or any(unfit.find(text))):
            yield text
