"""From a connection to a route and back."""

import functools
import hashlib
import re
import socket
import sys
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.standin import openapi, routes
from tests.standin.exchange import Refusal, Reply, Request, find_route, found
from tests.standin.faults import primary_limit
from tests.standin.tokens import authorise


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, github, port):
        routes.load()
        super().__init__(("127.0.0.1", port), Handler)
        self.github = github
        self.spent = {}
        self.last_read = {}

    def handle_error(self, request, client_address):
        # Tests kill clients in mid-request.
        if not isinstance(sys.exception(), OSError):
            self.github.violations.append(traceback.format_exc())

    def answer(self, request, *, prefixed):
        with self.github.lock:
            self.github.log.append(request)
            act = self.github.faults.choose(request)
        serve = functools.partial(self._serve, request, prefixed)
        reply = act(request, serve) if act else serve()
        request.status = reply.status if reply else 0
        return reply

    def _serve(self, request, prefixed, *, stale=False):
        with self.github.lock:
            request.stale = stale and request.method == "GET"
            try:
                reply = self._conditional(request, self._dispatch(request, prefixed))
            except Refusal as refusal:
                reply = refusal.reply
            reply.headers = {**self._charge(request.caller, reply), **reply.headers}
            return reply

    def _dispatch(self, request, prefixed):
        github = self.github
        route, variables = find_route(request.method, self._by_name(request.path))
        if route is None or not (prefixed or route.needs == "browser"):
            if request.path != "/favicon.ico":
                github.violations.append(f"{request}: not an endpoint of the stand-in")
            raise Refusal(404, "Not Found")
        if route.needs != "browser" and (problems := list(openapi.violations(request, route.template))):
            github.violations += [f"{request}: {problem}" for problem in problems]
            raise Refusal(422, f"Invalid request. {problems[0]}")
        request.caller = github.tokens.identify(request.headers.get("Authorization"))
        if not request.caller.is_jwt:
            github.faults.enforce_limit(request.caller)
            used, reset = self._budget(request.caller)
            if github.hourly_limit and used >= github.hourly_limit:
                raise primary_limit(403, reset)
        if "repo" in variables:
            request.repo = self._repository(request, f"{variables.pop('owner')}/{variables.pop('repo')}".lower())
        authorise(request, route.needs)
        result = route.handler(request, **variables)
        return result if isinstance(result, Reply) else Reply(result, 201 if request.method == "POST" else 200)

    def _by_name(self, path):
        """`/repositories/{id}` is not in the description, but it is where GitHub's own redirects and links lead."""
        if match := re.fullmatch(r"/repositories/(\d+)(.*)", path):
            return f"/repos/{found(self.github.repos.get(int(match[1]))).full_name}{match[2]}"
        return path

    def _repository(self, request, name):
        repos = self.github.repos.values()
        if repo := next((repo for repo in repos if repo.full_name.lower() == name), None):
            return repo
        repo = found(next((repo for repo in repos if name in repo.former_names), None))
        path = re.sub("^/repos/[^/]+/[^/]+", f"/repositories/{repo.id}", request.path)
        location = f"{self.github.url}{path}?{urlencode(request.query)}".rstrip("?")
        raise Refusal(301 if request.method == "GET" else 307, "Moved Permanently", {"Location": location})

    def _conditional(self, request, reply):
        if request.method != "GET" or reply.status != 200:
            return reply
        key = (request.path, str(request.query), request.headers.get("Accept"))
        body = reply.encoded()
        if request.stale:
            body = self.last_read.get(key, body)
        else:
            self.last_read[key] = body
        # As on GitHub, a tag is good only with the token that got it.
        etag = f'W/"{hashlib.sha1(request.headers.get("Authorization", "").encode() + body).hexdigest()}"'
        return Reply(
            body, 304 if request.headers.get("If-None-Match") == etag else 200, {**reply.headers, "ETag": etag}
        )

    def _budget(self, caller):
        used, reset = self.spent.get(caller.budget, (0, 0))
        return (used, reset) if reset > self.github.now() else (0, int(self.github.now()) + 3600)

    def _charge(self, caller, reply):
        limit = self.github.hourly_limit
        if not caller or caller.is_jwt or not limit:
            return {}
        used, reset = self._budget(caller)
        used = min(used + (reply.status != 304), limit)
        self.spent[caller.budget] = (used, reset)
        figures = {"Limit": limit, "Remaining": limit - used, "Used": used, "Reset": reset, "Resource": "core"}
        return {f"X-RateLimit-{name}": str(value) for name, value in figures.items()}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _handle(self):
        github, url = self.server.github, urlsplit(self.path)
        length = int(self.headers.get("Content-Length", 0))
        data = self.rfile.read(length)
        path, query = url.path.removeprefix(github.prefix), dict(parse_qsl(url.query, keep_blank_values=True))
        prefixed = url.path.startswith(github.prefix)
        if url.path.endswith("/graphql"):  # GitHub Enterprise Server has it at /api/graphql, beside /api/v3.
            path, prefixed = "/graphql", url.path == f"{github.prefix.removesuffix('/v3')}/graphql"
        request = Request(github, self.command, path, query, self.headers, data, time.monotonic())
        whole = len(data) == length and not github.closed
        reply = self.server.answer(request, prefixed=prefixed) if whole else None
        if reply is None:
            self.close_connection = True
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        body = reply.encoded()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json; charset=utf-8", "Content-Length": len(body), **reply.headers}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = _handle  # noqa: N815

    def date_time_string(self, timestamp=None):
        return super().date_time_string(time.time() - self.server.github.clock_error)

    def log_message(self, *args):
        pass
