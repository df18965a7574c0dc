"""The names that a diff's code uses. Comments, sentences in strings and documentation are prose, and prove nothing."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from bot.change.diff.facts import Diff
from bot.change.diff.hunks import LONGEST_LINE, hunks
from bot.change.diff.paths import Role
from bot.text.patterns import regex
from bot.text.shapes import parts_of

_COMMENT_LINE = regex(r'\s*+(?://|/\*|[*#] |-- |<!--|""")')
_STRING_OR_COMMENT = regex(
    r"""(?<!\w) ' ([^'\n]*+) '                # A string in single quotes,
      | (?<!\\) " ((?:[^"\\\n]|\\.)*+) "      # in double quotes
      | ` ([^`\n]*+) `                        # or in backticks,
      | [ ](?://|\#|/\*)[ ] .*                # or a comment after code.
    """,
    re.VERBOSE,
)
# Four words in a row are a line of a docstring, a help text or a page.
_SENTENCE = regex(r"(?<!\w)[A-Za-z]++(?:,? [A-Za-z]++){3}(?![\w(<\[]| [=({<])")
_NAME = regex(r"[A-Za-z_]\w*+")
_DASHED_NAME = regex(r"[A-Za-z_]\w*+(?:-\w++)++")
_DECLARED = regex(
    r"\b(?:class|struct|type|interface|enum|trait|object|def|fn|fun|function|func(?:\ \([^()\n]*+\))?)\ (\w++)"
)
_PROSE_FILES = (".md", ".mdx", ".rst", ".adoc", ".txt")


class Identifiers:
    """The names in a diff, but for those in the files that hold its notes."""

    def __init__(self, diff: Diff, note_paths: frozenset[str]) -> None:
        self._patches = {
            path: patch
            for path, patch in diff.patches.items()
            if path not in note_paths and diff.roles[path] is not Role.DOCS and not path.endswith(_PROSE_FILES)
        }

    def declares(self, name: str) -> bool:
        """Tell whether the code defines a type or a function of this name."""
        return name in self._declared

    def uses(self, word: str) -> bool:
        """Tell whether the code has this name. Of one such as `Pool::close()`, it need only have the last part."""
        if word in self._names:
            return True
        name = word.partition("=")[0]
        if name.startswith("-"):
            # A flag is often declared without its dashes, or without its group's prefix.
            return self.spells(name) or name.lstrip("-").rpartition(".")[2] in self._names
        parts = _NAME.findall(name.replace("-", "_"))
        return bool(parts) and parts[-1] in self._names

    def has_word(self, word: str) -> bool:
        """Tell whether a name has this word as one of its parts, in any letter case."""
        return word.lower() in self._words

    def spells(self, word: str) -> bool:
        """Tell whether the code or a path has exactly these characters, and not as a part of a longer word."""
        return word in self._code and bool(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", self._code))

    @cached_property
    def _code(self) -> str:
        paths = (f"{path} {PurePosixPath(path).suffix}" for path in self._patches)
        return "\n".join([*paths, *(line for patch in self._patches.values() for line in _code_lines(patch))])

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset([*_NAME.findall(self._code), *_DASHED_NAME.findall(self._code)])

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(parts_of(" ".join(self._names)))

    @cached_property
    def _declared(self) -> frozenset[str]:
        return frozenset(_DECLARED.findall(self._code))


# The rules of one review share a reading.
read_identifiers = lru_cache(maxsize=1)(Identifiers)


def _code_lines(patch: str) -> Iterator[str]:
    for hunk in hunks(patch):
        for line in (hunk.heading, *(row.text for row in hunk.lines)):
            if len(line) < LONGEST_LINE and not _COMMENT_LINE.match(line):
                code = _STRING_OR_COMMENT.sub(_unless_prose, line)
                if _DECLARED.search(code) or not _SENTENCE.search(code):
                    yield code


def _unless_prose(found: re.Match[str]) -> str:
    """Keep a string of one word, which is a key, a flag or a path."""
    inside = found[1] or found[2] or found[3]
    return found[0] if inside and " " not in inside else " "
