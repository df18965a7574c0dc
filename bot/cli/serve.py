"""`relnote serve`."""

import click

host_option = click.option("--host", help="The address to listen on: 127.0.0.1, or all of them when PORT is set.")
PORTS = click.IntRange(0, 65_535)


@click.command()
@host_option
@click.option("--port", type=PORTS, envvar="PORT", default=8000, show_default=True, show_envvar=True)
def command(host: str | None, port: int) -> None:
    """Run the GitHub App: take webhooks and review pull requests.

    The App's credentials come from `relnote setup`, or from GITHUB_APP_ID, GITHUB_PRIVATE_KEY (or
    GITHUB_PRIVATE_KEY_FILE) and GITHUB_WEBHOOK_SECRET. Jobs are kept at DATABASE_URL, by default in ./relnote.db.
    """
    from bot.jobs.worker import read_settings
    from bot.web.server import run_server

    run_server(read_settings(need_secret=True), host, port, webhooks=True)
