"""Whether each identifier, number and link of a text occurs in the pull request."""

import re
from collections.abc import Iterator

from bot.drafting.evidence import Evidence
from bot.text.english.titles import verb_of
from bot.text.english.words import is_english_word, word_set
from bot.text.markdown import without_html_comments
from bot.text.prose import URL, split_words

_CODE_SPAN = re.compile(r"`+([^`]+)`+")
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)")
_NUMBER = re.compile(r"[vV]?(\d+(?:[.,]\d+)*)")
_NUMBER_WORDS = word_set(
    "zero two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty hundred thousand "
    "million twice half double doubled triple tripled halved"
)


def material(evidence: Evidence, basis: str) -> str:
    """All that counts as the pull request. The template's comments and the earlier notes do not."""
    pull, diff = evidence.context.pull, evidence.diff
    parts = [basis, pull.title, without_html_comments(pull.body), *evidence.messages, *pull.labels, *diff.roles]
    return "\n".join(
        [*parts, *(fact.thing.name for fact in diff.facts), *map(_without_line_numbers, diff.patches.values())]
    )


def ungrounded(text: str, source: str) -> list[str]:
    links = {_bare_link(link) for link in URL.findall(source)} if re.search(r"://|www\.|@|\]\(", text) else set()
    lowered = source.lower()
    strange = [link for link in _links(text) if link not in links]
    return strange + [name for name in particulars(text) if not _occurs(name, source, lowered)]


def particulars(text: str) -> Iterator[str]:
    """The names and numbers: all that is set as code, and every word that is not plain English."""
    text = URL.sub(" ", _LINK.sub(r"\1", text))
    for code in _CODE_SPAN.findall(text):
        yield from code.split()
    prose = _CODE_SPAN.sub("`", text)
    for word in split_words(prose):
        opens = prose[: word.start].rstrip()[-1:] in ("", ".", ":", "]")
        is_name = word.text[0].isupper() and not opens
        if is_name or not all(map(_is_plain, word.text.strip("`").split("-"))):
            yield from filter(None, [word.text.strip("`")])


def _links(text: str) -> list[str]:
    return [_bare_link(link) for link in [*URL.findall(text), *(target for _, target in _LINK.findall(text))]]


def _bare_link(link: str) -> str:
    return link.rstrip(".,;:!?)>`\"'")


def _is_plain(word: str) -> bool:
    lower = word.lower()
    is_known = is_english_word(lower) or verb_of(lower) is not None or len(word) < 3
    # The lexicon lacks many words of the trade; a word in lower case with only letters names nothing in the code.
    is_word = word.isalpha() and word.isascii() and (word.islower() or (word.istitle() and is_known))
    return is_word and lower not in _NUMBER_WORDS


def _occurs(name: str, source: str, lowered: str) -> bool:
    if number := _NUMBER.fullmatch(name):
        return bool(re.search(rf"(?<![\w.])[vV]?{re.escape(number[1])}(?!\.?\d)", source))
    if re.fullmatch(r"[A-Z]?[a-z]+|[A-Z]+", name):
        return bool(re.search(rf"(?<![a-z]){name.lower().removesuffix('s')}s?(?![a-z])", lowered))
    # Prose puts a type in the plural, and joins a name to a word.
    name = re.sub(r"(?<=\w)-(?:based|aware|only|specific|related|level)$", "", name) if name[0] != "-" else name
    forms = {name, name.removesuffix("s") if name[0].isupper() else name}
    return any(re.search(rf"(?<![\w-]){re.escape(form)}(?![\w-])", source) for form in forms)


def _without_line_numbers(patch: str) -> str:
    return re.sub(r"(?m)^(?:@@[^@\n]*@@|[+-])", " ", patch)
