"""Reads the versions of dependencies, in their lists and where a build pins one."""

import re
from collections.abc import Iterator

from bot.change.diff.declarations import Declared, Sort
from bot.text.patterns import regex
from bot.text.versions import PLAIN_VERSION

# Each pattern gives a name and a version.
_GO_MODULE = regex(rf"^(?:require |\t| ++)?((?!toolchain)[\w./-]++) ({PLAIN_VERSION})$", re.MULTILINE)
_NPM_PACKAGE = regex(rf'^\s{{0,8}}"((?!version")[\w@./-]++)": "[~^>=]*+({PLAIN_VERSION})"', re.MULTILINE)
_BASE_IMAGE = regex(rf"^FROM (?:--\S++ )?([\w./-]++):({PLAIN_VERSION})", re.MULTILINE)
_REQUIREMENT = regex(
    rf"""
    ^[ \t]*+ "? ( (?!version\b) [A-Za-z][\w.-]*+ )
    (?: \[ [\w,-]*+ \] )?                           # extras
    [ ]? (?: [=~>]= | =[ ]"[~^>=]*+ ) [ ]?          # pip's operator, or the start of a TOML string
    ({PLAIN_VERSION})
    """,
    re.MULTILINE | re.VERBOSE,
)
_PIN = regex(rf"\b([A-Za-z]\w{{1,40}}?)_?(?:VERSION|Version|_version) *+[:?]?= *+[\"']?({PLAIN_VERSION})")
# The lists, by the pattern of their files' names.
_LISTS = {
    r"go\.mod$": _GO_MODULE,
    r"package\.json$": _NPM_PACKAGE,
    "dockerfile": _BASE_IMAGE,
    r"requirements|constraints|(?:pyproject|cargo)\.toml$": _REQUIREMENT,
}
_NOT_A_DEPENDENCY = regex("$|min|max|api|app|schema|current|latest|target")
_DEVELOPMENT_FILE = regex("dev|test|docs|lint")
_DEVELOPMENT_PART = regex(
    r"""
      "devDependencies" [^}]*+
    | ^\[ [\w.-]{0,60} (?: dev | test | groups ) [\w.-]{0,60} \] (?: \n (?!\[) .*+ )*+    # a TOML table
    """,
    re.MULTILINE | re.VERBOSE,
)


def declared(path: str, code: str) -> Iterator[Declared]:
    """Find the dependencies that users get, each with its version."""
    name = path.rpartition("/")[2]
    pins = ((variable.lower().removeprefix("default").lstrip("_"), version) for variable, version in _PIN.findall(code))
    found = [(dependency, version) for dependency, version in pins if not _NOT_A_DEPENDENCY.match(dependency)]
    for files, entry in _LISTS.items():
        if re.match(files, name.lower()) and not _DEVELOPMENT_FILE.search(name):
            found += entry.findall(_DEVELOPMENT_PART.sub("", code))
    return (Declared(Sort.DEPENDENCY, dependency[:120], version[:40]) for dependency, version in found)


def short_name(dependency: str) -> str:
    """Shorten a dependency's path to what people call it: the last part that is not a major version."""
    return re.sub(r"[/.]v\d+$", "", dependency).rpartition("/")[2]
