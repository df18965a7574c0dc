"""Finding what a text makes up: the names, numbers and links that its sources lack."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from bot.change.diff.hunks import hunks
from bot.drafting.evidence import Evidence
from bot.habits.vocabulary import MOST_NOTES
from bot.model.values import value_class
from bot.notes.note import Note
from bot.text.english.words import is_english_word, is_known_word, word_set
from bot.text.markdown import links_in, without_html_comments, without_links
from bot.text.prose import CODE, URL
from bot.text.shapes import key_of, parts_of

# A flag, a number or version without its unit, a site, or a word.
_TOKEN = re.compile(
    r"--[A-Za-z][\w-]*|(?<![\w.])[vV]?\d+(?:[.,]\d+)*|(?<![\w.])[a-z]+\.(?:com|org|net|io)(?![\w/])|(?<!\d)[^\W\d]\w+"
)
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER_WORDS = (frozenset(_DIGITS) - {"zero", "one"}) | word_set(
    "twenty thirty forty fifty sixty hundred thousand million half doubled triple tripled halved"
)
# Any program may be said to have these, so they name nothing in particular.
_TERMS_OF_THE_TRADE = word_set(
    "api cli cpu ci dns gui html http https id io ip json os sdk tcp tls ui uri url true false null none nil"
)
_WORD_STARTS = word_set("de mis non over pre re sub un under")
_SHORTEST_ROOT, _LONGEST_ENDING = 4, 4
_SHORTEST_NAME = 6
_READ_OF_EACH = 1_000


@value_class
class Sources:
    """What a model's answer may take its particulars from."""

    evidence: Evidence
    basis: str

    def lack(self, text: str) -> list[str]:
        """List the links, names and numbers that are neither the pull request's nor the project's own words."""
        links = [*URL.findall(text), *(address for _, _, address in links_in(text))]
        known = set(map(_bare_link, URL.findall(self._change)))
        strange = [link for link in links if _bare_link(link) not in known]
        for token, is_particular in tokens_of(text):
            if not (self._has(token) if is_particular else self._is_a_word(token.lower())):
                strange.append(token)
        return list(dict.fromkeys(strange))

    def _has(self, token: str) -> bool:
        name = token.lower()
        number = str(_DIGITS.index(name)) if name in _DIGITS else name.removeprefix("v").replace(",", "")
        if _NUMBER.fullmatch(number):
            # "1.2" is how "1.2.0" is spoken of.
            return any(
                f"{known}.".startswith(f"{number}.") and ("." in number or known == number) for known in self._numbers
            )
        if not name.isidentifier() or name in _NUMBER_WORDS:
            return bool(re.search(rf"(?<![\w]){name.lstrip('-').replace('-', '[-_]')}(?![\w-])", self._change.lower()))
        forms = {name, name.removesuffix("s"), f"{name}s"}
        # A name that only one note has is more likely copied from an example than the project's word.
        if forms & (self._words | _TERMS_OF_THE_TRADE) or any(self._project[form] > 1 for form in forms):
            return True
        # A product's words may be written apart, as in "address sanitizer".
        return token[0].isupper() and not is_english_word(name) and name in key_of(self._change)

    def _is_a_word(self, word: str) -> bool:
        """Tell a word from a library's name in lower case, which takes a project with a record of its own words."""
        forms = {word.removeprefix(start) for start in _WORD_STARTS} | {word}
        roots = {form[: max(_SHORTEST_ROOT, len(form) - cut)] for form in forms for cut in range(_LONGEST_ENDING + 1)}
        if len(word) < _SHORTEST_NAME or any(map(is_known_word, roots)) or not self.evidence.context.style.has_record:
            return True
        return any(known.startswith(tuple(roots)) for known in (*self._words, *self._project))

    @cached_property
    def _change(self) -> str:
        """All the text that counts as the pull request. The template's comments do not."""
        pull, diff = self.evidence.context.pull, self.evidence.diff
        said = [self.basis, pull.title, without_html_comments(pull.body), *pull.commits, *pull.labels]
        code = [fact.thing.name for fact in diff.facts]
        # A patch's own line numbers would ground any number.
        for patch in diff.patches.values():
            for hunk in hunks(patch):
                code += [hunk.heading, *(line.text for line in hunk.lines)]
        return "\n".join([*said, *diff.roles, *code])

    @cached_property
    def _words(self) -> frozenset[str]:
        """The change's words, and those inside its identifiers, such as "android" in `AndroidLogger`."""
        return frozenset([*re.findall(r"\w+", self._change.lower()), *parts_of(self._change)])

    @cached_property
    def _numbers(self) -> frozenset[str]:
        """The change's numbers. Code writes `10_000` for 10000, and `Py_3_15` for 3.15."""
        spellings = (re.sub(r"(?<=\d)[_,](?=\d)", joint, self._change) for joint in ("", ".", " "))
        spelt_out = (str(_DIGITS.index(word)) for word in self._words.intersection(_DIGITS))
        return frozenset([*_NUMBER.findall(" ".join(spellings)), *spelt_out])

    @cached_property
    def _project(self) -> Counter[str]:
        """The words of the project's notes, and of its past titles and paths, among which is its own name."""
        context = self.evidence.context
        notes = (note.text[:_READ_OF_EACH] for note in context.history.notes[:MOST_NOTES])
        past = (text for change in context.past.changes for text in (change.title, *change.paths))
        return Counter(re.findall(r"\w+", "\n".join([*notes, *past, *[context.pull.head_url] * 2]).lower()))


def tokens_of(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each word, and whether it is a particular: code, a number, or anything else but plain prose."""
    note = Note(re.sub(r":[\w:]+:(?=`)", "", URL.sub(" ", without_links(text))).replace("twice as", "2"))
    for token in _TOKEN.finditer(note.text):
        opens_sentence = note.text[: token.start()].rstrip()[-1:] in ".:]"
        word = token[0].lower() if opens_sentence and token[0].istitle() else token[0]
        is_prose = word.isalpha() and word.islower() and word not in _NUMBER_WORDS and note.prose[token.start()] != CODE
        yield token[0], not is_prose


def _bare_link(link: str) -> str:
    return link.rstrip(".,;:!?)>`\"'")
