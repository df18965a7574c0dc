"""The type, section and packages that the project would file a note under, going by its past changes."""

from collections.abc import Iterable
from functools import lru_cache

from bot.change.kinds import Kind, kind_by_verb, kind_named
from bot.change.title import read_title
from bot.drafting.evidence import Evidence
from bot.model.past import PastChange
from bot.origins.creating import NewNote, new_note
from bot.rules.context import Context
from bot.text.prefix import find_tag
from bot.text.shapes import key_of
from bot.tools.catalog import tool_of

_MAJORITY = 0.5


def placed(text: str, context: Context, note_type: str | None = None) -> NewNote | None:
    """The file or entry that the note would be. None where notes go elsewhere, and for `NONE`."""
    settings, evidence = context.config.notes, Evidence(context)
    kinds = settings.sections if settings.origins[0] == "changelog" else tool_of(context.config).types
    kind = note_type if note_type in kinds else filed_kind(evidence, kinds)
    return new_note(text, context.pull, context.config, kind, _components(evidence))


def _components(evidence: Evidence) -> tuple[str, ...]:
    """The component that the title names, or else those that most of the closest changes named."""
    context, own = evidence.context, evidence.title.prefix
    known = context.config.notes.components or {name: "" for it in context.past.noted for name in it.components}
    named = [name for name in known if name == own] or [name for name in known if name.endswith(f"/{own}")]
    if len(named) == 1:
        return (named[0],)
    votes = (
        context.past.votes(context.pull, lambda change: change.components or None)
        if evidence.context.past.is_telling
        else []
    )
    return next((names for names, share in votes if share > _MAJORITY and set(names) <= set(known)), ())


def filed_kind(evidence: Evidence, names: Iterable[str]) -> str | None:
    """Which of the names most of the closest past changes were filed under. Only those of the same kind have a say."""
    spelt = {key_of(name): name for name in names if name}
    own = kind_by_verb(evidence.title.text) if evidence.kind is Kind.OTHER else evidence.kind

    def filed_under(change: PastChange) -> str | None:
        is_alike = _kind_in_title(change.title) is own
        tag = find_tag(change.note or "")
        return spelt.get(key_of(tag.text if tag else change.kind or "")) if is_alike else None

    votes = evidence.context.past.votes(evidence.context.pull, filed_under) if evidence.context.past.is_telling else []
    return next((name for name, share in votes if share > _MAJORITY), None)


@lru_cache(maxsize=1024)
def _kind_in_title(text: str) -> Kind:
    title = read_title(text)
    kind = Kind.BREAKING if title.breaking else kind_named(title.types)
    return kind_by_verb(title.text) if kind is Kind.OTHER else kind
