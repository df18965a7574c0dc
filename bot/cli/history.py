"""`relnote history`: a project's earlier notes."""

import json
from pathlib import Path

import click

from bot.cli.options import PATH, checkout_history, config_options, format_option, history_option
from bot.cli.sources import named_repo
from bot.cli.terminal import printable, say
from bot.history.export import export_line
from bot.history.index import source_of
from bot.local.history_files import read_changelogs, read_named
from bot.local.project import chosen_config, local_config, project_root
from bot.model.errors import UserError
from bot.rules.catalog import load_config


@click.group()
def command() -> None:
    """Export, search and import a project's earlier notes."""


@command.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
def export(paths: tuple[Path, ...]) -> None:
    """Print one JSON line for each note. PATH is a changelog, a fragment, a krel JSON file, or a folder of them.

    Without PATH, the changelogs and fragments of this checkout are found and read, newest note first.
    """
    if paths:
        found = read_named(paths)
    else:
        root = project_root()
        config = local_config(None, None, root)
        found = read_changelogs(root, config.history.paths, config=config)
    for remark in found.left_out + found.unread:
        say(f"Not read: {remark}")
    notes = found.notes if paths else found.history.notes
    if not (paths or notes):
        raise UserError("No changelog in this folder can be read. Name one.")
    click.echo("".join(f"{export_line(note)}\n" for note in notes), nl=False)


@command.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@history_option
@click.option("--limit", type=click.IntRange(1, 1_000), default=10, show_default=True, help="The most notes to list.")
@format_option("text", "json")
def search(words: tuple[str, ...], history_paths: tuple[Path, ...], limit: int, output: str) -> None:
    """List the earlier notes closest to TEXT. Without --history, this checkout's changelogs are searched."""
    history = read_named(history_paths).history if history_paths else checkout_history(project_root(), load_config())
    if not (history_paths or history.notes):
        raise UserError("No changelog in this folder can be read. Name one with --history.")
    found = history.similar(" ".join(words), limit)
    if not found:
        say("No earlier note has any of those words.")
    for each in found:
        note = each.note
        if output == "json":
            click.echo(json.dumps({"pr": note.pr, "release": note.release, "text": note.text, "score": each.score}))
        else:
            # The bar keeps a note's line from reading as a command in a CI log.
            lines = [f"{each.score:.2f}  {source_of(note)}", *(f"    | {line}" for line in note.text.split("\n"))]
            click.echo(printable("\n".join(lines)))


@command.command("import")
@click.argument("name", metavar="OWNER/REPO")
@config_options
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="release-notes.jsonl",
    show_default=True,
    help="The file to write, for --history or for the repository.",
)
@click.option("--database", is_flag=True, help="Also store the notes for the App, in the database at DATABASE_URL.")
def import_(name: str, preset: str | None, config_path: Path | None, output: Path, database: bool) -> None:
    """Collect the notes of merged pull requests and GitHub Releases. Run it again to resume, or to catch up."""
    from bot.github.bulk import open_bulk
    from bot.service.history_import import import_history

    repo = named_repo(name)
    if not output.name:
        raise UserError("--output must name a file.")
    config = chosen_config(preset, config_path)
    with open_bulk(repo, say) as bulk:
        imported = import_history(bulk, config, output)
    say(f"Wrote {imported.count:,} notes to {output}.")
    if database:
        from bot.store.database import database_url, open_database
        from bot.store.notes import NoteStore

        NoteStore(open_database(database_url())).backfill(imported.repo_id, imported.sources)
        say("Stored them for the App.")
