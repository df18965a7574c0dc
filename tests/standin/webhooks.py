"""Signed deliveries, sent in order by one thread, and the record of them."""

import hmac
import http.client
import json
import queue
import random
import threading
import uuid
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from tests.standin import shapes

ANSWER_SECONDS = 10


@dataclass(frozen=True)
class Event:
    guid: str
    name: str
    action: str | None
    body: bytes

    @property
    def payload(self):
        return json.loads(self.body)


@dataclass(frozen=True)
class Delivery:
    id: int
    event: Event
    status_code: int
    """0 when no answer came."""
    redelivery: bool
    delivered_at: float

    @property
    def ok(self):
        return 200 <= self.status_code < 300


class Webhooks:
    def __init__(self, github):
        self.github = github
        self.url = None
        """Where deliveries go. With neither this nor `receiver`, events are only recorded."""
        self.receiver = None
        """In place of `url`: a function from a delivery's headers and body to its status."""
        self.pad_to = 0
        """Bytes to pad payloads to; GitHub's `pull_request` events have about 28,000."""
        self.events = []
        self.deliveries = []
        self.held = None
        self._outbox = queue.Queue()
        threading.Thread(target=self._send_all, daemon=True).start()

    def emit(self, name, payload, *, by):
        payload = {**payload, "sender": shapes.user(by)}
        if self.pad_to:
            payload["padding"] = "." * (self.pad_to - len(json.dumps(payload)))
        event = Event(str(uuid.uuid4()), name, payload.get("action"), json.dumps(payload).encode())
        with self.github.lock:
            self.events.append(event)
            if self.held is None:
                self.send(event)
            else:
                self.held.append(event)

    def send(self, event, *, redelivery=False):
        """Deliver an event, also one that was delivered before."""
        if self.url or self.receiver:
            self._outbox.put((self.url, event, redelivery))

    def hold(self):
        """Keep events back in `held` until `release` or `drop`."""
        with self.github.lock:
            self.held = self.held or []

    def release(self, *, shuffle=None, repeat=1):
        """Send each held event `repeat` times. `shuffle` is a seed."""
        with self.github.lock:
            events, self.held = self.held * repeat, None
            if shuffle is not None:
                random.Random(shuffle).shuffle(events)
            for event in events:
                self.send(event)

    def drop(self, *, record=True):
        """Lose the held events. The deliveries API lists them as failed, or with `record=False` not at all."""
        with self.github.lock:
            events, self.held = self.held, None
            for event in events if record else ():
                self._record(event, 0, redelivery=False)

    @property
    def pending(self):
        return self._outbox.unfinished_tasks

    def drain(self):
        """Wait until every event that is not held has been answered or has failed."""
        self._outbox.join()

    def close(self):
        self.url = None
        self._outbox.put(None)

    def request(self, event):
        """The headers and body of a delivery."""
        app, body, content_type = self.github.app, event.body, "application/json"
        if app.content_type == "form":
            body, content_type = urlencode({"payload": body}).encode(), "application/x-www-form-urlencoded"
        headers = {
            "Content-Type": content_type,
            "User-Agent": "GitHub-Hookshot/standin",
            "X-GitHub-Event": event.name,
            "X-GitHub-Delivery": event.guid,
            "X-Hub-Signature-256": "sha256=" + hmac.new(app.webhook_secret.encode(), body, "sha256").hexdigest(),
        }
        return headers, body

    def _send_all(self):
        for url, event, redelivery in iter(self._outbox.get, None):
            try:
                self._record(event, self._post(urlsplit(url), event) if url else self._hand_over(event), redelivery)
            finally:
                self._outbox.task_done()
        self._outbox.task_done()

    def _hand_over(self, event):
        receiver = self.receiver
        return receiver(*self.request(event)) if receiver else 0

    def _post(self, url, event):
        # A test may configure a public-looking URL; nothing leaves the machine.
        if url.hostname not in ("127.0.0.1", "localhost", "::1") or not self.url:
            return 0
        headers, body = self.request(event)
        connection = http.client.HTTPConnection(url.netloc, timeout=ANSWER_SECONDS)
        try:
            connection.request("POST", url.path, body, headers)
            return connection.getresponse().status
        except (OSError, http.client.HTTPException):
            return 0
        finally:
            connection.close()

    def _record(self, event, status_code, redelivery):
        with self.github.lock:
            self.deliveries.append(Delivery(self.github.next_id(), event, status_code, redelivery, self.github.now()))
