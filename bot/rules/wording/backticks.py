"""The one place that decides which words of a note or a draft get backticks.

Two questions decide: how surely the word is a name from the code, and how often the project sets such names as code.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.habits import traits
from bot.habits.conventions import NEARLY_ALL
from bot.model.text import Word
from bot.model.values import value_class
from bot.notes.note import QUOTATION, Note
from bot.rules.wording.house import USES_FOR_A_TERM, House
from bot.text.english.words import DETERMINERS, FUNCTION_WORDS, is_known_word, parts_of_speech, word_set
from bot.text.patterns import regex
from bot.text.prefix import find_scope
from bot.text.prose import CODE, RUN_ON
from bot.text.shapes import CODE_SHAPES, Shape, shape_of

_LABEL = r"(?:feature[ -](?:gate|flag)|field|struct|flag|annotation|label|metric|parameter|env(?:ironment)? var\w*)s?"
_LABEL_AFTER = regex(
    rf"(?:,? (?:and |or )?[A-Z]\w+){{0,3}} (?:{_LABEL}|(?:option|value|mode|key|(?:sub)?command|argument|setting)s?)\b"
)
_LABEL_BEFORE = regex(rf"\b{_LABEL},? \Z")
_RENAMED_TO = regex(r"\b[Rr]enam\w+ [\w.-]+ to \Z")
_ONLY_IN_CODE = regex(r"_*[A-Za-z\d]+_\w*[A-Za-z\d]|_+[a-z]+[A-Z]\w*[a-z]|\w+::[\w:]+")
_JOINER = regex(r",? (?:and|or|to) |, | ?/ ?")
# A number, an at-word, which has its own rule, or the name of a product, a site, a platform or a standard.
_NOT_CODE = regex(
    r"[\d@].*|[^A-Za-z]*|[A-Z]\w+\.(?:js|NET)|\w+\.(?:com|org|net|io|dev|ai)|[a-z]+(?:OS|SUSE)|x86_64|[A-Z]+[\d-]{4,}"
)
_PRODUCT_WITH_ACRONYM = regex(r"[A-Za-z][a-z]+[A-Z]{2,}")
_CAPITAL_BEFORE = regex(r" [A-Z]\w++ \Z")
_VERSION_AFTER = regex(r"(?: to)? v?\d+\.\d")
_FUNCTION_OR_ERROR = regex(r"(?:Get|Set|New|Add|Is|Has|With|Enable|Disable)(?:[A-Z]+[a-z]+){2,}|\w+(?:Error|Exception)")
_QUOTED_CODE = regex(r"[\w./$-][\w./:=*-]*(?<![.:])(?P<flags>(?: [\w./:=*-]+){0,4} --[\w./:=*-]+)?", re.ASCII)
_FLAG = regex(r"-[A-Za-z]|--[\w.=-]+")
# Flags, with the value of a short one, and an argument before them.
_ARGUMENTS = regex(r"(?:(?: [a-z]+(?<!ing)(?<!ed)(?= -[a-z] ))? (?:--[\w=-]+|-[A-Za-z](?: [a-z]{4,}(?<!ly))?)\b)*")
# As in "git add, commit and push".
_NEXT_SUBCOMMAND = regex(r"(?:,? (?:and|or)|,) ([a-z-]+)(?=,|\.?\Z|\. | (?:and|or|(?:sub)?commands)\b)")
# What a program has. After its name, these are prose far more often than a subcommand.
_BELONGINGS = word_set("version config cache store image workspace project package environment status license commands")
_CAUSES = word_set("make makes made let lets")
_LITERALS = word_set("true false null nil undefined")
_MOST = 0.6
_OFTEN = 0.4
_CODE_TO_PLAIN = 2
_LONGEST_COMMAND = 5


class Claim(IntEnum):
    """How much it takes for a word to get backticks."""

    PROSE = 0
    """It never gets them, and neither do the like words that are listed with it."""
    LISTED = 1
    """It gets them along with a like name in its list."""
    LIKELY = 2
    """It gets them along with any other name, since a fix that left it out would be half done."""
    SURE = 3


class _Candidate(NamedTuple):
    word: Word
    claim: Claim
    form: str | None
    """What the like names of a list have in common."""


def unmarked_code(note: Note, house: House) -> list[Word]:
    """Find what should be set as code, in order. A quotation's offsets take in its marks; its text does not."""
    # A stray backtick hides what is code, and a typed block of one name goes into a template that formats it.
    if "`" in note.prose or (note.type and len(note.words) == 1):
        return []
    claims = dict(_Judge(note, house).claims())
    sure = (word for word, claim in claims.items() if claim is Claim.SURE and word.start >= note.start)
    least = Claim.SURE if all(_form(word.text) == "version" for word in sure) else Claim.LIKELY
    start = note.prefix.start if note.prefix and house.style.prefix_format == "code" else note.start
    found = [word for word, claim in claims.items() if claim >= least and word.start >= start]
    scope = find_scope(note.text) if traits.scope_markup(note) == "plain" else None
    return [scope, *found] if scope and house.in_force.sets_scopes_as_code else found


@value_class
class _Judge:
    note: Note
    house: House

    def claims(self) -> Iterator[tuple[Word, Claim]]:
        """Give all the like names of a list one claim. Only a name that the config sets as code keeps its own."""
        lists: list[list[_Candidate]] = []
        for item in sorted(self._candidates(), key=lambda item: item.word.start):
            last = lists[-1][-1] if lists else None
            if last and last.form == item.form and _JOINER.fullmatch(self.note.prose, last.word.end, item.word.start):
                lists[-1].append(item)
            else:
                lists.append([item])
        for items in lists:
            words, claims, _ = zip(*items, strict=True)
            shared = max(claims) if all(claims) else Claim.PROSE
            yield from ((word, Claim.SURE if self.house.sets_as_code(word.text) else shared) for word in words)

    def _candidates(self) -> Iterator[_Candidate]:
        """Judge every quotation, command and word that backticks could hold."""
        found = [*self._quotations(), *(_Candidate(command, Claim.SURE, None) for command in self._commands())]
        taken = {offset for item in found for offset in range(item.word.start, item.word.end)}
        words = (word for word in self.note.own_words if word.start not in taken and word.text not in FUNCTION_WORDS)
        found += (_Candidate(self._with_macro_mark(word), self._claim(word), _list_form(word.text)) for word in words)
        return (item for item in found if self._is_whole(item.word) and not self.house.keeps_plain(item.word.text))

    def _claim(self, word: Word) -> Claim:
        text, house, note = word.text, self.house, self.note
        form, usage = _form(text), house.vocabulary.usage(text)
        if form == "version":
            # In "OAuth v2", the version is part of the name.
            is_in_name = text[1:].isdigit() and not FUNCTION_WORDS.issuperset(self._words_before(word)[-1:])
            return Claim.SURE if house.sets_versions_as_code and not is_in_name else Claim.PROSE
        is_settled = usage.times >= USES_FOR_A_TERM
        is_kept_plain = usage.plain > usage.code and (is_settled or not shape_of(text))
        lacks_space = RUN_ON.search(note.prose, word.start, word.end + 3) and not house.identifiers.spells(text)
        if is_kept_plain or lacks_space or _NOT_CODE.fullmatch(text):
            return Claim.PROSE
        # An English word is prose, unless it has a capital in mid-sentence or has been code before.
        is_prose = form == "word" and (text.islower() or self._opens_sentence(word))
        if is_prose and not usage.code:
            is_new_name = not note.after(word).startswith(" ") and _RENAMED_TO.search(note.before(word))
            return Claim.LIKELY if is_new_name else Claim.PROSE
        if is_settled and usage.code_share >= NEARLY_ALL and not is_prose and house.allows_backticks:
            return Claim.SURE
        share, is_in_diff = house.code_share(shape_of(text)), self._is_name_in_diff(word, form)
        is_type = form == "type" and (self._is_labelled(word) or usage.code or _FUNCTION_OR_ERROR.fullmatch(text))
        is_name = is_in_diff or is_type or shape_of(text) in CODE_SHAPES
        if is_name and share >= (_MOST if is_in_diff else NEARLY_ALL) and usage.code >= _CODE_TO_PLAIN * usage.plain:
            return Claim.SURE
        if (is_name or _ONLY_IN_CODE.fullmatch(text)) and share >= _OFTEN:
            return Claim.LIKELY
        may_be_name = _FLAG.fullmatch(text) or (form == "unknown" and text.islower()) or house.identifiers.uses(text)
        return Claim.LISTED if is_name or (may_be_name and not is_prose) else Claim.PROSE

    def _is_name_in_diff(self, word: Word, form: str) -> bool:
        text, note, names = word.text, self.note, self.house.identifiers
        # As in "Twig 3.1" and "GitHub Packages".
        is_in_title = (
            form == "word" and text.istitle() and _CAPITAL_BEFORE.search(note.prose[note.start : word.start][-30:])
        )
        is_product = is_in_title or _VERSION_AFTER.match(note.after(word))
        if is_product or not note.is_english or len(text) < 2 or (not shape_of(text) and self._opens_sentence(word)):
            return False
        if form == "name":
            return names.uses(text) if shape_of(text) else names.spells(text)
        # Code mentions products such as GraphQL too. And an author who uses backticks has weighed the rest.
        if note.code or _PRODUCT_WITH_ACRONYM.fullmatch(text):
            return names.declares(text) and not text.islower()
        was_code, is_labelled = self.house.vocabulary.usage(text).code > 0, self._is_labelled(word)
        if form == "word" and text.islower():
            return names.uses(text) and was_code and (is_labelled or "-" in text or text in _LITERALS)
        is_known_name = names.declares(text) or (was_code and form != "word")
        return names.uses(text) and (form == "type" or is_known_name or is_labelled)

    def _opens_sentence(self, word: Word) -> bool:
        return word.start <= self.note.start or self.note.before(word).rstrip()[-1:] in ".:!?-*"

    def _quotations(self) -> Iterator[_Candidate]:
        """Judge what is in quotes. The author has set it apart already, so it takes less."""
        for match in QUOTATION.finditer(self.note.prose):
            word = Word(match[0][1:-1], *match.span())
            is_command = self.house.is_command(word.text)
            if is_command or _QUOTED_CODE.fullmatch(word.text):
                is_unusual = word.text.islower() and _form(word.text) != "word"
                is_literal = is_command or is_unusual or self._is_labelled(word)
                claim = Claim.SURE if is_literal and self.house.code_share(None) >= _MOST else Claim.LISTED
                yield _Candidate(word, max(claim, self._claim(word)), "quoted")

    def _commands(self) -> Iterator[Word]:
        """Find each program with the subcommands that it is known to have, and the flags after them."""
        words, prose, house, reached = self.note.own_words, self.note.prose, self.house, 0
        for index, (program, second) in enumerate(pairwise(words)):
            if program.start < reached or not house.is_command(prose[program.start : second.end]):
                continue
            following = words[index + 1 : index + _LONGEST_COMMAND]
            end = max(word.end for word in following if house.is_command(prose[program.start : word.end]))
            end += len(_ARGUMENTS.findall(prose, end, end + 200)[0])
            command = Word(prose[program.start : end], program.start, end)
            if end > second.end or not self._may_be_prose(command):
                yield command
                reached = end
                while (item := _NEXT_SUBCOMMAND.match(prose, reached)) and house.is_command(
                    f"{program.text} {item[1]}"
                ):
                    yield Word.of(item, 1)
                    reached = item.end()

    def _may_be_prose(self, command: Word) -> bool:
        """Tell whether two words also read as English, as "a pnpm version" and "made git commit the file" do."""
        subcommand, before = command.text.split()[1], self._words_before(command)
        after = "".join(self.note.after(command).split(" ")[1:2])
        if self._is_labelled(command) or not is_known_word(subcommand):
            return False
        is_no_verb = after in FUNCTION_WORDS or after.endswith("s")
        is_verb = after in DETERMINERS or (is_no_verb and not _CAUSES.isdisjoint(before[-1:]))
        is_noun = "noun" in parts_of_speech(subcommand) and not DETERMINERS.isdisjoint(before[-2:])
        return is_verb or is_noun or subcommand in _BELONGINGS

    def _is_labelled(self, word: Word) -> bool:
        """Tell whether the sentence calls it a field, a flag or the like."""
        return bool(_LABEL_AFTER.match(self.note.after(word)) or _LABEL_BEFORE.search(self.note.before(word)))

    def _words_before(self, word: Word) -> list[str]:
        return self.note.before(word).lower().split()

    def _with_macro_mark(self, word: Word) -> Word:
        """Take in an exclamation mark that the code has too, as in Rust's `debug_assert!`."""
        macro = Word(f"{word.text}!", word.start, word.end + 1)
        is_macro = self.note.after(word).startswith("!") and self.house.identifiers.spells(macro.text)
        return macro if is_macro else word

    def _is_whole(self, word: Word) -> bool:
        """Tell whether backticks here would hold a whole name, and spoil no markup."""
        note = self.note
        around = note.before(word)[-1:] + note.prose[word.start : word.end + 1]
        # A flag's quoted value may go on past a space, and an exclamation mark may belong to the name.
        is_cut = word.text.count('"') % 2 or word.text.count("'") % 2 or note.after(word).startswith("!")
        is_marked = CODE in around or "\\" in around or around[0] + around[-1] in ("[]", "**")
        return not is_cut and not is_marked and word.text in note.text[word.start : word.end]


@lru_cache(maxsize=4096)
def _form(word: str) -> str:
    """Sort a word by its looks: a version, a name from code, a type, an English word, or unknown."""
    shape = shape_of(word)
    if shape in (Shape.VERSION, Shape.API_VERSION):
        return "version"
    if shape is Shape.PASCAL:
        return "type"
    if shape or _FLAG.fullmatch(word) or not re.fullmatch(r"[A-Za-z\d/'’-]+", word):
        return "name"
    return "word" if all(map(is_known_word, re.split("[/'’-]", word.lower()))) else "unknown"


def _list_form(word: str) -> str:
    form = _form(word)
    return form if form in ("name", "version") else "small" if word[0].islower() else "capital"
