"""Describing a change by its title and paths, so that it can be compared with past ones."""

from collections.abc import Sequence
from functools import lru_cache

from bot.change.diff.paths import Role, role_of
from bot.change.kinds import unseen_work
from bot.change.title import read_title
from bot.settings.config import DraftingSettings
from bot.text.shapes import key_of, parts_of

Clues = dict[str, float]
"""Each has a sort and a name, as in "folder:docs", and a strength from 0 to 1."""

_MOST_PATHS = 200
_DEEPEST_FOLDER = 4
_STEM_LENGTH = 6

_RUNNABLE = (".yaml", ".sh", ".tf", "sonnet")
_USUAL = DraftingSettings.model_construct()


def clues_in(title: str, paths: Sequence[str]) -> Clues:
    read = read_title(title)
    first, *rest = [word[:_STEM_LENGTH] for word in parts_of(read.text) if word.isalpha()] or [""]
    clues = {"any:": 1.0, f"verb:{first}": 1.0}
    clues |= {f"word:{word}": 0.5 for word in rest}
    clues |= {f"type:{name}": 1.0 for name in read.types}
    clues |= {f"component:{key_of(name)}": 1.0 for name in read.components}
    if work := unseen_work(read):
        clues |= {"work:": 1.0, f"work:{work}": 1.0}
    roles = {path: _usual_role(path) for path in paths[:: len(paths) // _MOST_PATHS + 1]}
    shipped = [path for path, role in roles.items() if role.reaches_users]
    # Among the documentation can be manifests and scripts that users run.
    if not shipped and any(role is Role.DOCS and path.endswith(_RUNNABLE) for path, role in roles.items()):
        clues["runnable:"] = 1.0
    return clues | _of_roles(list(roles.values())) | _of_places(shipped or list(roles))


@lru_cache(maxsize=4096)
def _usual_role(path: str) -> Role:
    return role_of(path, _USUAL)


def _of_roles(roles: list[Role]) -> Clues:
    distinct = sorted(set(roles))
    if not roles:
        return {}
    if not any(role.reaches_users for role in distinct):
        return {"only:": 1.0} | {f"only:{role}": len(distinct) ** -0.5 for role in distinct}
    if Role.SHIPPED not in distinct and Role.GENERATED not in distinct:
        return {"manifests:": 1.0}
    size = min(4, roles.count(Role.SHIPPED).bit_length())
    return {"code:": 1.0, f"size:{size}": 0.5} | {f"with:{role}": 0.7 for role in distinct if role is not Role.SHIPPED}


def _of_places(paths: list[str]) -> Clues:
    """The folders, files and file types. Many of them together weigh no more than a few."""
    places = []
    for path in paths:
        parts = path.split("/")
        places += [f"place:{'/'.join(parts[:depth])}" for depth in range(1, _DEEPEST_FOLDER + 1)]
        places.append(f"ending:{parts[-1].rpartition('.')[2]}")
    return dict.fromkeys(places, min(0.7, 1.5 / max(1, len(set(places))) ** 0.5))
