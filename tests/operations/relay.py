"""A loopback relay in front of PostgreSQL, so that one test can lose its database while others keep theirs."""

import socket
import threading
from contextlib import suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self._database = make_url(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._refusing, self._flowing = [], False, threading.Event()
        self._flowing.set()
        relayed = self._database.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = relayed.render_as_string(hide_password=False)
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """As when the server has stopped."""
        self._refusing = True
        while self._sockets:
            _hang_up(self._sockets.pop())

    def freeze(self):
        """As when the network drops every packet."""
        self._flowing.clear()

    def restore(self):
        self._refusing = False
        self._flowing.set()

    def close(self):
        self.cut()
        self._flowing.set()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self._refusing:
                    _hang_up(client)
                    continue
                server = socket.create_connection((self._database.host, self._database.port or 5432))
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                self._flowing.wait()
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
