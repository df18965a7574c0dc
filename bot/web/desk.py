"""The editor's desk, served on loopback."""

import threading
from functools import lru_cache

from flask import abort, render_template, request
from markdown_it import MarkdownIt

from bot.model.errors import UserError
from bot.release.audit_page import compared
from bot.service.desk import Answer, Editor
from bot.web.loopback import LoopbackApp

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The address holds the secret.
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def desk_app(editor: Editor) -> LoopbackApp:
    """Make the app. It answers only under its secret, and to no other site's pages."""
    app = LoopbackApp(
        "bot.release", _HEADERS, template_folder="page", static_folder="page", static_url_path="/<secret>"
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals |= {"editor": editor, "compared": compared, "markdown": lru_cache(20_000)(_MARKDOWN.render)}
    one_at_a_time = threading.Lock()

    @app.before_request
    def guard() -> None:
        given, own = (request.view_args or {}).pop("secret", ""), request.host_url.rstrip("/")
        # A browser names the origin of every POST.
        origin = request.headers.get("Origin", own if request.method == "GET" else "")
        if origin != own or not app.is_secret(given):
            abort(403, "This address is not from this run of relnote edit. Use the one in your terminal.")

    @app.get("/<secret>/")
    def page() -> str:
        with one_at_a_time:
            editor.catch_up()
            return render_template("desk.html")

    @app.post("/<secret>/step")
    def step() -> Answer:
        with one_at_a_time:
            try:
                answer = editor.take(request.form)
            except UserError as error:
                answer = {"problem": str(error)}
            return answer | {"page": render_template("release.html", difference=answer.get("difference"))}

    @app.post("/<secret>/check")
    def check() -> str:
        with one_at_a_time:
            row, text = editor.desk.row(request.form["row"]), request.form["text"].replace("\r\n", "\n").strip()
            return render_template("advice.html", advice=row.advice_on(text), text=text) if row else ""

    return app
