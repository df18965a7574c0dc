"""Finding what a text makes up: the names, numbers and links that its sources lack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.change.diff.hunks import hunks
from bot.drafting.evidence import Evidence
from bot.habits.vocabulary import MOST_NOTES
from bot.text.english.titles import verb_of
from bot.text.english.words import corrected_words, is_english_word, word_set
from bot.text.markdown import code_spans, links_in, without_html_comments, without_links
from bot.text.prose import URL, split_words
from bot.text.shapes import Shape, parts_of, shape_of

# A version or a quantity, perhaps with a unit.
_NUMBER = re.compile(r"[vV]?(\d+(?:[.,]\d+)*)[A-Za-z+]{0,3}")
# What stands between the names of an expression, such as `Pool::get(key, limit=8)`.
_BETWEEN_NAMES = re.compile(r"""::|\.\.\.|[\s()\[\]{}<>=#*&~"';!?|]|[,:](?!\w)""")
_TO_HYPHENS = str.maketrans("`/–—", "----")
_DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER_WORDS = (frozenset(_DIGITS) - {"one"}) | word_set(
    "twenty thirty forty fifty sixty hundred thousand million half doubled triple tripled halved"
)
# Any program may be said to have these, so they name nothing in particular.
_TERMS_OF_THE_TRADE = word_set("api cli cpu ci dns gui html http https i/o id io ip json os sdk tcp tls ui uri url")
_ONLY_FROM_THE_CHANGE = (Shape.VERSION, Shape.API_VERSION)
_WORD_STARTS = word_set("de mis non over pre re sub un under")
_SHORTEST_ROOT, _LONGEST_ENDING = 4, 4
_READ_OF_EACH = 1_000


@dataclass(frozen=True)
class Sources:
    """What a model's answer may take its particulars from."""

    evidence: Evidence
    basis: str

    def lack(self, text: str) -> list[str]:
        """The links, names and numbers that are neither the pull request's nor the project's own words."""
        links = [*URL.findall(text), *(address for _, _, address in links_in(text))]
        known = set(map(_bare_link, URL.findall(self._change))) if links else set()
        strange = [link for link in links if _bare_link(link) not in known]
        names = [name for name in particulars(text) if not self._has(name)]
        return list(dict.fromkeys([*strange, *names, *self._unheard_of(text)]))

    def _unheard_of(self, text: str) -> list[str]:
        """The names in lower case, such as a library's. Only a project's record tells them from words of its trade."""
        if not self.evidence.context.style.has_record:
            return []
        words = (word.text for word in split_words(without_code(URL.sub(" ", without_links(text)))))
        return [word for word in words if word.isalpha() and word.islower() and not self._is_a_word(word)]

    def _is_a_word(self, word: str) -> bool:
        """Whether English, the change or the project has it, perhaps with another start or ending."""
        forms = {word.removeprefix(start) for start in _WORD_STARTS} | {word}
        roots = {form[: max(_SHORTEST_ROOT, len(form) - cut)] for form in forms for cut in range(_LONGEST_ENDING + 1)}
        if verb_of(word) or any(map(is_english_word, roots)) or not forms.isdisjoint(corrected_words()):
            return True
        return any(root in source for source in map(str.lower, (self._change, self._project)) for root in roots)

    def _has(self, name: str) -> bool:
        if occurs(name, self._change):
            return True
        if name.lower() in _NUMBER_WORDS or not name[0].isalpha() or shape_of(name) in _ONLY_FROM_THE_CHANGE:
            return False
        if name.lower().removesuffix("s") in _TERMS_OF_THE_TRADE or name.lower() in _TERMS_OF_THE_TRADE:
            return True
        if name.isalpha() and name[0].isupper() and shape_of(name) is None:
            return name.lower() in self._parts_of_names or occurs(name, self._project)
        # An identifier that only one note has is more likely copied from an example than the project's word.
        term = self.evidence.context.habits.vocabulary.term(name)
        return bool(term and term.spelling == name and term.count > 1) or self._has_each_part(name)

    def _has_each_part(self, name: str) -> bool:
        """Whether it qualifies one name of the change with another, as in `Pool.get`, or pairs two: "TCP/QUIC"."""
        parts = list(filter(None, name.replace("/", ".").split(".")))
        is_qualified = len(parts) > 1 and (not name.islower() or "_" in name)
        return is_qualified and all(not part[0].isdigit() and self._has(part) for part in parts)

    @cached_property
    def _change(self) -> str:
        """All the text that counts as the pull request. The template's comments do not."""
        pull, diff = self.evidence.context.pull, self.evidence.diff
        said = [self.basis, pull.title, without_html_comments(pull.body), *self.evidence.messages, *pull.labels]
        names = [fact.thing.name for fact in diff.facts]
        return "\n".join([*said, *diff.roles, *names, *map(_code_in, diff.patches.values())])

    @cached_property
    def _parts_of_names(self) -> frozenset[str]:
        """The words inside the change's identifiers, such as "android" in `AndroidLogger`."""
        return frozenset(parts_of(self._change))

    @cached_property
    def _project(self) -> str:
        """The project's notes, and its past titles and paths, among which is its own name."""
        context = self.evidence.context
        notes = (note.text[:_READ_OF_EACH] for note in context.history.notes[:MOST_NOTES])
        past = {text for change in context.past.changes for text in (change.title, *change.paths)}
        return "\n".join([*notes, *past, context.pull.head_url or ""])


def particulars(text: str) -> Iterator[str]:
    """The names and numbers: all that is set as code, and every word that is not plain English."""
    text = URL.sub(" ", without_links(text))
    for span in code_spans(text):
        names = (name.strip("./") for name in _BETWEEN_NAMES.split(span.of(text).strip("`")))
        yield from filter(None, names)
    prose = without_code(text)
    for word in split_words(prose):
        opens_sentence = prose[: word.start].rstrip()[-1:] in ("", ".", ":", "]")
        for position, part in enumerate(_joined_words(word.text)):
            is_name = part[0].isupper() and not (opens_sentence and position == 0)
            if is_name or not _is_plain(part):
                yield part
    if "twice as" in prose:
        yield "2"


def occurs(name: str, source: str) -> bool:
    """Whether the source has the number, the word in any case, or the identifier exactly."""
    if name.lower() in _DIGITS and occurs(str(_DIGITS.index(name.lower())), source):
        return True
    if number := _NUMBER.fullmatch(name):
        digits = "[,_]?".join(map(re.escape, number[1].split(",")))
        return bool(re.search(rf"(?<![\w.])[vV]?{digits}(?!\.?\d)", source))
    if name.isascii() and name.isalnum() and name[0].isalpha() and (name[0].isupper() or name.islower()):
        # A word or a type may be in the plural, and a product's name is in lower case in a path.
        stem = name.lower().removesuffix("s")
        if re.search(rf"(?<![a-z]){stem}s?(?![a-z])", source.lower()):
            return True
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", source))


def without_code(text: str) -> str:
    """The text with one backtick in place of each code span."""
    for span in reversed(code_spans(text)):
        text = f"{text[: span.start]}`{text[span.end :]}"
    return text


def _joined_words(word: str) -> list[str]:
    """The words of a compound, such as "pure-Python" or "read/write", without a possessive. A flag is one word."""
    word = word.removesuffix("'s").removesuffix("’s")
    is_role = word.startswith(":") and word.endswith(":`")  # Of reStructuredText.
    if is_role or word.rstrip(".") in ("e.g", "i.e") or not any(map(str.isalnum, word)):
        return []
    if "=" in word:
        return list(filter(None, word.split("=")))
    if word.startswith("-") or shape_of(word) or word.lower() in _TERMS_OF_THE_TRADE:
        return [word]
    parts = [part for part in word.translate(_TO_HYPHENS).split("-") if part]
    # In "UTF-8" or "HTTP/2", the number is part of the name.
    return [word.strip("`")] if any(part[0].isdigit() for part in parts[1:]) else parts


def _is_plain(word: str) -> bool:
    lower = word.lower()
    is_known = is_english_word(lower) or verb_of(lower) is not None or len(word) < 3
    letters = word.replace("'", "").replace("’", "")
    # The lexicon lacks many words of the trade; a word in lower case with only letters names nothing in the code.
    is_word = letters.isalpha() and letters.isascii() and (word.islower() or (letters.istitle() and is_known))
    return is_word and lower not in _NUMBER_WORDS


def _bare_link(link: str) -> str:
    return link.rstrip(".,;:!?)>`\"'")


def _code_in(patch: str) -> str:
    """The text of a patch without its signs and line numbers, which would ground any number."""
    return "\n".join(text for hunk in hunks(patch) for text in [hunk.heading, *(line.text for line in hunk.lines)])
