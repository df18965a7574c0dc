"""Splits a title or a commit subject into its words, its commit type and its components."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.change.backports import BACKPORT
from bot.change.reverts import quoted_title
from bot.change.tickets import proposal_pattern
from bot.model.values import value_class
from bot.text.english.verbs import Deed, stem_pattern
from bot.text.english.words import PREPOSITIONS, word_set
from bot.text.patterns import regex
from bot.text.prefix import find_prefix
from bot.text.references import TICKET

_LONGEST = 400
_MOST_MARKS = 12
_NEVER_A_COMPONENT = word_set("feat fix bugfix perf chore refactor wip")
_KINDS_OF_CHANGE = _NEVER_A_COMPONENT | word_set("feature enhancement fixes bug hotfix breaking")
_COMMIT_TYPES = _KINDS_OF_CHANGE | word_set(
    "security deprecation bump revert build deps ci "
    "doc docs documentation website style lint refactoring cleanup test tests testing e2e flake flaky"
)
_TYPED = regex(
    r"""
    \[? (?P<type>\w+) [ ]? (?: \( (?P<scope>[^()]*) \) )? (?P<breaking>!)?
    (?: : | \]:? | [ ]-[ ] ) [ ]*       # "fix: ", "[fix] " or "fix - "
    """,
    re.VERBOSE,
)
_TAG = regex(r"\[([^\[\]]{1,40})\]:? *")
_NEEDS_OBJECT = stem_pattern(Deed.PROMOTE, Deed.BUMP, Deed.ENABLE, Deed.DISABLE)
# "Upgrade to yaml 2" names what is upgraded.
_NAMED_VERSION = r"(?!version )[a-z]\S* v?\d"
_NO_OBJECT = regex(rf"((?:{_NEEDS_OBJECT}|upgrad)\w*) (?:to|from|by) (?!{_NAMED_VERSION})", re.IGNORECASE)


class CommitType(NamedTuple):
    """The opening of a conventional commit's subject, such as `fix(queue)!: `."""

    name: str
    scope: str
    breaking: bool
    end: int
    """Where the rest of the text starts."""

    @property
    def may_be_component(self) -> bool:
        """`docs:` and `security:` can name a part of the product as well. `fix:` cannot."""
        return self.name not in _NEVER_A_COMPONENT


@value_class
class Title:
    text: str
    types: tuple[str, ...] = ()
    """Conventional-commit types and their like, in lower case."""
    components: tuple[str, ...] = ()
    """Its scope, tags and prefixes."""
    breaking: bool = False
    reverts: bool = False
    """The text is then that of the change that is undone."""

    @property
    def prefix(self) -> str:
        """Its last component, or else a commit type that may name one, as `docs` may. Empty if it has neither."""
        names = [*reversed(self.components), *self.types]
        return next((name for name in names if name not in _KINDS_OF_CHANGE), "")


def commit_type(text: str) -> CommitType | None:
    """Read the commit type that opens the text, if one does."""
    typed = _TYPED.match(text)
    if not typed or typed["type"].lower() not in _COMMIT_TYPES:
        return None
    name, scope = typed["type"].lower(), (typed["scope"] or "").strip()
    return CommitType(name, scope, bool(typed["breaking"]) or name == "breaking", typed.end())


@lru_cache(maxsize=1024)
def read_title(title: str, proposals: tuple[str, ...] = ()) -> Title:
    """Read a title, and drop what only the workflow needs. `proposals` is `drafting.proposals` of the config."""
    text = " ".join(title[:_LONGEST].split())
    types: list[str] = []
    components: list[str] = []
    breaking = reverts = False
    for _ in range(_MOST_MARKS):
        cleared = " ".join(_workflow_marks(proposals).sub(" ", text).split()).replace(" : ", ": ")
        if cleared != text:
            text = cleared
        elif undone := quoted_title(text):
            text, reverts = undone, not reverts
        elif typed := commit_type(text):
            if reverts and typed.name == "revert":
                reverts = False  # The change is made again.
            else:
                types.append(typed.name)
            if typed.scope:
                components.append(typed.scope)
            breaking |= typed.breaking
            text = text[typed.end :]
        elif tag := _TAG.match(text):
            components.append(tag[1].strip("` "))
            text = text[tag.end() :]
        elif (prefix := find_prefix(text)) and prefix.start == 0:
            components.append(prefix.text.strip("`"))
            text = text[prefix.end :].removeprefix(":").lstrip()
        else:
            break
    # A proposal's name says more than its number.
    text = re.sub(rf"{proposal_pattern(proposals)} \(([^()]+)\)", r"\1", text)
    # In "Fast sync: promote to GA", the prefix is the verb's object.
    if components and (bare := _NO_OBJECT.match(text)):
        text = f"{bare[1]} {components.pop()}{text[bare.end(1) :]}"
    reverts |= "revert" in types
    return Title(text.rstrip(" .:;,…"), tuple(types), tuple(components), breaking and not reverts, reverts)


@lru_cache(maxsize=16)
def _workflow_marks(proposals: tuple[str, ...]) -> re.Pattern[str]:
    """Make the pattern of all in a title that is there for the project's own workflow."""
    proposal = proposal_pattern(proposals)
    reference = rf"(?: (?:PEP|RFC|issue|PR|GH) [ -]? \#? \d+ | {proposal} | {TICKET} | [\w./-]{{0,60}} \# \d+ ) \b"
    fixes = r"fix(?:es)? | closes? | resolves?"
    # "Caused by #12" and "#11 and #12" would be left hanging without their number.
    after_no_link = "".join(rf"(?<![ ]{word})" for word in sorted({*PREPOSITIONS, "and", "or", "see"}))
    mark = rf"""(?:
        {"|".join(["wip", "draft", "dnm", "poc", "rfc", "hold", "nit", *map(re.escape, proposals)])}
      | do[ -]not[ -]merge | (?:skip|no)[ -]ci | ci[ -]skip
      | {BACKPORT} (?: [ ] (?: of[ ] | to[ ] )? (?: v?[\d.x]+ | release\S+ ) )?
      | PR[ ]\#\d+/[0-9a-f]+[ ]backport                                                     # Patchback's
      | (?:release|stable|branch) [ /-] v?[\d.x]+ | main | master | v?\d+ (?:\.[\dx]+)*     # a branch
      | (?:part[ ])? \d+/(?:\d+|n) | part[ ]\d+ | follow[ -]?up                             # one of a series
    )"""
    return re.compile(
        rf"""
        # At the start
        ^(?: (?: {BACKPORT} | follow[ -]?up ) (?: [ ](?:of|to|for) )? :? (?: [ ]{reference},? )+
             (?: [ ](?:on|to)[ ]\S+?(?=:) )? (?: [ ]?[:-][ ] | : | $ )          # "Backport of #1 to 1.4: "
           | (?: (?:{fixes})[ ] )? {reference} (?: [ ]?[:,|–-][ ]? | $ )        # "Fixes #12: "
           | (?:{fixes})[ ]\#\d+[ ] (?=(?-i:[A-Z][a-z]+[ ]))                      # "Fixes #12 Report"
           | {TICKET}[ ] | [\w./-]*\#\d+[ ](?!\d)
           | {mark} [ ]? (?: : | [|–-][ ] ) | \( {mark} \) | (?-i:WIP|DNM)\b
           | :\w+: | [^\w\s`"'(\[<./$@\#*-]+ | [:,.-]+[ ]                       # emoji, and what a mark left
        )
        # Anywhere
        | [(\[] (?: (?: (?: {fixes} | for | see | {BACKPORT}(?:[ ]of)? )[ ] )? {reference} [, ]* )+ [)\]]
        | (?<!\w) \[ {mark} \] | \(\d\)(?=:)
        | \( (?: wip | draft | [^()]*part[ ]?\d+ | \d+/\d+ | back-?port[^()]* ) \)
        | (?<![^ ]) {proposal} [ ](?=\w)
        # At the end
        | {after_no_link} ,?[ ] (?: (?<!ed[ ]) (?: for | in | (?:as[ ])?per | from | of )[ ] | (?:{fixes})[ ] )?
          (?: \#\d+ | {proposal} | {TICKET} ) \.?$
        | [ ]\[ [\w -]{{1,20}} \]$ | [ ]r=\S+[ ]a=\S+$                          # a tag, or bors's reviewers
        """,
        re.IGNORECASE | re.VERBOSE,
    )
