"""The page on loopback from which an App is registered."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bot.model.errors import UserError
from bot.service.registration import Application, NewApp, TryAgain, claim, keep
from bot.settings.shipped import PERMISSION_REASONS
from bot.web.loopback import LoopbackApp, open_in_browser

_FLOW_SECONDS = 3_600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    # Hides the state and the code. With "no-referrer", the form would reach GitHub from the origin "null".
    "Referrer-Policy": "strict-origin",
}


class SetupPages:
    def __init__(self, application: Application, tell: Callable[[str], None]) -> None:
        """Make the pages. `tell` gets each problem that a page shows, for the terminal."""
        self.registered: NewApp | None = None
        self.finished = threading.Event()
        self._application = application
        self._tell = tell
        self._new_app: NewApp | None = None
        self._converting = threading.Lock()
        self.app = LoopbackApp(__name__, _HEADERS, static_folder=None)
        self.app.jinja_env.globals |= {"application": application, "reasons": PERMISSION_REASONS}
        self.app.before_request(self._check_state)
        self.app.add_url_rule("/", "start", self._start)
        self.app.add_url_rule("/created", "created", self._created)

    def _check_state(self) -> ResponseReturnValue | None:
        if self.app.is_secret(request.args.get("state", "")):
            return None
        problem = "This link is not from this run of relnote setup. Use the one in your terminal."
        return render_template("setup.html", problem=problem), 403

    def _start(self) -> ResponseReturnValue:
        if self.registered:
            return self._last_page()
        manifest = self._application.manifest(url_for("created", _external=True))
        return render_template("setup.html", manifest=manifest, state=self.app.secret)

    def _created(self) -> ResponseReturnValue:
        code = request.args.get("code", "")
        if not self.registered and not re.fullmatch(r"[\w-]{1,200}", code, re.ASCII):
            return self._problem("GitHub sent no code, as happens when you cancel.", 400)
        try:
            with self._converting:
                self._new_app = self._new_app or claim(self._application, code)
                self.registered = self.registered or keep(self._new_app)
        except UserError as error:
            return self._problem(str(error), 502, can_reload=isinstance(error, TryAgain))
        return self._last_page()

    def _last_page(self) -> Response:
        page = Response(render_template("setup.html", registered=self.registered))
        page.call_on_close(self.finished.set)
        return page

    def _problem(self, problem: str, status: int, *, can_reload: bool = False) -> ResponseReturnValue:
        # While a reload can still finish the App, it must not be deleted.
        recovery = "" if can_reload else self._application.recovery
        self._tell(f"{problem} {recovery}".strip())
        return render_template("setup.html", problem=problem, recovery=recovery, state=self.app.secret), status


@contextmanager
def registration(application: Application, port: int, tell: Callable[[str], None], *, opens: bool) -> Iterator[NewApp]:
    """Serve until the App is registered, and keep its last page up inside the block. `opens` is for a browser."""
    pages = SetupPages(application, tell)
    server = pages.app.listen(port)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        address = f"http://127.0.0.1:{server.port}/?state={pages.app.secret}"
        tell(f"Open {address} and press the button.")
        if opens:
            open_in_browser(address)
        pages.finished.wait(_FLOW_SECONDS)
        if not pages.registered:
            raise UserError(f"Setup did not finish within GitHub's limit of an hour. {application.recovery}")
        yield pages.registered
    except KeyboardInterrupt:
        if pages.registered:
            tell(f"The App is registered, and its credentials are in {pages.registered.credentials_path}.")
        else:
            tell(f"Setup did not finish. {application.recovery}")
        raise
    finally:
        server.shutdown()
