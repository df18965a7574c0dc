"""Choosing the component prefix that the project would give a note."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from posixpath import splitext

from bot.change.diff.paths import Role
from bot.change.kinds import WORK_NAMES, labelled
from bot.drafting.evidence import Evidence
from bot.drafting.needs_note import is_update
from bot.habits.prefixes import Prefixes, terms_of
from bot.habits.retelling import Retelling, opened
from bot.text.english.verbs import Deed, deed_of
from bot.text.english.words import parts_of_speech
from bot.text.prose import Phrasebook
from bot.text.shapes import Shape, key_of, shape_of, split_name

_MOST_PATHS = 100
_LONGEST_ACRONYM = 3
_WORK_TYPES = WORK_NAMES[Role.DOCS] | WORK_NAMES[Role.TESTS] | WORK_NAMES[Role.TOOLING]
_WORD_IN_TEXT = re.compile(r"[\w-]+")
# What naming a component weighs, and the weight from which a prefix is written.
_FOLDER, _LABEL, _WORD, _SURE = 0.6, 0.6, 0.4, 0.25
# The share of the closest changes that must agree on a prefix.
_AGREED = 0.5
# Up to three words, and not a path or a list.
_NAME = re.compile(r"[A-Za-z][\w.-]*(?: [\w.-]+){0,2}")


def component_for(evidence: Evidence, text: str) -> str | None:
    """The prefix for a note with this text, or None if it should have none."""
    context = evidence.context
    prefixes = context.habits.prefixes
    allowed = {key_of(name): name for name in context.config.style.prefixes}
    given = [it for name in reversed(evidence.title.components) for it in (name, *name.replace("/", " ").split())]
    if allowed:
        votes = _named(evidence, text, key_of) + _associated(evidence, text, prefixes)
        keys = [*map(key_of, given), *(key for key, _ in votes.most_common())]
        return next((allowed[key] for key in keys if key in allowed), None)
    if evidence.retelling:
        return _as_in_past_changes(evidence, evidence.retelling)
    keys = [*filter(None, map(prefixes.component, given))]
    # "Storage snapshot controller" says more than the "Storage" that the project knows.
    first, _, rest = "".join(evidence.title.components[-1:]).partition(" ")
    if rest and keys[:1] == [key_of(first)] and _NAME.fullmatch(rest):
        return f"{prefixes.spelling(first)} {rest}"
    # A promotion names its feature already, and an update its dependency.
    is_promotion = deed_of(text.partition(" ")[0]) is Deed.PROMOTE
    if not keys and not is_promotion and not is_update(evidence.title, evidence.kind):
        return _inferred(evidence, text, prefixes) or _authors_own(evidence, text)
    return next(filter(None, map(prefixes.spelling, keys)), None) or _authors_own(evidence, text)


def _as_in_past_changes(evidence: Evidence, retelling: Retelling) -> str | None:
    """What became of this title's prefix before, or else of any, or else the prefix of the closest changes."""
    own = evidence.title.prefix
    if evidence.title.text.startswith("*: "):
        return None  # The author has said that it belongs to all components.
    # A second prefix is often the sentence's topic, as in "store: compaction: skip empty blocks".
    if len(evidence.title.components) > 1 and retelling.keeps_prefixes:
        return ": ".join(evidence.title.components)
    # Without its type, "docs(api): add paging" would announce the paging itself.
    work = next((name for name in evidence.title.types if name in _WORK_TYPES), None)
    if own != work and work and retelling.keeps_prefixes and not retelling.keeps_types:
        return f"{work}({own})"
    if own and (renamed := retelling.renamed(own)) is not None:
        return renamed or None
    if own and retelling.keeps_prefixes:
        return retelling.spelling(own) or (_with_capital(own, evidence) if retelling.has_capital_prefixes else own)
    # Several words, as in "cache clear: ask first", are the topic, without which the sentence says too little.
    if own and not evidence.title.types and (" " in own or not retelling.has_met_prefixes):
        return own
    if own or not retelling.adds_prefixes:
        return None
    votes = evidence.context.past.votes(evidence.context.pull, lambda it: key_of(opened(it.note or "").prefix))
    words = set(map(key_of, _WORD_IN_TEXT.findall(evidence.title.text)))
    # Of the closest changes' prefixes, one that the title names is meant, even if few have it.
    keys = [key for key, _ in votes if key in words] + [key for key, share in votes if share > _AGREED]
    return retelling.spelling(keys[0]) if keys else None


def _with_capital(name: str, evidence: Evidence) -> str:
    """The name as the notes' sentences spell it, or with a capital. What may be an acronym is left."""
    if not (name.isalpha() and name.islower()):
        return name
    term = evidence.context.habits.vocabulary.term(name)
    if term and not term.spelling.islower():
        return term.spelling
    return name.capitalize() if len(name) > _LONGEST_ACRONYM or parts_of_speech(name) else name


def is_guess(component: str, evidence: Evidence, text: str) -> bool:
    """Whether neither the title, the text, a folder nor a label names it."""
    said = " ".join([*evidence.title.components, text])
    named = _named(evidence, said, evidence.context.habits.prefixes.component) + _named(evidence, said, key_of)
    return key_of(component) not in named and key_of(component) not in key_of(said)


def _inferred(evidence: Evidence, text: str, prefixes: Prefixes) -> str | None:
    named = _named(evidence, text, prefixes.component)
    if not named and prefixes.are_usual and (new := _new_component(evidence, text)):
        return new
    for key, weight in (named + _associated(evidence, text, prefixes)).most_common(1):
        # One use proves a prefix only where most notes have one, and this change names it.
        is_proven = prefixes.uses[key] > 1 or (prefixes.are_usual and named[key] >= _WORD)
        if weight >= _SURE and is_proven:
            return prefixes.spelling(key)
    return None


def _new_component(evidence: Evidence, text: str) -> str | None:
    """A name in the text that is also the folder of every changed file."""
    folders = [set(map(key_of, path.split("/")[:-1])) for path in _paths(evidence)]
    names = (name for name in _WORD_IN_TEXT.findall(text) if shape_of(name) is Shape.PASCAL)
    return next((name for name in names if folders and all(key_of(name) in it for it in folders)), None)


def _names_in(text: str, component: Callable[[str], str | None]) -> list[str]:
    """The words of the text, any two that spell a component, and the acronyms inside its identifiers."""
    words = _WORD_IN_TEXT.findall(text)
    pairs = (pair for pair in map("".join, pairwise(words)) if component(pair) == key_of(pair))
    acronyms = (part for word in words for part in split_name(word) if len(part) > 2 and part.isupper())
    return [*words, *pairs, *acronyms]


def _named(evidence: Evidence, text: str, component: Callable[[str], str | None]) -> Counter[str]:
    """Votes for the components that the folders, the area label and the text name."""
    component = cache(component)
    votes: Counter[str] = Counter()
    paths = _paths(evidence)
    for path in paths:
        # Of nested components, the innermost is meant.
        if key := next(filter(None, map(component, reversed(path.split("/")[:-1]))), None):
            votes.update({key: _FOLDER / len(paths)})
    for strength, names in ((_WORD, _names_in(text, component)), (_LABEL, _areas(evidence))):
        votes.update(dict.fromkeys(filter(None, map(component, names)), strength))
    return votes


def _associated(evidence: Evidence, text: str, prefixes: Prefixes) -> Counter[str]:
    """Votes for the prefixes that earlier notes put on the same words."""
    if not evidence.context.history.notes:
        return Counter()
    paths = _paths(evidence)
    in_paths = Counter(term for path in paths for term in terms_of(_as_words(path)))
    clues = {term: (count / len(paths)) ** 0.5 for term, count in in_paths.items() if count * 4 >= len(paths)}
    for strength, words in ((1, text), (2, " ".join(evidence.title.components))):
        clues |= {term: clues.get(term, 0) + strength for term in terms_of(words)}
    return prefixes.votes(clues)


def _as_words(path: str) -> str:
    return splitext(path)[0].replace("/", " ").replace("_", " ")


def _paths(evidence: Evidence) -> list[str]:
    roles = evidence.diff.roles
    paths = [path for path in roles if roles[path] in (Role.SHIPPED, Role.TESTS)] or list(roles)
    return [path[-300:] for path in paths[:: len(paths) // _MOST_PATHS + 1]]


def _areas(evidence: Evidence) -> list[str]:
    """The one area that its labels name. Several say that the change belongs to none."""
    context = evidence.context
    areas = [
        it for it in labelled(context.pull.labels, context.config.changelog.area_labels) if not it.startswith("test")
    ]
    return areas if len(areas) == 1 else []


def _authors_own(evidence: Evidence, text: str) -> str | None:
    """The author's prefix, where it reads as a name and the text does not have it already."""
    names = (name for name in evidence.title.components if _NAME.fullmatch(name) and not name.startswith("deps"))
    return next((name for name in names if not any(Phrasebook([name]).find(text))), None)
