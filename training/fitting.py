"""Fits the weights that hold across projects: whether a change has a note, and the kind of its section."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bot.change.kinds import Kind, kind_of_section
from bot.habits.features import features_of
from bot.habits.learner import Features, Weights
from bot.habits.need import NO_NOTE
from training.projects import Projects

FEWEST_PROJECTS = 5
# With these, a project's own leanings get weights of their own, and stay out of the shared ones.
_LEANINGS = ("any", "reach:", "type:", "share:")
_LEANING_STRENGTH = 1.5


class Row(NamedTuple):
    features: Features
    has_note: bool
    kind: Kind


def rows_of(projects: Projects) -> dict[str, list[Row]]:
    return {
        name: [
            Row(features_of(change), bool(change.note), kind_of_section(change.kind or change.section))
            for change in changes
        ]
        for name, changes in projects.items()
    }


def fit(rows: Mapping[str, list[Row]]) -> Weights:
    """Fit both questions. Only features that several projects have are kept, so that no project's words are."""
    uses = Counter(name for own in rows.values() for name in {name for row in own for name in row.features})
    shared = {name for name, count in uses.items() if count >= FEWEST_PROJECTS and not name.startswith("place:")}
    needs, kinds = [], []
    for project, own in rows.items():
        for row in own:
            features = {name: strength for name, strength in row.features.items() if name in shared}
            leanings = {
                f"@{project} {name}": strength * _LEANING_STRENGTH
                for name, strength in row.features.items()
                if name.startswith(_LEANINGS)
            }
            needs.append((features | leanings, "" if row.has_note else NO_NOTE))
            if row.kind is not Kind.OTHER:
                # A description's words do not help to tell the kind.
                told = {name: strength for name, strength in features.items() if not name.startswith("said:")}
                kinds.append((told | {f"@{project}": _LEANING_STRENGTH}, row.kind.name.lower()))
    weights: Weights = {}
    for name, answer, weight in [*_fitted(needs, 0.15, 0.08), *_fitted(kinds, 0.3, 0.17)]:
        if name in shared:
            weights.setdefault(name, {})[answer] = weight
    return dict(sorted(weights.items()))


def _fitted(
    examples: list[tuple[dict[str, float], str]], freedom: float, smallest: float
) -> Iterator[tuple[str, str, float]]:
    """Yield each feature, answer and weight that is not too small. Of two answers, only the second has weights."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([features for features, _ in examples])
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=500)
    model.fit(matrix, [answer for _, answer in examples])
    for answer, column in zip(model.classes_[-len(model.coef_) :], model.coef_, strict=True):
        for name, weight in zip(vectorizer.feature_names_, column.tolist(), strict=True):
            if abs(weight) >= smallest:
                yield name, str(answer), round(weight, 2)
