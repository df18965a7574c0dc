"""The component prefix that the project would give this note."""

import re
from collections import Counter

from bot.drafting.title import Title
from bot.notes.note import Note
from bot.patches.facts import Diff
from bot.patches.paths import Role
from bot.rules.context import Context

_NEIGHBOURS = 12
_MOST_PATHS = 200
_RECENT = 200
# Below this share of prefixed notes, a project names a component only where the author does.
_CUSTOMARY = 0.25
_SURE = 0.5


def component_for(title: Title, text: str, diff: Diff, context: Context) -> str | None:
    style, history = context.config.style, context.history
    known = {_key(name): name for name in style.prefixes or (history.vocabulary.prefixes if history.notes else ())}
    for name in reversed(title.components):
        if match := next((known[it] for it in map(_key, [name, *re.split(r"[/ ]", name)]) if it in known), None):
            return match
    if style.prefixes or _is_customary(context):
        if inferred := _inferred(known, text, diff, context):
            return inferred
    return None if style.prefixes else _authors_own(title, text)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_customary(context: Context) -> bool:
    recent = context.history.notes[:_RECENT]
    prefixed = sum(bool(re.match(r"(?:\[\w+\] )?[\w`./-]+(?: \S+){0,2}: ", note.text[:80])) for note in recent)
    return prefixed > _CUSTOMARY * len(recent)


def _inferred(known: dict[str, str], text: str, diff: Diff, context: Context) -> str | None:
    paths = [path for path, role in diff.roles.items() if role is Role.SHIPPED][:_MOST_PATHS]
    votes: Counter[str] = Counter()
    for path in paths:
        votes.update(dict.fromkeys(known.keys() & _names_in(path), 1 / len(paths)))
    areas = [_key(label.rpartition("/")[2]) for label in context.pull.labels if re.match("area|component", label)]
    votes.update(dict.fromkeys(known.keys() & areas, 1 / max(1, len(areas))))
    votes.update(dict.fromkeys(known.keys() & _names_in(text), 0.3))
    similar = context.history.similar(text, _NEIGHBOURS)
    total = sum(it.score**2 for it in similar) + 0.05
    for it in similar:
        if (prefix := Note(it.note.text[:200]).prefix) and _key(prefix.text) in known:
            votes[_key(prefix.text)] += it.score**2 / total
    key, weight = max(sorted(votes.items()), key=lambda vote: vote[1], default=("", 0))
    return known[key] if weight >= _SURE else None


def _names_in(text: str) -> set[str]:
    return {_key(word) for pattern in (r"[^\W_]+", r"[\w-]+") for word in re.findall(pattern, text[:400])}


def _authors_own(title: Title, text: str) -> str | None:
    """The author's prefix is kept where it adds something and reads as a name, not as a path or a list."""
    names = [it for it in title.components if re.fullmatch(r"[A-Za-z][\w.-]*(?: [\w.-]+){0,2}", it) and it != "deps"]
    return next((name for name in names if _key(name) not in _names_in(text)), None)
