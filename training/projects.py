"""Reads the past changes of the projects in `projects.tsv` from their clones, with relnote's own pairing."""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from bot.history.pairing import is_instructive, paired, with_own_note
from bot.local.history_files import read_changelogs
from bot.local.merged import merged_pulls
from bot.local.project import with_checkout_settings
from bot.model.past import PastChange
from bot.rules.catalog import load_config

Projects = dict[str, tuple[PastChange, ...]]
"""Each project's changes, newest first."""

_COMMITS = 1_500
_CHANGES = 800
_KEPT = TypeAdapter(tuple[PastChange, ...])


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("clones", type=Path, help="a folder of full clones, each named OWNER+NAME")
    parser.add_argument("--projects", type=Path, default=Path(__file__).with_name("projects.tsv"))
    parser.add_argument("--keep", type=Path, help="a folder for the paired changes, so that a later run is quick")
    return parser


def read_projects(listing: Path, clones: Path, keep: Path | None = None) -> Projects:
    projects = {}
    for row in csv.DictReader(listing.read_text().splitlines(), delimiter="\t"):
        name, kept = row["repository"], keep and keep / f"{row['commit']}.json"
        if kept and kept.exists():
            projects[name] = _KEPT.validate_json(kept.read_bytes())
            continue
        projects[name] = _read_project(row, clones / name.replace("/", "+"))
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(_KEPT.dump_json(projects[name]))
    return projects


def _read_project(row: dict[str, str], clone: Path) -> tuple[PastChange, ...]:
    name, paths = row["repository"], row["paths"].split()
    if not clone.is_dir():
        sys.exit(f"There is no clone of {name}. Run: git clone --bare https://github.com/{name} {clone}")
    print(f"Reading {name}", file=sys.stderr)
    with TemporaryDirectory() as folder:
        _check_out(clone, row["commit"], paths, folder)
        return _changes(Path(folder), _settings(row["notes"], paths))


def _settings(notes: str, paths: list[str]) -> dict[str, Any]:
    """Make a project's config. `notes` is `release`, `changelog` (an entry in each change) or the name of a tool."""
    if notes == "release":
        return {"history": {"paths": paths}}
    if notes == "changelog":
        return {"history": {"paths": paths}, "notes": {"origins": ["changelog"], "changelogs": paths}}
    return {"notes": {"origins": ["files"], "tool": notes, "folders": paths}}


def _check_out(clone: Path, commit: str, paths: list[str], folder: str) -> None:
    """Check out the top folder and the notes, which is all that pairing reads."""
    wanted = ["/*", "!/*/", "/docs/*[Cc]hange*", *(f"/{path}" for path in paths)]
    for command in (
        ["clone", "--quiet", "--shared", "--no-checkout", str(clone.resolve()), "."],
        ["sparse-checkout", "set", "--no-cone", *wanted],
        ["checkout", "--quiet", "--detach", commit],
    ):
        subprocess.run(["git", "-C", folder, *command], check=True)


def _changes(root: Path, settings: dict[str, Any]) -> tuple[PastChange, ...]:
    config = with_checkout_settings(load_config(json.dumps(settings)), root)
    notes = read_changelogs(root, config.history.paths, config=config).history.notes
    # Bots' changes are so easy to tell that they would flatter the figures.
    pulls = [pull for pull in merged_pulls(root, config, _COMMITS) if not pull.author.endswith("[bot]")]
    return paired([with_own_note(pull, config) for pull in pulls if is_instructive(pull, config)], notes, _CHANGES)
