"""`python -m tests.standin`: a GitHub to try relnote against by hand."""

import contextlib
import shlex
import signal
import tempfile
import threading
from pathlib import Path

import click

from tests.standin import GitHub


@click.command()
@click.option("--port", default=0, help="Default: any free one.")
@click.option("--webhook-port", default=8000, show_default=True, help="Where `relnote serve` listens.")
@click.option("--preset", default="kubernetes", show_default=True, help="The repository's preset.")
def main(port, webhook_port, preset):
    """Serve the repository acme/widgets, with the tag v1.0.0 and the App installed, until Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with GitHub(port=port) as github, tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        github.create_repo(files={".github/relnote.yml": f"preset: {preset}\n"}).tag("v1.0.0")
        github.webhooks.url = f"http://127.0.0.1:{webhook_port}/webhook"
        variables = github.environment() | github.cli_environment() | {"DATABASE_URL": f"sqlite:///{folder}/relnote.db"}
        settings = Path(folder, "environment")
        settings.write_text("".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()))
        click.echo(f"In another terminal:  . {shlex.quote(str(settings))} && relnote serve --port {webhook_port}")
        click.echo(f"Then open a pull request at {github.web_url}/")
        threading.Event().wait()


main()
