"""Describes a change for the learner. After an edit here, `python -m training.build` has to rebuild the weights."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.change.diff.paths import Role, role_of
from bot.change.kinds import kind_by_verb, kind_named
from bot.change.title import read_title
from bot.habits.learner import Features
from bot.model.past import PastChange
from bot.settings.config import DraftingSettings

_STEM_LENGTH = 7
_DEEPEST_FOLDER = 4
_LARGEST_SIZE = 5
_USUAL = DraftingSettings.model_construct()
_SHAPES = {"code": "`", "version": r"\d\.\d", "flag": r"(?<![\w-])--[a-z]"}


@lru_cache(maxsize=1024)
def features_of(change: PastChange) -> Features:
    """Describe the title, labels, description and paths. The note plays no part."""
    title, roles = read_title(change.title), {path: _usual_role(path) for path in change.paths}
    code = [path for path, role in roles.items() if role is Role.SHIPPED]
    shipped = code or [path for path, role in roles.items() if role.reaches_users]
    # A word means one thing in a change to the code, and another in a change to its tests.
    reach = "code" if code or not roles else "manifest" if shipped else "aside"
    words, paths = _stems(title.text), shipped or list(roles)
    types = [*title.types, *["revert"] * title.reverts]
    stated = kind_named([*types, *change.labels])
    features = {"any": 1.0, f"reach:{reach}": 1.0, f"stated:{stated.name.lower()}": 1.0}
    features |= _shared("deed", [kind_by_verb(title.text).name.lower()])
    if reach != "code":
        features["only:" + "+".join(sorted({role.name.lower() for role in roles.values()}))] = 1.0
    features |= _shared("verb", words[:1]) | _shared(f"{reach} verb", words[:1], 0.5)
    features |= _shared("word", words, 0.6, 1.5) | _shared(f"{reach} word", words, 0.4)
    features |= _shared("word", _stems(" ".join([*types, *title.components])), 0.6, 1.5)
    features |= _shared("type", types) | _shared(f"{reach} type", types or [""], 0.7)
    features |= _shared("scope", _stems(" ".join(title.components)), 1, 1.5)
    features |= _shared("shape", (name for name, shape in _SHAPES.items() if re.search(shape, title.text)))
    features |= _shared("said", _stems(change.description), 0.3)
    for role, count in Counter(roles.values()).items():
        features |= {f"{reach} with:{role.name.lower()}": 0.7, f"share:{role.name.lower()}": count / len(roles)}
    return features | {f"{reach} size:{min(_LARGEST_SIZE, len(paths).bit_length())}": 0.5} | _of_paths(paths)


def _of_paths(paths: Sequence[str]) -> dict[str, float]:
    places = ("/".join(path.split("/")[:depth]) for path in paths for depth in range(1, _DEEPEST_FOLDER + 1))
    endings = (path.rpartition("/")[2].rpartition(".")[2] for path in paths)
    words = _stems(" ".join(paths))
    return _shared("path", words, 0.5, 1.5) | _shared("place", places, 0.7, 1.5) | _shared("ending", endings, 0.7, 0.7)


def _shared(sort: str, names: Iterable[str], most: float = 1, together: float = 1) -> dict[str, float]:
    """Make a feature of each name. Many of them together weigh no more than a few."""
    keys = dict.fromkeys(f"{sort}:{name}" for name in names)
    return dict.fromkeys(keys, min(most, together / max(1, len(keys)) ** 0.5))


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in re.findall("[a-z]{2,}", text.lower())]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:(?<=p)p(?:ing|ed)|ing|ed|e?s|e)$", "", word[: 3 * _STEM_LENGTH])[:_STEM_LENGTH]


@lru_cache(maxsize=8192)
def _usual_role(path: str) -> Role:
    return role_of(path, _USUAL)
