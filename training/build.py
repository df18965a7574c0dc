"""Rebuild the shipped weights from clones of the listed projects."""

import json
import sys
from pathlib import Path

from bot.habits.learner import Weights
from bot.habits.past import SHIPPED_WEIGHTS
from training.fitting import Lessons
from training.projects import argument_parser, read_projects

MOST_BYTES = 300_000


def save(weights: Weights, path: Path) -> None:
    """Write JSON with a line for each feature, so that a rebuild can be read as a diff."""
    text = json.dumps(weights, separators=(",", ":")).replace("},", "},\n") + "\n"
    if len(text) > MOST_BYTES:
        sys.exit(f"The weights take {len(text):,} bytes, and may take {MOST_BYTES:,}. Nothing was written.")
    path.write_text(text)


def main(arguments: list[str]) -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--output", type=Path, default=SHIPPED_WEIGHTS)
    options = parser.parse_args(arguments)
    save(Lessons(read_projects(options.projects, options.clones, options.keep)).weights(), options.output)


if __name__ == "__main__":
    main(sys.argv[1:])
