"""Chooses the type, section and packages that the project would file a note under."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.change.kinds import Kind, kind_of_section
from bot.drafting.evidence import Evidence
from bot.habits.sections import section_for
from bot.history.pairing import as_change
from bot.model.past import PastChange
from bot.notes.meaning import is_none, requires_action
from bot.origins.creating import NewNote, asks_for_file, new_note
from bot.rules.context import Context
from bot.text.english.titles import is_vague
from bot.tools.catalog import tool_of

_MAJORITY = 0.5


def placed(text: str, context: Context, note_type: str | None = None) -> NewNote | None:
    """Make the file or entry that the note would be. None where notes go elsewhere, and for `NONE`."""
    config, evidence = context.config, Evidence(context)
    if not asks_for_file(config) or is_none(text):
        return None
    is_entry = config.notes.origins[0] == "changelog"
    kinds = {name: kind_of_section(name) for name in config.notes.sections} if is_entry else tool_of(config).kinds
    if note_type not in kinds:
        note_type = _filed(text, kinds, evidence)
    return new_note(text, context.pull, config, note_type, _components(evidence))


def type_of(text: str, types: Iterable[str], evidence: Evidence) -> str | None:
    """Choose a note's type or tag among a dialect's."""
    unwanted = evidence.context.config.dialect.none_type
    return _filed(text, {name: kind_of_section(name) for name in types if name != unwanted}, evidence)


def fence_type(text: str, evidence: Evidence, known: str | None = None) -> str | None:
    """Choose the type on a note's fence, where fences have one."""
    dialect = evidence.context.config.dialect
    return known or type_of(text, dialect.types, evidence) if dialect.typed_fence else None


def _filed(text: str, kinds: Mapping[str, Kind], evidence: Evidence) -> str | None:
    context = evidence.context
    change = as_change(context.pull, context.config)
    is_breaking = requires_action(text) or any(fact.breaks for fact in evidence.diff.visible_facts)
    # A title that says nothing leaves only the note to go by.
    change = replace(change, title=text) if is_vague(evidence.title.text) else change
    return section_for(change, Kind.BREAKING if is_breaking else evidence.kind, kinds, context.past)


def _components(evidence: Evidence) -> tuple[str, ...]:
    """Give the component that the title names, or else those that the learner finds likelier than not."""
    context, own = evidence.context, evidence.title.prefix
    known = context.config.notes.components or {name: "" for each in context.past.noted for name in each.components}
    named = [name for name in known if name == own] or [name for name in known if name.endswith(f"/{own}")]
    if len(named) == 1:
        return (named[0],)
    chances = context.past.learn(_components_of)(as_change(context.pull, context.config))
    likely = (names.split("\n") for names, chance in chances.items() if chance > _MAJORITY)
    return tuple(name for names in likely for name in names if name in known)


def _components_of(change: PastChange) -> str | None:
    return "\n".join(change.components) or None
