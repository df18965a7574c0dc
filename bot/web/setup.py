"""The page on loopback from which an App is registered."""

import logging
import re
import secrets
import threading
from collections.abc import Callable

from flask import Flask, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.serving import make_server

from bot.model.errors import UserError
from bot.service.registration import Application, NewApp, Registered, claim, keep
from bot.settings.shipped import PERMISSION_REASONS

_FLOW_SECONDS = 3_600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    # Hides the state and the code. With "no-referrer", the form would reach GitHub from the origin "null".
    "Referrer-Policy": "strict-origin",
    "Cache-Control": "no-store",
}


class SetupPages:
    def __init__(self, application: Application) -> None:
        self.state = secrets.token_urlsafe(24)
        """A secret that every page requires, even the first, or other users of this machine could read it there."""
        self.registered: Registered | None = None
        self.finished = threading.Event()
        self._application = application
        self._new_app: NewApp | None = None
        self._converting = threading.Lock()
        self.app = Flask(__name__, static_folder=None)
        self.app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
        self.app.before_request(self._check_state)
        self.app.after_request(_with_headers)
        self.app.add_url_rule("/", "start", self._start)
        self.app.add_url_rule("/created", "created", self._created)

    def _check_state(self) -> ResponseReturnValue | None:
        if secrets.compare_digest(request.args.get("state", "").encode(), self.state.encode()):
            return None
        return _problem("This link is not from this run of relnote setup. Use the one in your terminal.", 403)

    def _start(self) -> ResponseReturnValue:
        manifest = self._application.manifest(url_for("created", _external=True))
        return render_template(
            "setup.html", application=self._application, manifest=manifest, state=self.state, reasons=PERMISSION_REASONS
        )

    def _created(self) -> ResponseReturnValue:
        code = request.args.get("code", "")
        if not re.fullmatch(r"[\w-]{1,200}", code, re.ASCII):
            return _problem("GitHub sent no code. Start again from the link in your terminal.", 400)
        try:
            with self._converting:
                self._new_app = self._new_app or claim(self._application, code)
                self.registered = self.registered or keep(self._new_app)
        except UserError as error:
            return _problem(str(error), 502)
        page = Response(render_template("setup.html", registered=self.registered))
        page.call_on_close(self.finished.set)
        return page


def _problem(problem: str, status: int) -> ResponseReturnValue:
    return render_template("setup.html", problem=problem), status


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def run_setup(application: Application, port: int, show: Callable[[str], None]) -> Registered:
    """Serve until the App is registered. `show` gets the address to open."""
    pages = SetupPages(application)
    logging.getLogger("werkzeug").disabled = True  # Its access log would hold the code.
    try:
        server = make_server("127.0.0.1", port, pages.app, threaded=True)
    except SystemExit:  # How werkzeug reports a port in use.
        raise UserError(f"Cannot listen on port {port}. Choose another with --port.") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        show(f"http://127.0.0.1:{server.port}/?state={pages.state}")
        pages.finished.wait(_FLOW_SECONDS)
    finally:
        server.shutdown()
    if not pages.registered:
        raise UserError("No App was registered within GitHub's limit of an hour. Run `relnote setup` again.")
    return pages.registered
