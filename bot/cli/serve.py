"""`relnote serve`, `worker` and `rescan`: run the App, with or without its webhook, and give it work."""

import click

host_option = click.option("--host", help="The address to listen on: 127.0.0.1, or all of them when PORT is set.")
PORTS = click.IntRange(0, 65_535)


@click.command("serve")
@host_option
@click.option("--port", type=PORTS, envvar="PORT", default=8000, show_default=True, show_envvar=True)
def serve(host: str | None, port: int) -> None:
    """Run the GitHub App: take webhooks and review pull requests.

    The App's credentials come from `relnote setup`, or from GITHUB_APP_ID, GITHUB_PRIVATE_KEY (or
    GITHUB_PRIVATE_KEY_FILE) and GITHUB_WEBHOOK_SECRET. Jobs are kept at DATABASE_URL, by default in ./relnote.db.
    """
    from bot.jobs.worker import read_settings
    from bot.web.server import run_server

    run_server(read_settings(need_secret=True), host, port, webhooks=True)


@click.command("worker")
@host_option
@click.option("--port", type=PORTS, help="Answer /healthz and /metrics on this port. By default nothing listens.")
def worker(host: str | None, port: int | None) -> None:
    """Run the App's jobs without taking webhooks.

    Start any number beside `relnote serve`, with the same credentials and DATABASE_URL.
    """
    from bot.jobs.worker import read_settings
    from bot.web.server import run_server, run_worker

    settings = read_settings(need_secret=False)
    if port is None:
        run_worker(settings)
    else:
        run_server(settings, host, port, webhooks=False)


@click.command("rescan")
@click.argument("names", metavar="OWNER/REPO...", nargs=-1, required=True)
def rescan(names: tuple[str, ...]) -> None:
    """Give a repository's open pull requests their checks and labels, with no new comment.

    Run it where the server runs, with the same credentials and DATABASE_URL. It queues the work and returns. The
    server does it within the write budget, behind all that people ask for.
    """
    from bot.cli.sources import named_repo
    from bot.jobs.rescanning import queue_rescans

    for repo in queue_rescans([named_repo(name) for name in names]):
        click.echo(f"Queued the open pull requests of {repo}.")
