"""What a backport takes from the pull requests that it copies."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

from bot.change.backports import BACKPORT_DEPTH, parent_numbers
from bot.model.pull import Pull
from bot.model.verdict import Parent, Status
from bot.rules.context import Context


def may_inherit(context: Context) -> bool:
    """Tell whether a backport takes its parents' notes: it says nothing about a note itself, and is not exempt."""
    return context.is_blank and not context.exemption


def with_parents(context: Context, known: Callable[[int], Parent | None]) -> Context:
    """Attach the parents of a pull request that may inherit. One that is not known counts as having no note."""
    if not may_inherit(context):
        return context
    parents = (known(number) or Parent(number, Status.MISSING) for number in parent_numbers(context.pull))
    return replace(context, parents=tuple(parents))


def with_written_parents(context: Context, pulls: Mapping[int, Pull | None]) -> Context:
    """Attach the parents with their notes as written. A parent can be a backport itself."""

    def resolved(each: Context, depth: int) -> Context:
        return with_parents(each, lambda number: parent(number, depth - 1)) if depth else each

    @cache
    def parent(number: int, depth: int) -> Parent | None:
        pull = pulls.get(number)
        if pull is None:
            return None
        theirs = resolved(Context(pull, context.config), depth)
        note = theirs.notes.note or "\n\n".join(older.note or "" for older in theirs.inherited)
        ancestors = {ancestor for older in theirs.parents for ancestor in (older.number, *older.ancestors)}
        return Parent(number, theirs.status, note if theirs.status.has_note else None, pull.author, tuple(ancestors))

    return resolved(context, BACKPORT_DEPTH)
