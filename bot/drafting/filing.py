"""The type, section and packages that the project would file a note under, going by its past changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.change.kinds import Kind, kind_by_verb, kind_named
from bot.change.title import read_title
from bot.drafting.evidence import Evidence
from bot.history.retelling import opened
from bot.model.past import PastChange
from bot.notes.paths import fragment_types
from bot.rules.context import Context
from bot.text.shapes import key_of

_MAJORITY = 0.5


@dataclass(frozen=True, slots=True)
class Filing:
    """Each part is empty where past changes do not tell."""

    kind: str | None = None
    """The type of a note file, or the section of an entry."""
    components: tuple[str, ...] = ()


def filing_for(context: Context) -> Filing:
    settings = context.config.notes
    kinds = settings.sections if settings.origins[0] == "changelog" else fragment_types(settings)
    kinds = kinds or tuple(change.kind for change in context.past.noted if change.kind)
    usual = context.past.votes(context.pull, lambda change: change.components or None)
    components = next((names for names, share in usual if share > _MAJORITY), ())
    known = tuple(name for name in components if name in settings.components or not settings.components)
    return Filing(filed_kind(Evidence(context), kinds), known)


def filed_kind(evidence: Evidence, names: Iterable[str]) -> str | None:
    """Which of the names the closest past changes were filed under. Only those of the same kind have a say."""
    spelt = {key_of(name): name for name in names if name}
    own = kind_by_verb(evidence.title.text) if evidence.kind is Kind.OTHER else evidence.kind

    def filed_under(change: PastChange) -> str | None:
        is_alike = _kind_in_title(change.title) is own
        return spelt.get(key_of(opened(change.note or "").tag or change.kind or "")) if is_alike else None

    votes = evidence.context.past.votes(evidence.context.pull, filed_under) if evidence.retelling else []
    return votes[0][0] if votes else None


@lru_cache(maxsize=1024)
def _kind_in_title(text: str) -> Kind:
    title = read_title(text)
    kind = Kind.BREAKING if title.breaking else kind_named(title.types)
    return kind_by_verb(title.text) if kind is Kind.OTHER else kind
