"""`python -m tests.demo`: the real server reviews a pull request on the GitHub stand-in."""

import shlex
import signal
import sys
import tempfile
import textwrap
import threading
from contextlib import suppress
from pathlib import Path

import click

from tests.harness import ROOT, Deployment
from tests.standin import GitHub

CHANGELOG = "# Changelog\n\n## v1.0.0\n\n- Added resumable uploads.\n- Fixed a crash on exit.\n"


def open_example(app, preset="kubernetes"):
    """The repository acme/widgets, with the tag v1.0.0, and its pull request #1 once it is reviewed."""
    repo = app.create_repo("acme/widgets", config=f"preset: {preset}\n", files={"CHANGELOG.md": CHANGELOG})
    repo.tag("v1.0.0")
    body = (ROOT / "config/example-pr.md").read_text()
    pull = repo.open_pull(body, title="Limit how often an upload is retried", files=["upload/retry.go"])
    app.settle()
    return pull


def show(pull):
    click.secho(f"\nCheck: {pull.check.conclusion}. {pull.check.title}.", bold=True)
    click.echo(f"Labels: {', '.join(pull.labels) or 'none'}")
    click.echo("Comment:" if pull.bot_comments else "Comment: none")
    for comment in pull.bot_comments:
        click.echo(textwrap.indent(comment.body, "  | ", lambda _: True))


def photograph(pull, path):
    from tests.browser import open_page

    with open_page(viewport={"width": 760, "height": 900}, device_scale_factor=2) as page:
        page.goto(pull.url)
        page.locator(".post").screenshot(path=path)


def stay(app, pull):
    settings = app.folder / "environment"
    variables = app.github.environment() | app.github.cli_environment()
    variables["DATABASE_URL"] = f"sqlite:///{app.folder}/relnote.db"
    settings.write_text("".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()))
    click.echo(f"\nOpen {pull.url} and comment /release-note fix, or edit the description.")
    click.echo(f"To point the command line at it:  . {shlex.quote(str(settings))}\nCtrl-C stops it.")
    threading.Event().wait()


@click.command()
@click.option("--preset", default="kubernetes", show_default=True, help="The repository's preset.")
@click.option("--picture", type=click.Path(), help="Save the comment as a PNG file, and stop. Needs Chromium.")
def main(preset, picture):
    """At a terminal it keeps running, with pages on which to try more. Otherwise it applies the fix, and stops."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        GitHub() as github,
        tempfile.TemporaryDirectory() as folder,
        Deployment(github, Path(folder)) as app,
    ):
        app.serve()
        pull = open_example(app, preset)
        click.echo(f"Opened acme/widgets#1, {pull.title!r}.")
        show(pull)
        if picture:
            photograph(pull, picture)
        elif sys.stdin.isatty():
            stay(app, pull)
        else:
            click.echo("\nThe author comments /release-note fix.")
            pull.comment("/release-note fix")
            app.settle()
            show(pull)


if __name__ == "__main__":
    main()
