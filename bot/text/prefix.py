"""What stands before the first sentence: a bullet, tags such as `[BUGFIX]`, and a `component:` prefix.

Each function takes either raw text or masked prose.
"""

import re

from bot.model.text import Word
from bot.text.english.grammar import CHANGE_VERBS, is_change_verb, opening_verb
from bot.text.english.words import AUXILIARIES, DETERMINERS, SUBORDINATORS, word_set
from bot.text.patterns import regex
from bot.text.prose import CODE, MARKUP

_IN_BRACKETS = r"\[[\w@][\w ,/.@-]{0,200}+\]"
_TAGS = regex(
    rf"""(?:
        [\s{MARKUP}]+
      | [-*+•]\                          # A bullet.
      | {_IN_BRACKETS}:?(?=\s)           # [BUGFIX] or [api, cli]
      | (?: [\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff\ufe0f\u200d]++ | :[a-z_]{{2,30}}+: ) (?=\s)  # An emoji.
      | [*_(\[]{{0,3}}                   # A warning, perhaps in bold or in brackets.
        (?i: action[ _-]required | breaking(?:\ changes?)?(?=\W{{0,3}}:|[*_)\]]) )
        [*_)\]]{{0,3}}\ ?[:.!-]?[*_]{{0,2}}(?=\s)
    )*+""",
    re.VERBOSE,
)
_NAME = rf"(?=[\w`{CODE}])(?:`[^`\n]++`|[\w{CODE}./()+-]|\{{[\w,-]++\}})++"
_PREFIX = regex(
    rf"""(?P<bold>\*\*)?
    (?P<name> {_NAME} (?: (?:,[ ]?|[ ]|[ ][&+][ ]) {_NAME} ){{0,3}} !? )     # "api, cli" or "feat(api)!"
    (?(bold) (?: :\*\* | \*\*: ) | : ) (?=[ \t]+\S)
    """,
    re.VERBOSE,
)
_SCOPE = regex(rf"(`?){_IN_BRACKETS}\1(?= +\S)")
_LEAD = regex(
    r"""\[[^\[\]]{1,80}+\] \([^\s()]{1,300}+\) (?::|\s[-–—]) \s+ (?=\S)            # "[#12](address): "
      | \(\w[\w ,/.-]{1,60}+\) (?=[ \[]) \ * (?:\[\\?\#\d+\]\([^\s()]*+\)|\#\d+)?   # "(api) [#12](address)"
    """,
    re.VERBOSE,
)
_TYPE_TAG = regex(r"\[([A-Za-z][A-Za-z /-]{1,20})\]:?(?: +|$)")
_NOT_IN_PREFIX = AUXILIARIES | DETERMINERS | SUBORDINATORS | {"now"}
_LABELS = word_set("note warning fix fixed feat")
_LONGEST_COMPONENT = 60


def find_tag(text: str) -> Word | None:
    """Find the words of an opening tag such as `[BUGFIX] `. The offsets take in the brackets and the space."""
    tag = _TYPE_TAG.match(text)
    return Word(tag[1], *tag.span()) if tag else None


def find_scope(text: str) -> Word | None:
    """Find an opening `[api, cli]`, with its backticks if it has any. The text must not be masked."""
    scope = _SCOPE.match(text)
    if not scope:
        return None
    # Code in brackets may also be the sentence's subject, as in "`[tool.acme]` tables are read".
    rest = text[scope.end() :][:_LONGEST_COMPONENT].lstrip()
    verb = opening_verb(rest)
    is_apart = not scope[1] or rest[:1].isupper() or (verb and verb.form != "third" and verb.base in CHANGE_VERBS)
    return Word.of(scope) if is_apart else None


def lead_end(text: str) -> int:
    """Find the end of a lead that masking would garble: a link before a colon, `[api]` in backticks, or "(api) "."""
    if lead := _LEAD.match(text):
        return lead.end()
    found = find_scope(text) if text.startswith("`[") else None
    return found.end if found else 0


def find_prefix(text: str) -> Word | None:
    """Find the words before the opening colon, without bold marks. A clause, as in "Added a flag: x", is none."""
    match = _match_prefix(text)
    return Word.of(match, "name") if match else None


def _match_prefix(text: str) -> re.Match[str] | None:
    match = _PREFIX.match(text, _after_tags(text, 0))
    if not match:
        return None
    first, *rest = match["name"].lower().split()
    # An acronym, such as "WAS", may spell a small word.
    is_acronym = not rest and len(first) > 1 and match["name"].isupper()
    is_clause = (rest and is_change_verb(first)) or not _NOT_IN_PREFIX.isdisjoint([first, *rest])
    return match if is_acronym or not is_clause else None


def component_of(text: str) -> str | None:
    """Return the component that the prefix names, without backticks. A label such as "Note:" names none."""
    prefix = find_prefix(text)
    name = prefix.text.replace("`", "").strip() if prefix else ""
    is_component = name[:1].isalpha() and len(name) <= _LONGEST_COMPONENT and name.lower() not in _LABELS
    return name if is_component else None


def sentence_start(text: str) -> int:
    """Find the offset at which the sentence itself starts, after any tags and prefix."""
    prefix = _match_prefix(text)
    return _after_tags(text, prefix.end() if prefix else 0)


def _after_tags(text: str, at: int) -> int:
    tags = _TAGS.match(text, at or lead_end(text))
    return tags.end() if tags else at
