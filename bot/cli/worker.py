"""`relnote worker`."""

import click

from bot.cli.serve import PORTS, host_option


@click.command()
@host_option
@click.option("--port", type=PORTS, help="Answer /healthz and /metrics on this port. By default nothing listens.")
def command(host: str | None, port: int | None) -> None:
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
