"""Finding the code that a note leaves as prose: names, commands and quoted values."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters

from bot.habits.style import CODE_SHAPES
from bot.model.text import Span
from bot.notes.note import Note
from bot.rules.wording.house import NUMERIC_SHAPES, House
from bot.text.english.verbs import find_verb
from bot.text.english.words import DETERMINERS, FUNCTION_WORDS, is_english_word, word_set
from bot.text.markdown import covers
from bot.text.prose import CODE, Word
from bot.text.shapes import Shape, shape_of, split_name

_LABEL = r"(?:feature[ -](?:gate|flag)|field|struct|flag|annotation|label|metric|parameter|env(?:ironment)? var\w*)s?"
_LABEL_AFTER = re.compile(rf"(?:,? (?:and |or )?[A-Z]\w+){{0,3}} {_LABEL}\b")
_LABEL_BEFORE = re.compile(rf"\b{_LABEL},? \Z")
# As often after a product, as in "a JavaScript function", unless the project sets most such names as code.
_FUNCTION_AFTER = re.compile(r"(?: and [A-Z]\w+)? (?:method|function|interface|condition|event|feature|plugin)s?\b")
_VALUE_AFTER = re.compile(r" (?:option|value|mode|key|command|subcommand|argument|setting|type|condition|verb)s?\b")
_ONE_NAME = re.compile(r"[\w./$-][\w./:=*-]*(?<![.:])", re.ASCII)
_COMMAND_LINE = re.compile(r"[a-z][\w-]*(?: [\w./:=*-]+){1,12}(?<!\.)", re.ASCII)
_SHORT_FLAGS = {f"-{letter}" for letter in ascii_letters}
_ARGUMENT = re.compile(r"[a-z]+(?<!ing)(?<!ed) (?:-[a-zA-Z] |(?:sub)?command\b)")
_LISTED = re.compile(r"(?:, (?:and |or )?| and | or )([a-z-]+)(?=,|\.?\Z|\. | (?:and|or|(?:sub)?commands)\b)")
_JOINERS = {", ", " and ", " or ", ", and ", ", or ", " / ", " to "}
_RENAMING = re.compile(r"\b[Rr]enam\w+ ([\w.-]+) to ([\w.-]+)(?:,|\Z|(?<=\.)\s| (?:and|in|for)\b)")
_VERSION_AFTER = re.compile(r" v?\d+\.\d")
_EXCEPTION = re.compile(r"[A-Z]\w+(?:Error|Exception)")
# A proposal, a standard or an advisory, which code cites in its comments.
_NUMBERED = re.compile(r"[A-Z]+[\d-]{4,}")
_SHORTEST_NAME = 3
_LONGEST_ACRONYM = 5
_LITERALS = word_set("true false null nil undefined")
_CAUSES = word_set("make makes made let lets")
# A full stop with no space before the next sentence, which would otherwise pass for a dotted name.
RUN_ON = re.compile(
    rf"""(?<= [a-z]{{2}} | [a-z{CODE}][){CODE}] ) \.
    (?= (?:The|This|These|It|Also|Please|Previously|However|Additionally|If|When|You|Users|In|For|To
          |Added|Fixed|Removed|Updated|Changed),?\ [\w{CODE}-] )""",
    re.VERBOSE,
)


def unmarked_code(note: Note, house: House) -> list[Word]:
    """Find the code that has no backticks, in order. A quotation's offsets take in its marks; its text does not."""
    if "`" in note.prose:
        return []
    found: list[Word] = []
    candidates = [*_quoted(note, house), *_commands(note, house), *_names(note, house)]
    in_diff = list(_from_diff(note, house))
    # A name that goes either way is no reason for a fix, but a fix does not leave it behind.
    if candidates or not all(house.goes_either_way(it.text) for it in in_diff):
        candidates += in_diff
    candidates += _remaining(note, house, candidates)
    candidates += _partners(note, house, candidates) + _renamed(note, house, candidates)
    candidates = [_with_macro_mark(word, note, house) for word in candidates]
    for word in sorted(candidates, key=lambda it: (it.start, -it.end)):
        around = note.prose[max(0, word.start - 1) : word.end + 1]
        is_apart = CODE not in around and "\\" not in around and word.text in note.text[word.start : word.end]
        # A flag's quoted value may go on past a space.
        is_whole = not any(f"={quote}" in word.text and word.text.count(quote) % 2 for quote in "\"'")
        # An exclamation mark that does not end the note may belong to the name.
        is_whole &= not note.prose.rstrip("!").startswith("!", word.end)
        # Square brackets may be a part of the code, or make a link of it.
        is_bracketed = around.startswith("[") and around.endswith("]") and word.start >= note.start
        if is_apart and is_whole and not is_bracketed and (not found or word.start > found[-1].end):
            found.append(word)
    return found


def _with_macro_mark(word: Word, note: Note, house: House) -> Word:
    """An exclamation mark is a part of the name where the code has it too, as in Rust's `debug_assert!`."""
    macro = f"{word.text}!"
    is_macro = note.prose.startswith(macro, word.start) and house.identifiers.spells(macro)
    return Word(macro, word.start, word.end + 1) if is_macro else word


def _is_labelled(prose: str, start: int, end: int) -> bool:
    return bool(_LABEL_AFTER.match(prose, end) or _LABEL_BEFORE.search(prose, max(0, start - 25), start))


def _names(note: Note, house: House) -> Iterator[Word]:
    for word in note.own_words:
        shape = shape_of(word.text)
        if shape is Shape.DOTTED and _runs_on(word, note):
            continue
        # A verb that opens the note is spelt like a type, as in "Sync the bindings".
        if word.start == note.start and word.text.istitle() and find_verb(word.text.lower()):
            continue
        if shape is Shape.API_VERSION and word.text[1:].isdigit() and not _stands_alone(note.prose, word):
            continue
        labelled = bool(shape) and _is_labelled(note.prose, word.start, word.end)
        names_function = (
            bool(shape)
            and house.vocabulary.habit(Shape.PASCAL).code_share > 0.5
            and _FUNCTION_AFTER.match(note.prose, word.end)
        )
        if house.is_code(word.text, labelled=labelled or bool(names_function)):
            yield word


def _from_diff(note: Note, house: House) -> Iterator[Word]:
    """The words that the diff shows to be names."""
    if not note.is_english:
        return
    for word in note.own_words:
        # An author who has set some words as code has thought about the rest, so it takes a clearer case.
        is_clear = not note.code or shape_of(word.text) in CODE_SHAPES or house.identifiers.declares(word.text)
        if is_clear and _is_name_in_diff(word, note, house) and house.may_be_code(word.text):
            yield word


def _remaining(note: Note, house: House, found: list[Word]) -> list[Word]:
    """The other words that can only be code. A fix that set some names as code and left these would be half done."""
    if all(word.start < note.start or shape_of(word.text) in NUMERIC_SHAPES for word in found):
        return []
    shaped = (it for it in note.own_words if shape_of(it.text) in CODE_SHAPES or _EXCEPTION.fullmatch(it.text))
    return [it for it in shaped if house.may_be_code(it.text) and not _runs_on(it, note)]


def _runs_on(word: Word, note: Note) -> bool:
    return bool(RUN_ON.search(note.prose, word.start, word.end + 3))


def _is_name_in_diff(word: Word, note: Note, house: House) -> bool:
    text, identifiers = word.text, house.identifiers
    # An at-word has its own rule, and a name with a version is a product's.
    if text.startswith("@") or _VERSION_AFTER.match(note.prose, word.end):
        return False
    if shape_of(text) in (Shape.PASCAL, Shape.CAMEL) and text[-2:].isupper() and len(split_name(text)) == 2:
        return identifiers.declares(text)  # Products such as GraphQL are named so, and code mentions them too.
    if shape_of(text):
        return identifiers.spells(text) if _runs_on(word, note) else identifiers.uses(text)
    if len(text) < _SHORTEST_NAME or not text.isascii() or text[0].isdigit() or not any(map(str.isalpha, text)):
        return False
    if not text.replace("-", "").isalnum():
        return text[-1] not in "=/" and identifiers.spells(text)
    # What is left is shaped like any word, which code is full of, so the sentence has to mark it as a name.
    if word.start <= note.start or note.prose[: word.start].rstrip()[-1:] in ".:!?-*" or not identifiers.uses(text):
        return False
    is_labelled = _is_labelled(note.prose, word.start, word.end) or _VALUE_AFTER.match(note.prose, word.end)
    was_code = house.vocabulary.usage(text).code > 0
    if text.istitle():
        return identifiers.declares(text) or was_code
    if text.isupper():
        is_constant = len(text) > _LONGEST_ACRONYM and not is_english_word(text.lower())
        return was_code or ((bool(is_labelled) or is_constant) and not _NUMBERED.fullmatch(text))
    if all(map(is_english_word, text.lower().split("-"))):
        return was_code and bool(is_labelled or "-" in text or text in _LITERALS)
    return identifiers.declares(text) or was_code or bool(is_labelled)


def _partners(note: Note, house: House, found: list[Word]) -> list[Word]:
    """The names that are listed with one that gets backticks, and are written like it, as in "'-h' and '--help'"."""
    quoted = [Word(note.prose[start + 1 : end - 1], start, end) for start, end in note.quotations]
    items = sorted([*note.own_words, *quoted], key=lambda it: it.start)
    items = [it for it in items if _form(it) and not house.keeps_plain(it.text)]
    lists = [[it] for it in items[:1]]
    for before, item in pairwise(items):
        if _form(before) == _form(item) and note.prose[before.end : item.start] in _JOINERS:
            lists[-1].append(item)
        else:
            lists.append([item])
    marked = set(found)
    partners = (item for names in lists if not marked.isdisjoint(names) for item in names)
    # A type may be listed with a product.
    return [it for it in partners if _form(it) != "type" or house.may_be_code(it.text)]


def _form(word: Word) -> str | None:
    """What the items of a list of names have in common."""
    if word.end - word.start > len(word.text):
        return "quoted" if _ONE_NAME.fullmatch(word.text) else None
    shape = shape_of(word.text)
    if shape is Shape.PASCAL:
        return "type"
    return "name" if shape in CODE_SHAPES or word.text in _SHORT_FLAGS else None


def _renamed(note: Note, house: House, found: list[Word]) -> list[Word]:
    """Both names of "renamed X to Y", if one gets backticks."""
    renaming = _RENAMING.search(note.prose)
    starts = (renaming.start(1), renaming.start(2)) if renaming else ()
    names = [it for it in note.own_words if it.start in starts and not house.keeps_plain(it.text)]
    return names if any(it in found for it in names) else []


def _stands_alone(prose: str, version: Word) -> bool:
    """Whether a short version follows no name. In "OAuth v2" it is part of the name."""
    before = prose[max(0, version.start - 20) : version.start].split()
    return not before or before[-1].lower() in FUNCTION_WORDS


def _quoted(note: Note, house: House) -> Iterator[Word]:
    # An unknown word in quotes may be slang, so it takes a project that is free with backticks.
    likes_code = note.is_english and house.vocabulary.habit(Shape.CAMEL).code_share > 0.5
    for start, end in note.quotations:
        text = note.prose[start + 1 : end - 1]
        if house.accepts(text) or end - start == len(note.prose):
            continue
        if _ONE_NAME.fullmatch(text):
            labelled = _is_labelled(note.prose, start, end) or _VALUE_AFTER.match(note.prose, end)
            pieces = text.lower().replace("/", "-").split("-")
            is_word = all(map(is_english_word, pieces)) or text[0].isupper() or text[0].isdigit()
            is_literal = labelled or house.is_code(text, labelled=True) or (not is_word and likes_code)
        else:
            is_literal = _is_command_line(text, house)
        if is_literal:
            yield Word(text, start, end)


def _is_command_line(text: str, house: House) -> bool:
    words = text.split()
    if not _COMMAND_LINE.fullmatch(text) or not FUNCTION_WORDS.isdisjoint(words):
        return False
    return house.is_code(words[0]) or house.vocabulary.is_command(" ".join(words[:2])) or " --" in text


def _commands(note: Note, house: House) -> Iterator[Word]:
    """A program with the subcommands that the project is known to have, and the flags after them."""
    listed = [span for term, span in house.style.term_phrases.find(note.prose) if " " in term and house.is_code(term)]
    words, reached = note.own_words, 0
    for index, (program, second) in enumerate(pairwise(words)):
        opening = note.prose[program.start : second.end]
        known = house.vocabulary.is_command(opening) and _is_program(program.text, house)
        if program.start < reached or not (known or (covers(listed, program.start) and covers(listed, second.start))):
            continue
        end = _command_end(note.prose, words[index : index + 12], listed, house)
        # In "the program logs a warning", the second word is the sentence's verb.
        following = "".join(note.prose[end : end + 10].split(" ")[1:2])
        is_verb = following in DETERMINERS and note.prose.startswith(" ", end)
        # So it is in "made the program wait for it", but not in "made the program wait accept it".
        if end == second.end and index and words[index - 1].text.lower() in _CAUSES:
            is_verb |= not _is_plain_verb(words[index + 2].text if words[index + 2 :] else "")
        if not is_verb:
            reached = end
            yield Word(note.prose[program.start : end], program.start, end)
            if end == second.end:
                yield from _siblings(note.prose, program.text, end, house)


def _is_program(word: str, house: House) -> bool:
    if is_english_word(word):
        return house.vocabulary.is_program(word) and house.uses_backticks()
    return house.style.backticks != "free"


def _is_plain_verb(word: str) -> bool:
    verb = find_verb(word)
    return verb is not None and verb.form == "base" and word not in FUNCTION_WORDS


def _siblings(prose: str, program: str, end: int, house: House) -> Iterator[Word]:
    """The other subcommands of a list, as in "git add, commit and push"."""
    while item := _LISTED.match(prose, end):
        command = f"{program} {item[1]}"
        if not (house.style.term_phrases.get(command) or house.vocabulary.is_command(command)):
            return
        end = item.end()
        yield Word(item[1], *item.span(1))


def _command_end(prose: str, words: list[Word], listed: list[Span], house: House) -> int:
    start, end = words[0].start, words[1].end
    for before, word in pairwise(words[1:]):
        is_flag = shape_of(word.text) is Shape.FLAG or word.text in _SHORT_FLAGS
        is_known = house.vocabulary.is_command(prose[start : word.end]) or covers(listed, end)
        is_argument = before is words[1] and _ARGUMENT.match(prose, word.start)
        is_value = before.text in _SHORT_FLAGS and _ONE_NAME.fullmatch(word.text) and not find_verb(word.text)
        is_part = is_flag or is_known or is_argument or (is_value and not word.text.endswith("ly"))
        if prose[end : word.start] != " " or word.text in FUNCTION_WORDS or not is_part:
            break
        end = word.end
    return end
