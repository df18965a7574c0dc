"""Chooses among a project's own sections or types of note."""

from collections.abc import Mapping
from functools import partial

from bot.change.kinds import DOCS_WORDS, Kind, kind_by_verb
from bot.change.title import read_title
from bot.habits.features import features_of
from bot.habits.past import Past
from bot.model.past import PastChange
from bot.text.prefix import find_tag
from bot.text.shapes import key_of

# Where a stated kind goes in a project that has no section for it.
_NEXT_BEST = {
    Kind.BREAKING: (Kind.REMOVAL, Kind.CHANGE),
    Kind.SECURITY: (Kind.FIX,),
    Kind.DEPRECATION: (Kind.CHANGE, Kind.REMOVAL, Kind.FEATURE),
    Kind.REMOVAL: (Kind.CHANGE,),
    Kind.FIX: (Kind.CHANGE, Kind.UPKEEP),
    Kind.FEATURE: (Kind.IMPROVEMENT, Kind.CHANGE, Kind.UPKEEP),
    Kind.IMPROVEMENT: (Kind.FEATURE,),
}
_ALARMING = (Kind.BREAKING, Kind.SECURITY)
_MAJORITY = 0.5


def section_for(change: PastChange, stated: Kind, sections: Mapping[str, Kind], past: Past) -> str | None:
    """Pick one of the sections. Each comes with the kind that its name tells, or `OTHER` for an area such as "Server".

    A stated kind is never filed as another, and an alarming one is never guessed.
    """
    by_verb = _told_by_verb(change)
    # A record of nothing but fixes says nothing of where a feature goes.
    has_precedent = any(_told_by_verb(earlier) is by_verb for earlier in past.noted)
    if stated is Kind.OTHER and (by_verb in (Kind.DEPRECATION, Kind.DOCS) or not has_precedent):
        # "Changed" is the one heading that is never untrue.
        stated = Kind.CHANGE if by_verb is Kind.OTHER else by_verb
    kind = next((kind for kind in (stated, *_NEXT_BEST.get(stated, ())) if kind in sections.values()), None)
    if kind in (None, Kind.OTHER):
        # Documentation often lives in the code, so the learner cannot tell the two apart by their paths.
        is_code = "reach:code" in features_of(change) and not DOCS_WORDS.search(change.title)
        unfit = (*_ALARMING, Kind.DOCS) if is_code else _ALARMING
        fitting, areas = [name for name in sections if sections[name] not in unfit], []
    else:
        fitting = [name for name in sections if sections[name] is kind]
        may_move = stated not in (*_ALARMING, Kind.DEPRECATION)
        areas = [name for name in sections if sections[name] is Kind.OTHER and may_move]
    if len(fitting + areas) < 2:
        return next(iter(fitting or sections), None)
    like = {name: kind.name.lower() for name, kind in sections.items()}
    chances = past.learn(partial(_filed_under, {key_of(name): name for name in sections}), like)(change)
    areas = [name for name in areas if chances[name] > _MAJORITY]
    # Where nothing tells two apart, "Features" is a safer guess than "Preview features".
    return max(areas or fitting, key=lambda name: (chances[name], -len(name.split())))


def _told_by_verb(change: PastChange) -> Kind:
    return kind_by_verb(read_title(change.title).text)


def _filed_under(by_key: Mapping[str, str], change: PastChange) -> str | None:
    tag = find_tag(change.note or "")
    names = (key_of(name) for name in (change.section, change.kind, tag.text if tag else "") if name)
    return next((by_key[key] for key in names if key in by_key), None)
