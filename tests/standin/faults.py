"""Ways to make requests go wrong.

A `pattern` is a shell pattern for "METHOD /path", such as "POST */check-runs" or "GET */pulls/7". A fault applies to
the next `times` requests that fit; `math.inf` means until `clear()`.
"""

import math
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.standin.exchange import Refusal, Reply, fits

RANDOM_KINDS = ("server-error", "primary-limit", "secondary-limit", "expired-token", "lost-reply", "stale")


@dataclass(eq=False)
class Fault:
    pattern: str
    times: float
    act: Callable
    """Gets the request and a function that serves it. Returns the reply, or None to hang up."""
    hits: int = 0


class Gate:
    def __init__(self):
        self._reached, self._open = threading.Event(), threading.Event()

    def wait(self, seconds=30):
        """Wait until a request is held here."""
        assert self._reached.wait(seconds), "no request reached the gate"

    def release(self):
        self._open.set()

    def hold(self):
        self._reached.set()
        self._open.wait()


def primary_limit(status, reset):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(math.ceil(reset))}
    return Refusal(status, "API rate limit exceeded", headers)


def secondary_limit(status, retry_after):
    headers = {} if retry_after is None else {"Retry-After": str(math.ceil(retry_after))}
    return Refusal(status, "You have exceeded a secondary rate limit. Please wait before you try again.", headers)


def _lose_reply(request, serve):
    serve()


def _stale(request, serve):
    return serve(stale=True)


class Faults:
    def __init__(self, github):
        self.github = github
        self.injected = []
        """The kind of each random fault so far."""
        self._scripted, self._gates, self._limits, self._random = [], [], {}, None

    def add(self, pattern, act, *, times=1):
        fault = Fault(pattern, times, act)
        with self.github.lock:
            self._scripted.append(fault)
        return fault

    def fail(self, pattern, status=502, *, message="Server Error", body=None, headers=None, times=1):
        """Answer with an error and do nothing. `body` can be bytes that are not JSON."""
        content = {"message": message} if body is None else body
        return self.add(pattern, lambda request, serve: Reply(content, status, dict(headers or {})), times=times)

    def lose_reply(self, pattern, *, status=None, times=1):
        """Do what is asked, then hang up, or answer with `status`."""

        def act(request, serve):
            serve()
            return status and Reply({"message": "Server Error"}, status)

        return self.add(pattern, act, times=times)

    def stale(self, pattern, *, times=1):
        """Show a pull request as it was before its last change, and anything else as it was last read."""
        return self.add(pattern, _stale, times=times)

    def before(self, pattern, hook, *, times=1):
        """Call `hook()` just before the request is served."""

        def act(request, serve):
            hook()
            return serve()

        return self.add(pattern, act, times=times)

    def gate(self, pattern, *, after=False, times=1):
        """Hold the request until the gate is released; with `after`, it takes effect first and the reply is held."""
        gate = Gate()
        self._gates.append(gate)

        def hold_reply(request, serve):
            reply = serve()
            gate.hold()
            return reply

        if after:
            self.add(pattern, hold_reply, times=times)
        else:
            self.before(pattern, gate.hold, times=times)
        return gate

    def rate_limit(self, who, seconds, *, status=403, secondary=False, retry_after=True):
        """Refuse an installation, or a user by login, for so many real seconds."""
        self._limits[getattr(who, "id", who)] = (time.time() + seconds, status, secondary, retry_after)

    def randomly(self, seed, rate, *, kinds=RANDOM_KINDS, pattern="* /repos*"):
        """Spoil this share of the requests, until `clear()`. Its rate limits last a second."""
        self._random = (random.Random(seed), rate, kinds, pattern)

    def clear(self):
        with self.github.lock:
            self._scripted, self._limits, self._random = [], {}, None
        for gate in self._gates:
            gate.release()

    def enforce_limit(self, caller):
        until, status, secondary, retry_after = self._limits.get(caller.budget, (0, 0, False, False))
        if (left := until - time.time()) > 0:
            raise secondary_limit(status, left if retry_after else None) if secondary else primary_limit(status, until)

    def choose(self, request):
        """The `act` of the fault that strikes this request, or None."""
        for fault in self._scripted:
            if fault.hits < fault.times and fits(request, fault.pattern):
                fault.hits += 1
                return fault.act
        if self._random:
            chance, rate, kinds, pattern = self._random
            if fits(request, pattern) and chance.random() < rate:
                self.injected.append(chance.choice(kinds))
                return self._random_act(self.injected[-1], chance)
        return None

    def _random_act(self, kind, chance):
        if kind == "expired-token":
            return self.github.tokens.expire()
        refusals = {
            "server-error": Refusal(chance.choice([500, 502, 503, 504]), "Server Error"),
            "primary-limit": primary_limit(chance.choice([403, 429]), time.time() + 1),
            "secondary-limit": secondary_limit(chance.choice([403, 429]), 1),
        }
        if kind in refusals:
            return lambda request, serve: refusals[kind].reply
        return {"lost-reply": _lose_reply, "stale": _stale}[kind]
