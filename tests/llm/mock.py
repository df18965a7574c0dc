"""An OpenAI-compatible endpoint on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bot.llm.endpoint import ModelEndpoint


class MockModel(ThreadingHTTPServer):
    """Answers with `answer`, or with `reply` (status, headers, bytes) if set. While `stalls`, it does not answer.

    Any `first_replies` and `first_answers` come first. A request with one of the `refused` parameters gets status 400.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.reply, self.stalls = "", None, False
        self.first_answers, self.first_replies, self.refused = [], [], ()
        self.requests = []
        self.closing = threading.Event()

    def endpoint(self, **settings):
        return ModelEndpoint(self.url, "small", **settings)

    def reply_to(self, sent):
        for name in self.refused:
            if name in sent:
                return 400, {}, failure(f"Unsupported parameter: '{name}'.")
        if self.first_replies:
            return self.first_replies.pop(0)
        return self.reply or (200, {}, completion(self.first_answers.pop(0) if self.first_answers else self.answer))

    def environment(self):
        return {"RELNOTE_MODEL_URL": self.url, "RELNOTE_MODEL_NAME": "small"}

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.requests[-1]["json"]["messages"])


def completion(content, finish_reason="stop"):
    return json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}).encode()


def failure(message):
    return json.dumps({"error": {"message": message}}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": self.headers, "json": sent})
        if self.server.stalls:
            self.server.closing.wait()
            return
        status, headers, body = self.server.reply_to(sent)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr("bot.llm.endpoint._PAUSES", (0, 0))
    with MockModel() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
