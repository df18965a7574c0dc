"""`relnote edit`: the coming release in the browser, to correct and to write."""

from typing import Any

import click

from bot.cli.changelog import release_options, release_request
from bot.cli.terminal import say, showing_progress
from bot.service.desk import Editor
from bot.web.desk import desk_app
from bot.web.loopback import open_in_browser


@click.command()
@release_options
@click.option("--port", type=click.IntRange(0, 65_535), default=0, help="On 127.0.0.1. Default: any that is free.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
def command(port: int, no_open: bool, **options: Any) -> None:
    """Correct the coming release in the browser. Nothing is written or published until you press its button.

    Each step is saved to the last of --maps, or else to .github/relnote-maps.yaml, which `relnote changelog` reads too.
    """
    with showing_progress("Reading the changes"):
        editor = Editor(release_request(**options), say)
    app = desk_app(editor)
    server = app.listen(port)
    address = f"http://127.0.0.1:{server.port}/{app.secret}/"
    click.echo(address)
    say(f"Open that address to edit the release. Steps are saved to {editor.maps_name}. Ctrl+C stops this.")
    if not no_open:
        open_in_browser(address)
    server.serve_forever()
