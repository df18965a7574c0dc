"""The versions of dependencies, in their lists and where a build pins one."""

import re
from collections.abc import Iterator

from bot.change.diff.declarations import Declared, Sort

VERSION = r"v?\d++(?:\.\d++)++(?:-?(?:alpha|beta|rc)\.?\d*+)?"

_LISTS = {
    re.compile(name, re.IGNORECASE): re.compile(entry, re.MULTILINE)
    for name, entry in {
        r"go\.mod": rf"^(?:require |\t| ++)?((?!toolchain)[\w./-]++) ({VERSION})$",
        r"package\.json": rf'^\s{{0,8}}"((?!version")[\w@./-]++)": "[~^>=]*+({VERSION})"',
        r"requirements.*|constraints.*|pyproject\.toml|cargo\.toml": r'^[ \t]*+"?((?!version\b)[A-Za-z][\w.-]*+)'
        rf'(?:\[[\w,-]*+\])? ?(?:[=~>]=|= "[~^>=]*+) ?({VERSION})',
        r"dockerfile.*": rf"^FROM (?:--\S++ )?([\w./-]++):({VERSION})",
    }.items()
}
_PIN = re.compile(rf"\b([A-Za-z]\w{{1,40}}?)_?(?:VERSION|Version|_version) *+[:?]?= *+[\"']?({VERSION})")
_NOT_A_NAME = re.compile(r"(?i)(?:min|max|api|app|schema|current|latest|target)\w*")
_DEVELOPMENT = re.compile(
    r'"devDependencies"[^}]*+|^\[[\w.-]{0,60}(?:dev|test|groups)[\w.-]{0,60}\](?:\n(?!\[).*+)*+', re.M
)


def declared(path: str, code: str) -> Iterator[Declared]:
    name = path.rpartition("/")[2]
    found = [(re.sub("^(?:DEFAULT_|[dD]efault)", "", pin).lower(), at) for pin, at in _PIN.findall(code)]
    found = [(pin, version) for pin, version in found if pin and not _NOT_A_NAME.fullmatch(pin)]
    for file, entry in _LISTS.items():
        if file.fullmatch(name) and not re.search("dev|test|docs|lint", name):
            found += entry.findall(_DEVELOPMENT.sub("", code))
    return (Declared(Sort.DEPENDENCY, dependency[:120], version[:40]) for dependency, version in found)


def short_name(dependency: str) -> str:
    """What people call it: the last part of its path that is not a major version."""
    return re.sub(r"[/.]v\d+$", "", dependency).rpartition("/")[2]
