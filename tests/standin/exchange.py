"""Requests, replies, and the table of routes."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlencode


@dataclass
class Reply:
    body: object = None
    """Bytes go out as they are, anything else as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)

    def encoded(self):
        if self.status in (204, 304):
            return b""
        return self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **extra):
        self.reply = Reply({"message": message, "status": str(status), **extra}, status, headers or {})


def found(thing):
    if thing is None:
        raise Refusal(404, "Not Found")
    return thing


def by_id(things, wanted):
    return found(next((thing for thing in things if thing.id == wanted), None))


def invalid(name, message, code="custom"):
    return Refusal(422, "Validation Failed", errors=[{"field": name, "code": code, "message": message}])


def limited(name, text, most=65_536):
    if len(text or "") > most:
        raise invalid(name, f"{name} is too long (maximum is {most} characters)")
    return text


@dataclass(eq=False)
class Request:
    github: object = field(repr=False)
    method: str
    path: str
    """As sent, less the API's prefix."""
    query: dict
    headers: object = field(repr=False)
    data: bytes = field(repr=False)
    time: float = field(repr=False)
    """By `time.monotonic`."""
    status: int | None = None
    """None until it is answered."""
    caller: object = field(default=None, repr=False)
    repo: object = field(default=None, repr=False)
    stale: bool = field(default=False, repr=False)

    def __str__(self):
        return f"{self.method} {unquote(self.path)}"

    @property
    def json(self):
        return json.loads(self.data) if self.data else {}

    def pull(self, number):
        return found(self.repo.pulls.get(number))

    def link(self, relation, **query):
        return f'<{self.github.url}{self.path}?{urlencode({**self.query, **query})}>; rel="{relation}"'

    @property
    def page_size(self):
        return min(int(self.query.get("per_page", 30)), 100)

    def page(self, items, shape=lambda item: item, *, key=None):
        """One page of a list, bare or under `key` beside its total."""
        items, number, size = list(items), int(self.query.get("page", 1)), self.page_size
        last = -(-len(items) // size)
        links = [self.link("prev", page=number - 1), self.link("first", page=1)] if number > 1 else []
        links += [self.link("next", page=number + 1), self.link("last", page=last)] if number < last else []
        shown = [shape(item) for item in items[(number - 1) * size : number * size]]
        body = {"total_count": len(items), key: shown} if key else shown
        return Reply(body, headers={"Link": ", ".join(links)} if links else {})


@dataclass(frozen=True)
class Route:
    method: str
    template: str
    needs: str | None
    handler: Callable
    pattern: re.Pattern


ROUTES = []
_NUMBER = re.compile(r".*_(id|number)")
_WITH_SLASHES = ("path", "ref", "basehead", "tag", "tree_sha")


def route(line, needs="metadata"):
    """Serve "METHOD /path", spelt as in the OpenAPI description. The handler gets the request, and the path's other
    variables once `request.repo` is resolved; it returns JSON or a `Reply`, or raises a `Refusal`.

    `needs` is a permission, "jwt" for the App itself, "browser" for a web page, or None for no credentials.
    """
    method, template = line.split()

    def group(variable):
        name = variable[1]
        return f"(?P<{name}>{'[0-9]+' if _NUMBER.fullmatch(name) else '.*' if name in _WITH_SLASHES else '[^/]+'})"

    def register(handler):
        ROUTES.append(Route(method, template, needs, handler, re.compile(re.sub(r"\{(\w+)\}", group, template))))
        # `/commits/{ref}/check-runs` must be tried before `/commits/{ref}`.
        ROUTES.sort(key=lambda each: -each.template.count("/"))
        return handler

    return register


def find_route(method, path):
    path += "/" if path.endswith("/contents") else ""
    for each in ROUTES:
        if each.method == method and (match := each.pattern.fullmatch(path)):
            variables = match.groupdict().items()
            return each, {name: int(text) if _NUMBER.fullmatch(name) else unquote(text) for name, text in variables}
    return None, {}


class RequestLog(list):
    """Every request in order of arrival. `str(request)` is "METHOD /path"; `clear()` starts a measurement."""

    def matching(self, pattern):
        """Those whose "METHOD /path" fits a shell pattern, such as "POST */comments"."""
        return [request for request in self if fits(request, pattern)]

    @property
    def writes(self):
        """Attempts to change a repository, so not the minting of tokens."""
        return [request for request in self if request.method != "GET" and request.path.startswith("/repos")]

    @property
    def reads(self):
        """Reads that count against a token's rate limit."""
        counted = (request for request in self if not request.path.startswith("/app") and request.status != 304)
        return [request for request in counted if request.method == "GET"]

    @property
    def not_modified(self):
        return [request for request in self if request.status == 304]


def fits(request, pattern):
    return fnmatchcase(str(request), pattern)
