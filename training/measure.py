"""Score each listed project with weights that were fitted to the others, and print a table.

Its newest changes are guessed, first with those weights alone ("cold"), then as its older changes correct them.
"""

import sys
from collections.abc import Iterable, Sequence
from statistics import mean

from bot.change.kinds import kind_of_section, stated_kind
from bot.change.title import read_title
from bot.habits.learner import Weights
from bot.habits.need import guess_need
from bot.habits.past import Past
from bot.habits.sections import section_for
from bot.history.pairing import MOST_CHANGES
from bot.model.past import PastChange
from bot.model.pull import ChangedFile, Pull
from bot.settings.config import Config
from bot.text.shapes import key_of
from training.fitting import Lessons
from training.projects import argument_parser, read_projects

FIGURES = ("spared", "asked", "NONE right", "section")
_MOST_GUESSED = 200
_FEWEST_CASES = 10
_NAMING_SECTIONS = 150
_CONFIG = Config()


def figures_of(changes: Sequence[PastChange], weights: Weights) -> list[float | None]:
    """Measure the `FIGURES` cold, and then adapted. One with too few cases is None."""
    count = min(_MOST_GUESSED, len(changes) // 3)
    newest, older = changes[:count], changes[count : count + MOST_CHANGES]
    names = {key_of(name): name for name in [name for name in map(_filed, older) if name][:_NAMING_SECTIONS]}
    sections = {name: kind_of_section(name) for name in names.values()}
    filed = [change for change in newest if len(names) > 1 and key_of(_filed(change)) in names]
    figures = []
    for past in (Past(), Past(lambda: older)):
        past.shipped = weights
        outcomes = [(bool(guess_need(_pull(change), _CONFIG, past).reason), bool(change.note)) for change in newest]
        chosen = [
            section_for(change, stated_kind(read_title(change.title), _pull(change), _CONFIG), sections, past)
            for change in filed
        ]
        figures += [
            _share(is_spared for is_spared, has_note in outcomes if not has_note),
            _share(not is_spared for is_spared, has_note in outcomes if has_note),
            _share(not has_note for is_spared, has_note in outcomes if is_spared),
            _share(name == names[key_of(_filed(change))] for name, change in zip(chosen, filed, strict=True)),
        ]
    return figures


def _filed(change: PastChange) -> str:
    return change.kind or change.section


def _pull(change: PastChange) -> Pull:
    return Pull(change.description, title=change.title, files=tuple(map(ChangedFile, change.paths)))


def _share(outcomes: Iterable[bool]) -> float | None:
    cases = list(outcomes)
    return mean(cases) if len(cases) >= _FEWEST_CASES else None


def _line(name: str, figures: Iterable[float | None]) -> str:
    return f"{name[-36:]:36}" + "".join(f"{'-' if figure is None else f'{figure:.2f}':>16}" for figure in figures)


def main(arguments: list[str]) -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--folds", type=int, help="fit only this many times, each without its share of the projects")
    options = parser.parse_args(arguments)
    projects = read_projects(options.projects, options.clones, options.keep)
    lessons, folds, table = Lessons(projects), options.folds or len(projects), []
    print(" " * 36 + "".join(f"{when + figure:>16}" for when in ("cold ", "") for figure in FIGURES))
    for fold in range(folds):
        unseen = list(projects)[fold::folds]
        weights = lessons.weights(without=unseen)
        for name in unseen:
            table.append(figures_of(projects[name], weights))
            print(_line(name, table[-1]), flush=True)
    columns = ([figure for figure in column if figure is not None] for column in zip(*table, strict=True))
    print(_line("mean", (mean(column) if column else None for column in columns)))


if __name__ == "__main__":
    main(sys.argv[1:])
