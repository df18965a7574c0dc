"""The note against the diff. These rules speak only where the patches contradict the note."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from bot.change.diff.facts import Diff, Difference, read_diff
from bot.change.diff.hunks import changed_lines
from bot.change.diff.versions import short_name
from bot.model.pull import ChangedFile
from bot.model.text import Edit, Word
from bot.model.verdict import Severity, Status
from bot.notes.note import Note
from bot.notes.reading import digest_of, read_notes
from bot.rules.context import Context
from bot.rules.definition import Given, Need, Problem, Scope, rule
from bot.text.english.words import possible_lemmas
from bot.text.patterns import regex
from bot.text.prose import BLOCK, LINK
from bot.text.sentences import series
from bot.text.shapes import LONGEST_NAME, Shape, differing_part, is_near_miss, key_of, shape_of
from bot.text.versions import PLAIN_VERSION

_ADDS_FLAG = Given(files=(ChangedFile("main.go", patch='@@ -1 +1,2 @@\n+\tflag.Int("max-retries", 3, "Tries.")'),))
_BUMPS = Given(files=(ChangedFile("requirements.txt", patch="@@ -1 +1 @@\n-urllib3==2.1.0\n+urllib3==2.2.1"),))
# A word such as "bumped", and what stands between it and the name of the dependency.
_UPDATES = r"\b(?:updat|bump|upgrad|downgrad|built|us(?:es?|ing)\b)[^\n]{1,80}?"
_FACTS_NAMED = 3
_MOST_UPDATES = 200
_NAME = regex(r"(?<![\w-])--[A-Za-z](?:[\w.-]*\w)?|[A-Za-z]\w*+")
_IDENTIFIERS = (Shape.FLAG, Shape.CONSTANT, Shape.SNAKE, Shape.CAMEL, Shape.PASCAL)
_SHORTEST = 7
_MOST_NAMES = 20
_LEAST_LIKENESS = 80


@rule(
    "name-differs",
    Severity.SUGGESTION,
    scope=Scope.ADVICE,
    bad="Added the `--max-retry` flag.",
    good="Added the `--max-retries` flag.",
    given=_ADDS_FLAG,
    needs=Need.DIFF,
)
def name_differs(note: Note, context: Context) -> Iterator[Problem]:
    """Users copy names from a note, so a flag or identifier that nearly matches one in the diff is likely a slip."""
    diff = read_diff(context.pull, context.config.drafting)
    for word, meant in _near_names(note, diff):
        if not context.history.mentioning(word.text):
            message = f"The diff has `{meant}`, and no `{word.text}`. Is that the name you meant?"
            yield Problem(message, suggestion=word.replaced(meant))


@rule(
    "version-differs",
    Severity.SUGGESTION,
    scope=Scope.ADVICE,
    bad="Updated urllib3 to 2.2.0.",
    good="Updated urllib3 to 2.2.1.",
    given=_BUMPS,
    needs=Need.DIFF,
)
def version_differs(note: Note, context: Context) -> Iterator[Problem]:
    """A note often keeps the version of the pull request's first commit."""
    diff = read_diff(context.pull, context.config.drafting)
    updates = [fact.thing for fact in diff.facts if fact.change is Difference.VERSION and diff.is_whole]
    versions = [str(dependency.value).removeprefix("v") for dependency in updates]
    for dependency, version in zip(updates, versions[:_MOST_UPDATES], strict=False):
        said = _version_said(note.text, short_name(dependency.name))
        if said and not any(f"{each}.".startswith(f"{said[1]}.") for each in versions):
            message = f"The diff updates `{dependency.name}` to `{version}`, not `{said[1]}`."
            yield Problem(message, suggestion=Edit(*said.span(1), version))


def _version_said(text: str, name: str) -> re.Match[str] | None:
    """Find the version that the text says the dependency is updated to. Group 1 has it without its `v`."""
    pattern = (
        rf"{_UPDATES}(?<![\w-]){re.escape(name)}(?:/v\d+)?`?"  # Bumped `name/v2`
        r"(?: (?!(?:from|in|since|before|of|than) `?v?\d)[a-z]+){0,3}?"  # client library, but no earlier version
        rf"(?: from \S+)?(?: to)?(?: version)? `?v?({PLAIN_VERSION})"  # from 1.0 to version 1.1
    )
    return re.search(pattern, text, re.IGNORECASE)


@rule(
    "none-with-change",
    Severity.SUGGESTION,
    scope=Scope.BODY,
    bad="```release-note\nNONE\n```",
    good="```release-note\nAdded the `--max-retries` flag.\n```",
    given=_ADDS_FLAG,
    needs=Need.DIFF,
)
def none_with_change(context: Context) -> Iterator[Problem]:
    """Users notice a flag, a field, a metric or a feature gate that comes or goes.

    Where the template says NONE already, the author may never have chosen it, so a changed default or stage counts too.
    """
    notes = context.notes
    if context.status is not Status.NONE or "missing-note" in context.ignored:
        return
    template = read_notes(context.template, context.config.dialect)
    prefilled = template.status is Status.NONE and digest_of(template.blocks) == digest_of(notes.blocks)
    facts = read_diff(context.pull, context.config.drafting).visible_facts
    facts = [fact for fact in facts if prefilled or fact.breaks or fact.change is Difference.ADDED]
    if facts:
        named = series(map(str, facts), most=_FACTS_NAMED + 1)
        said = "The block is as the template left it, which means no note" if prefilled else "This has no release note"
        message = f"{said}, but the diff {named}. If users can see that, write a note."
        yield Problem.about(notes.blocks[0], message) if notes.blocks else Problem(message)


def _near_names(note: Note, diff: Diff) -> Iterator[tuple[Word, str]]:
    """Yield each name that the diff lacks but nearly has, with the diff's. A partial diff proves nothing."""
    if not (diff.patches and diff.is_whole):
        return
    from rapidfuzz import fuzz, process

    text, candidates = _index(diff)
    words = (Word.of(match) for match in _NAME.finditer(note.text) if note.prose[match.start()] not in LINK + BLOCK)
    names = (word for word in words if len(word.text) >= _SHORTEST and shape_of(word.text) in _IDENTIFIERS)
    for word in islice(names, _MOST_NAMES):
        if _occurs(word.text, text):
            continue
        close = process.extract(word.text, candidates, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=3)
        # A note that has both names, as for a renaming, means them to differ.
        others = (name for name, _, _ in close if name not in note.text.replace(word.text, ""))
        if meant := next((name for name in others if _is_slip(word.text, name)), None):
            yield word, meant


@lru_cache(maxsize=1)
def _index(diff: Diff) -> tuple[str, list[str]]:
    """Return all the text of the diff, and the names on its changed lines."""
    changed = "\n".join(changed_lines(patch, sign) for patch in diff.patches.values() for sign in "+-")
    names = dict.fromkeys([*(fact.thing.name for fact in diff.facts), *_NAME.findall(changed)])
    text = "\n".join([*names, *diff.patches.values()])
    return text, [name for name in names if _SHORTEST <= len(name) <= LONGEST_NAME]


def _occurs(name: str, text: str) -> bool:
    """Tell whether the diff has the name. Prose may add a flag's dashes, a plural or a capital."""
    stem = name[2:] if name.startswith("--") else name[1:].removesuffix("s" * name[0].isupper())
    return bool(re.search(rf"{re.escape(stem)}(?![a-z_-])", text))


def _is_slip(written: str, name: str) -> bool:
    """Tell whether they differ as a slip does, in spelling, case or number, and not by a word such as min for max."""
    # The same words in another convention are the same thing in another place, such as a tag and its field.
    if shape_of(written) is not shape_of(name):
        return False
    pair = differing_part(written, name)
    is_inflection = pair and any(one in possible_lemmas(other) for one, other in (pair, pair[::-1]))
    return key_of(written) == key_of(name) or bool(is_inflection) or is_near_miss(written, name)
