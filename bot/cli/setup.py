"""`relnote setup` registers the App, and `relnote doctor` checks the result."""

import shlex
import sys
import time
from contextlib import suppress
from typing import Any

import click
import yaml

from bot.cli.serve import PORTS
from bot.cli.terminal import printable, say
from bot.model.errors import UserError

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}
_RELOAD_SECONDS = 15


@click.command("setup")
@click.option("--webhook-url", metavar="URL", help="The public address at which `relnote serve` will run.")
@click.option("--org", "organization", metavar="LOGIN", help="The organisation that owns the App. By default, you.")
@click.option(
    "--github-url", "github", metavar="URL", help="An Enterprise Server's address. By default, GITHUB_API_URL's."
)
@click.option("--name", help="The App's name. You can still change it on GitHub's page.")
@click.option("--public", is_flag=True, help="Let other accounts install it.")
@click.option("--port", type=PORTS, default=0, help="The loopback port of the page. By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--export",
    type=click.Choice(["env", "app-engine"], case_sensitive=False),
    help="Register nothing: print the saved credentials, secrets and all, for another host.",
)
def setup(webhook_url: str | None, port: int, no_browser: bool, export: str | None, **about: Any) -> None:
    """Register the GitHub App, and save its credentials."""
    if export:
        click.echo(_exported(export), nl=False)
        return
    from bot.service.registration import Application, check_room_for_credentials
    from bot.web.setup import registration

    check_room_for_credentials()
    if not webhook_url and not sys.stdin.isatty():
        raise UserError("Give the server's public address with --webhook-url.")
    address = webhook_url or click.prompt("The public address at which the server will run", err=True)
    application = Application.checked(address, **about)
    with registration(application, port, say, opens=not no_browser) as registered, suppress(KeyboardInterrupt):
        lines = [
            f"Registered {registered.name}. Its credentials are in {registered.credentials_path}.",
            registered.warning,
            f"1. Run `relnote serve` where {application.webhook_url} reaches it.",
            f"2. Install it on your repositories: {registered.install_url}",
            "3. Run `relnote doctor` where the server runs, to check the result.",
        ]
        click.echo(printable("\n".join(filter(None, lines))))
        _keep_page_up()


def _keep_page_up() -> None:
    """Wait, so that the last page can be reloaded. A script has nobody to say when that is over."""
    if sys.stdin.isatty():
        say("The page stays up until you press Enter.")
        sys.stdin.readline()
    else:
        say(f"The page stays up for {_RELOAD_SECONDS} seconds.")
        time.sleep(_RELOAD_SECONDS)


def _exported(form: str) -> str:
    """Format the App's credentials, secrets included, as shell variables or as App Engine YAML."""
    from bot.local.environment import load_credentials

    saved = load_credentials()
    variables = {
        "GITHUB_APP_ID": saved.app_id,
        "GITHUB_PRIVATE_KEY": "\\n".join(saved.private_key.splitlines()),
        "GITHUB_WEBHOOK_SECRET": saved.webhook_secret,
        "GITHUB_API_URL": saved.api_url,
    }
    if form == "app-engine":
        return yaml.safe_dump({"env_variables": variables}, sort_keys=False, width=sys.maxsize)
    return "".join(f"{name}={shlex.quote(value)}\n" for name, value in variables.items())


@click.command("doctor")
def doctor() -> None:
    """Check the App's set-up, and say how to mend it.

    Run it where the server runs, with the same variables. The exit code is 1 when there is a problem.
    """
    from bot.service.doctor import examine

    failed = False
    for found in examine():
        level = click.style(f"{found.level:<8}", fg=_COLOURS[found.level], bold=True)
        click.echo(f"{level} {found.subject}: {printable(' '.join(found.message.split()))}")
        if found.mend:
            click.echo(f"{'':<8} {printable(' '.join(found.mend.split()))}")
        failed |= found.level == "problem"
    sys.exit(1 if failed else 0)
