"""How a project turns a title into a note: what becomes of the prefix, and which changes to the words it makes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from bot.change.kinds import is_kind_heading
from bot.change.title import Title, commit_type, read_title
from bot.model.past import PastChange
from bot.text.english.words import FUNCTION_WORDS
from bot.text.markdown import code_spans
from bot.text.prefix import component_of, find_scope, find_tag, sentence_start
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of, names_in, parts_of

Rewording = Callable[[Title], str]

_LATEST = 150
# Projects take up commit types from one release to the next, so only the newest titles tell.
_LATEST_TYPED = 30
_READ_OF_EACH = 600
_FEWEST_ALIKE = 2
_ENOUGH_PREFIXED = 8
_SOMETIMES, _OFTEN, _CLEARLY_MOST, _NEARLY_ALWAYS = 0.3, 0.45, 2 / 3, 0.8
# An edit must have matched the note this many times more often than it went against it.
_CLEAR_GAIN = 2
_MORE_WORDS = 4


@dataclass(frozen=True, slots=True)
class Opened:
    """A note, taken apart."""

    tag: str
    """`BUGFIX`, of "[BUGFIX] "."""
    type: str
    """`fix`, of "fix: "."""
    prefix: str
    text: str
    brackets: str = ""
    """The form of a prefix that has no colon, such as "[{}]"."""


@lru_cache(maxsize=2048)
def opened(note: str) -> Opened:
    text = " ".join(note[:_READ_OF_EACH].replace("**", "").split())
    scope = find_scope(text)
    if scope and not is_kind_heading(name := scope.text.strip("`[]")) and not name.isupper():
        return Opened("", "", name, text[scope.end :].lstrip(), scope.text.replace(name, "{}"))
    found = find_tag(text)
    tag = found.text if found and found.text.isalpha() else ""
    typed = commit_type(text)
    if typed and not tag and (typed.breaking or not typed.may_be_component):
        return Opened("", typed.name, typed.scope, text[typed.end :])
    return Opened(tag, "", component_of(text) or "", text[sentence_start(text) :])


class Retelling:
    def __init__(self, noted: Sequence[PastChange]) -> None:
        """`noted` come newest first."""
        self._pairs = [(read_title(it.title), opened(it.note or "")) for it in noted[:_LATEST]]
        self._helps: dict[Rewording, bool] = {}
        notes = [note for _, note in self._pairs]
        self.has_tags = _mostly(bool(note.tag) for note in notes)
        self.has_commit_types = _mostly(bool(note.type) for note in notes)
        typed = [note for title, note in self._pairs if title.types][:_LATEST_TYPED]
        is_kept_lately = len(typed) >= _ENOUGH_PREFIXED and _mostly(bool(note.type) for note in typed)
        self.keeps_types = self.has_commit_types or is_kept_lately
        """A title's commit type stays."""
        prefixed = [(title, note) for title, note in self._pairs if title.prefix]
        kept = _share(bool(note.prefix) for _, note in prefixed)
        self.keeps_prefixes = kept >= _SOMETIMES
        """Unless nearly all notes do without the title's prefix, it stays."""
        self.has_met_prefixes = len(prefixed) >= _ENOUGH_PREFIXED
        """Enough titles had a prefix to tell what becomes of one."""
        told = _share(_names(note, title.prefix) for title, note in prefixed)
        self.tells_prefixes = not self.keeps_prefixes and told >= _OFTEN
        """The prefix goes, and the sentence says where the change is."""
        self._drops_some = kept < _NEARLY_ALWAYS
        self.adds_prefixes = _mostly(bool(note.prefix) for title, note in self._pairs if not title.prefix)
        self.has_capital_prefixes = _share(it.prefix[0].isupper() for it in notes if it.prefix) >= _NEARLY_ALWAYS
        forms = Counter(note.brackets for note in notes if note.prefix)
        self.brackets = max(forms, key=forms.__getitem__, default="")
        """The brackets that most prefixes stand in, if they do."""

    def renamed(self, prefix: str) -> str | None:
        """What most titles with this prefix had as a note: a prefix, or "" for none. None if they do not agree."""
        alike = (note for title, note in self._pairs if key_of(title.prefix) == key_of(prefix))
        became = [note.prefix for note in alike if note.prefix or not _names(note, prefix)]
        for key, count in Counter(map(key_of, became)).most_common(1):
            if count >= _FEWEST_ALIKE and count > len(became) / 2 and (key or self._drops_some):
                return self.spelling(prefix if key == key_of(prefix) else key) or ""
        return None

    def spelling(self, prefix: str) -> str | None:
        """What became of this very spelling, or else the notes' usual one. One that they sometimes use stands."""
        alike = [(title, note) for title, note in self._pairs if note.prefix and key_of(note.prefix) == key_of(prefix)]
        used = Counter(note.prefix for title, note in alike if title.prefix == prefix)
        used = used or Counter(note.prefix for _, note in alike)
        # Titles are often typed in lower case out of habit, and capitals by choice.
        if used[prefix] and (not prefix.islower() or used[prefix] >= _SOMETIMES * max(used.values())):
            return prefix
        return max(used, key=used.__getitem__, default=None)

    @cached_property
    def says_more(self) -> bool:
        """Whether most notes have several words that their titles lack."""
        return _mostly(len(_topic(note.text) - _topic(title.text)) >= _MORE_WORDS for title, note in self._pairs)

    @cached_property
    def adds_sentences(self) -> bool:
        """Whether notes often go on after their first sentence."""
        return _share(len(split_sentences(note.text)) > 1 for _, note in self._pairs) >= _SOMETIMES

    def changes_case(self, after_prefix: bool) -> bool:
        """Whether a title's first word nearly always gets the notes' usual case, and is not left as typed."""
        usual = _mostly(_first_word(note.text).istitle() for _, note in self._pairs)
        alike = ((title, note) for title, note in self._pairs if bool(note.prefix) == after_prefix)
        firsts = [(_first_word(title.text), _first_word(note.text)) for title, note in alike]
        others = [noted for typed, noted in firsts if typed.lower() == noted.lower() and typed.istitle() != usual]
        if not others:
            return not after_prefix
        return _share(noted.istitle() == usual for noted in others) >= _NEARLY_ALWAYS

    @cached_property
    def adds_backticks(self) -> bool:
        """Whether clearly most names that a title left plain are code in its note."""
        outcomes = []
        for title, note in self._pairs:
            code = " ".join(span.of(note.text) for span in code_spans(note.text))
            names = [it.text for it in names_in(title.text) if "`" not in title.text and it.text in note.text]
            outcomes += [name in code for name in names]
        return _share(outcomes) >= _CLEARLY_MOST

    def makes(self, edit: Rewording) -> bool:
        """Whether this edit brings past titles closer to their notes."""
        if edit not in self._helps:
            self._helps[edit] = sum(_gain(edit, title, note) for title, note in self._pairs) >= _CLEAR_GAIN
        return self._helps[edit]


def _first_word(text: str) -> str:
    return text.partition(" ")[0]


def _names(note: Opened, prefix: str) -> bool:
    """Whether the sentence itself says what the prefix did."""
    return key_of(prefix) in key_of(note.text)


def _gain(edit: Rewording, title: Title, note: Opened) -> int:
    """1 if the edit makes the title open more like the note, -1 if less, and else 0."""
    edited = edit(title) if title.text else ""
    before, after = (_same_start(text.lower(), note.text.lower()) for text in (title.text, edited))
    if after == before:
        return 0
    return 1 if after > before else -1


def _same_start(one: str, other: str) -> int:
    """How many words the two open with in common."""
    alike = [a == b for a, b in zip(one.replace("`", "").split(), other.replace("`", "").split(), strict=False)]
    return len(list(takewhile(bool, alike)))


def _topic(text: str) -> set[str]:
    return set(parts_of(text)) - FUNCTION_WORDS


def _share(outcomes: Iterable[bool]) -> float:
    counts = Counter(outcomes)
    return counts[True] / max(1, counts.total())


def _mostly(outcomes: Iterable[bool]) -> bool:
    return _share(outcomes) > 1 / 2
