"""Pages for one person at this machine."""

import logging
import secrets
import threading
import webbrowser
from typing import Any

from flask import Flask, Response
from werkzeug.serving import BaseWSGIServer, make_server

from bot.model.errors import UserError


class LoopbackApp(Flask):
    """An app that answers only to this machine's own names, and has a secret for its addresses."""

    def __init__(self, name: str, headers: dict[str, str], **options: Any) -> None:
        super().__init__(name, **options)
        self.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
        self.secret = secrets.token_urlsafe(24)
        """Every page requires it, even the first, or other users of this machine could read it there."""
        self._headers = headers | {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

    def is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.secret.encode())

    def process_response(self, response: Response) -> Response:
        response.headers.update(self._headers)
        return response

    def listen(self, port: int) -> BaseWSGIServer:
        logging.getLogger("werkzeug").disabled = True  # Its access log would hold the secret.
        try:
            return make_server("127.0.0.1", port, self, threaded=True)
        except SystemExit:  # How werkzeug reports a port in use.
            raise UserError(f"Cannot listen on port {port}. Choose another with --port.") from None


def open_in_browser(address: str) -> None:
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
