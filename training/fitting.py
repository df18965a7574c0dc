"""Fits the weights that hold across projects: whether a change has a note, and the kind of its section."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.feature_extraction import DictVectorizer

from bot.change.kinds import Kind, kind_of_section
from bot.habits.features import features_of
from bot.habits.learner import Features, Weights
from bot.habits.need import NO_NOTE
from training.projects import Projects

FEWEST_PROJECTS = 5
# With these, a project's own leanings get weights of their own, and stay out of the shared ones.
_LEANINGS = ("any", "reach:", "type:", "share:", "only:")
_OWN = "@"
_LEANING_STRENGTH = 1.5
_FEWEST_IN_A_SECTION = 3
_RULED_OUT = -30.0


class _Example(NamedTuple):
    project: str
    features: Features
    answer: str
    choices: Collection[str]
    """A project with no section for removals says nothing against that kind."""


class Lessons:
    """Every project's changes as examples, made once so that they can be fitted many times."""

    def __init__(self, projects: Projects) -> None:
        self._features: dict[str, set[str]] = {}
        needs, kinds = [], []
        for project, changes in projects.items():
            described = [features_of(change) for change in changes]
            self._features[project] = {name for each in described for name in each if not name.startswith("place:")}
            filed = [kind_of_section(change.kind or change.section) for change in changes]
            counts = Counter(kind.name.lower() for kind in filed if kind is not Kind.OTHER)
            sections = {name for name, count in counts.items() if count >= _FEWEST_IN_A_SECTION}
            for change, features, kind in zip(changes, described, filed, strict=True):
                leanings = {
                    f"{_OWN}{project} {name}": strength * _LEANING_STRENGTH
                    for name, strength in features.items()
                    if name.startswith(_LEANINGS)
                }
                needs.append(_Example(project, {**features, **leanings}, "" if change.note else NO_NOTE, ("", NO_NOTE)))
                if kind.name.lower() in sections:
                    # A description's words do not help to tell the kind.
                    told = {name: strength for name, strength in features.items() if not name.startswith("said:")}
                    kinds.append(
                        _Example(project, told | {_OWN + project: _LEANING_STRENGTH}, kind.name.lower(), sections)
                    )
        self._questions = [_Question(*asked) for asked in ((needs, 13, 0.085), (kinds, 3, 0.175)) if asked[0]]

    def weights(self, without: Collection[str] = ()) -> Weights:
        """Fit both questions. Only features that several projects have are kept, so that no project's words are."""
        uses = Counter(name for project, own in self._features.items() if project not in without for name in own)
        shared = {name for name, count in uses.items() if count >= FEWEST_PROJECTS}
        weights: Weights = {}
        for question in self._questions:
            for name, answer, weight in question.fitted(shared, without):
                weights.setdefault(name, {})[answer] = weight
        return dict(sorted(weights.items()))


class _Question:
    """A logistic regression. The answer "", where there is one, has no weights: the others are measured against it."""

    def __init__(self, examples: list[_Example], penalty: float, smallest: float) -> None:
        self._penalty, self._smallest = penalty, smallest
        self._answers = sorted({answer for example in examples for answer in example.choices})
        vectorizer = DictVectorizer()
        self._matrix = vectorizer.fit_transform([example.features for example in examples])
        self._names: list[str] = vectorizer.feature_names_
        self._projects = [example.project for example in examples]
        self._is_right = np.array([[answer == each.answer for answer in self._answers] for each in examples])
        self._is_choice = np.array([[answer in each.choices for answer in self._answers] for each in examples])

    def fitted(self, shared: set[str], without: Collection[str]) -> Iterator[tuple[str, str, float]]:
        """Yield each shared feature, answer and weight that is not too small."""
        rows = [at for at, project in enumerate(self._projects) if project not in without]
        columns = [at for at, name in enumerate(self._names) if name in shared or name.startswith(_OWN)]
        matrix, is_right = self._matrix[rows][:, columns], self._is_right[rows]
        offsets, width = np.where(self._is_choice[rows], 0, _RULED_OUT), len(self._answers)
        # Common and rare features differ so much in curvature that, unscaled, the search takes many times the steps.
        scale = (self._penalty + matrix.power(2).T @ np.full((len(rows), 1), 0.1)) ** -0.5

        def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights = flat.reshape(-1, width) * scale
            logs = log_softmax(matrix @ weights + offsets, axis=1)
            slope = matrix.T @ (np.exp(logs) - is_right) + self._penalty * weights
            return self._penalty * (weights**2).sum() / 2 - logs[is_right].sum(), (slope * scale).ravel()

        found = minimize(loss_and_slope, np.zeros(len(columns) * width), jac=True, method="L-BFGS-B", tol=1e-5).x
        found = found.reshape(-1, width) * scale
        if self._answers[0] == "":
            found -= found[:, [0]]
        for row, column in np.argwhere(abs(found) >= self._smallest):
            if (name := self._names[columns[row]]) in shared:
                yield name, self._answers[column], round(float(found[row, column]), 2)
