"""The editor's desk, served on loopback."""

import logging
import secrets
import threading
from functools import lru_cache

from flask import Flask, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from werkzeug.serving import BaseWSGIServer, make_server

from bot.model.errors import UserError
from bot.release.audit_page import compared
from bot.service.desk import Editor

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The address holds the secret.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def desk_app(editor: Editor, secret: str) -> Flask:
    """Make the app. It answers only under `/secret/`, to its own host, and to no other site's pages."""
    app = Flask("bot.release", template_folder="page", static_folder="page", static_url_path="/<secret>")
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals |= {"editor": editor, "compared": compared, "markdown": lru_cache(20_000)(_MARKDOWN.render)}
    one_at_a_time = threading.Lock()

    @app.before_request
    def guard() -> None:
        given, own = (request.view_args or {}).pop("secret", ""), request.host_url.rstrip("/")
        # A browser names the origin of every POST.
        origin = request.headers.get("Origin", own if request.method == "GET" else "")
        if origin != own or not secrets.compare_digest(given.encode(), secret.encode()):
            abort(403, "This address is not from this run of relnote edit. Use the one in your terminal.")

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/<secret>/")
    def page() -> str:
        with one_at_a_time:
            editor.catch_up()
            return render_template("desk.html")

    @app.post("/<secret>/step")
    def step() -> ResponseReturnValue:
        with one_at_a_time:
            try:
                answer = editor.take(request.form.to_dict())
            except UserError as error:
                answer = {"problem": str(error)}
            return answer | {"page": render_template("release.html", difference=answer.get("difference"))}

    @app.post("/<secret>/check")
    def check() -> str:
        with one_at_a_time:
            row, text = editor.desk.row(request.form["row"]), request.form["text"].replace("\r\n", "\n").strip()
            return render_template("advice.html", advice=row.advice_on(text), text=text) if row else ""

    return app


def desk_server(editor: Editor, port: int) -> tuple[BaseWSGIServer, str]:
    """Listen on loopback, and give the server with the page's address."""
    secret = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").disabled = True  # Its access log would hold the secret.
    try:
        server = make_server("127.0.0.1", port, desk_app(editor, secret), threaded=True)
    except SystemExit:  # How werkzeug reports a port in use.
        raise UserError(f"Cannot listen on port {port}. Choose another with --port.") from None
    return server, f"http://127.0.0.1:{server.port}/{secret}/"
