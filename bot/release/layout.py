"""Cuts a release's text into its entries and what stands between them, and puts the entries in an editor's order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from bot.model.values import value_class
from bot.release.entry import Entry
from bot.text.markdown import BULLET


@value_class
class Piece:
    """Whole lines of a release. The pieces, joined by line ends, are its text."""

    text: str
    entry: Entry | None = None

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))


def laid_out(body: str, items: Iterable[tuple[Entry, str]]) -> list[Piece]:
    """Find each entry's item in the body. Entries with a rank share out their places in a list by that rank."""
    pieces = list(_cut(body, items))
    for places in lists_in(pieces):
        ranks = {at: entry.rank for at in places if (entry := pieces[at].entry) and entry.rank}
        for at, piece in zip(ranks, [pieces[at] for at in sorted(ranks, key=ranks.__getitem__)], strict=True):
            pieces[at] = piece
    return pieces


def lists_in(pieces: Sequence[Piece]) -> Iterator[list[int]]:
    """Yield the places of entries that can change places: they are equally deep, with nothing between or under them."""
    filled = [at for at, piece in enumerate(pieces) if piece.text.strip()]
    depths = {at: pieces[at].indent for at in filled if pieces[at].entry}
    for at, following in pairwise(filled):
        if pieces[following].indent > pieces[at].indent:
            depths.pop(at, None)
    return (list(places) for depth, places in groupby(filled, depths.get) if depth is not None)


def _cut(body: str, items: Iterable[tuple[Entry, str]]) -> Iterator[Piece]:
    """Split a release's text into pieces: one for each entry found in it, and the text between them."""
    waiting: dict[str, list[tuple[Entry, list[str]]]] = defaultdict(list)
    for entry, item in sorted(items, key=lambda pair: -len(pair[1])):
        wanted = _bare(item)
        waiting[wanted[0]].append((entry, wanted))
    lines, bare = body.split("\n"), _bare(body)
    done = 0
    for at, line in enumerate(bare):
        found = next((each for each in waiting[line] if each[1] == bare[at : at + len(each[1])]), None)
        if found and at >= done:
            waiting[line].remove(found)
            if done < at:
                yield Piece("\n".join(lines[done:at]))
            done = at + len(found[1])
            yield Piece("\n".join(lines[at:done]), found[0])
    if lines[done:]:
        yield Piece("\n".join(lines[done:]))


def _bare(text: str) -> list[str]:
    """Give the lines without bullets and indentation, which an item takes from the list that it joins."""
    return [line[bullet.end() if (bullet := BULLET.match(line)) else 0 :].strip() for line in text.split("\n")]
