import asyncio

import pytest

from bot.llm.endpoint import ModelBusy, ModelEndpoint, ModelError
from bot.model.errors import UserError
from tests.llm.mock import completion, failure

HELLO = [{"role": "user", "content": "Hello"}]
URL = "http://127.0.0.1:8080/v1"


@pytest.fixture
def endpoint_from(monkeypatch):
    def read(**settings):
        for part in ("URL", "NAME", "KEY", "TIMEOUT"):
            monkeypatch.setenv(f"RELNOTE_MODEL_{part}", settings.get(part, ""))
        return ModelEndpoint.from_environment()

    return read


def test_there_is_no_model_unless_the_operator_names_one(endpoint_from):
    assert endpoint_from() is None


@pytest.mark.parametrize("url", [URL, f" {URL}/\n", f"{URL}/chat/completions"])
def test_the_url_is_read_as_people_paste_it(endpoint_from, url):
    assert endpoint_from(URL=url, NAME="small", TIMEOUT="2.5") == ModelEndpoint(URL, "small", timeout=2.5)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"NAME": ""}, "RELNOTE_MODEL_NAME"),
        ({"URL": "127.0.0.1:8080"}, "RELNOTE_MODEL_URL"),
        ({"URL": "http://me:secret@127.0.0.1/v1"}, "RELNOTE_MODEL_URL"),
        ({"KEY": "two secret words"}, "RELNOTE_MODEL_KEY"),
        ({"TIMEOUT": "soon"}, "RELNOTE_MODEL_TIMEOUT"),
        ({"TIMEOUT": "0"}, "RELNOTE_MODEL_TIMEOUT"),
        ({"TIMEOUT": "121"}, "RELNOTE_MODEL_TIMEOUT"),
    ],
)
def test_a_bad_setting_is_named_and_not_echoed(endpoint_from, settings, named):
    with pytest.raises(UserError, match=named) as raised:
        endpoint_from(**{"URL": URL, "NAME": "small", **settings})
    assert "secret" not in str(raised.value)


def test_a_completion(model):
    model.answer = "Hi"
    endpoint = model.endpoint(key="sesame")
    assert asyncio.run(endpoint.complete(HELLO)) == "Hi"
    (request,) = model.requests
    assert (request["path"], request["headers"]["Authorization"]) == ("/v1/chat/completions", "Bearer sesame")
    assert (request["json"]["model"], request["json"]["messages"]) == ("small", HELLO)
    assert "sesame" not in repr(endpoint)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, b"bad key sesame"), "status 401"),
        ((307, {"Location": "/elsewhere"}, b""), "status 307"),
        ((200, {}, b"<html>"), "not a chat completion"),
        ((200, {}, b'{"choices": []}'), "not a chat completion"),
        ((200, {}, b'{"choices": "none"}'), "not a chat completion"),
        ((200, {}, completion(None)), "empty"),
        ((200, {}, completion("Added a", "length")), "cut off"),
        ((200, {}, completion("a" * 270_000)), "larger than"),
        ((200, {"Content-Length": 99}, b"{"), "could not be reached"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_one_error_after_one_request(model, reply, cause):
    model.reply = reply
    with pytest.raises(ModelError, match=cause) as raised:
        asyncio.run(model.endpoint(key="sesame").complete(HELLO))
    assert len(model.requests) == 1
    assert "sesame" not in str(raised.value)


@pytest.mark.parametrize("parameter", ["max_tokens", "temperature"])
def test_a_refused_parameter_is_left_out_from_then_on(model, parameter):
    model.answer, model.refused = "Hi", [parameter]
    endpoint = model.endpoint()
    assert [asyncio.run(endpoint.complete(HELLO)) for _ in range(2)] == ["Hi", "Hi"]
    assert [parameter in request["json"] for request in model.requests] == [True, False, False]


def test_another_bad_request_does_not_cost_the_parameters(model):
    endpoint, model.reply = model.endpoint(), (400, {}, failure("The prompt is too long."))
    with pytest.raises(ModelError, match=r"status 400 \(The prompt is too long"):
        asyncio.run(endpoint.complete(HELLO))
    model.reply = None
    asyncio.run(endpoint.complete(HELLO))
    assert model.requests[-1]["json"]["temperature"] == 0


@pytest.mark.parametrize("quoted", ["sk-open-sesame-1234", "'sk-open-ses...'", "sk-op*****1234"])
def test_the_reason_is_one_short_line_without_the_key(model, quoted):
    model.reply = (401, {}, failure(f"Wrong key {quoted}\n\x1b##[error]" + " and so on" * 200))
    with pytest.raises(ModelError, match=r"Wrong key \[hidden\]") as raised:
        asyncio.run(model.endpoint(key="sk-open-sesame-1234").complete(HELLO))
    said = str(raised.value)
    assert said.isprintable() and len(said) < 400 and "sk-" not in said


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_endpoint_is_tried_again(model, status):
    model.answer, model.first_replies = "Hi", [(status, {}, b""), (status, {"Retry-After": "0"}, b"")]
    assert asyncio.run(model.endpoint().complete(HELLO)) == "Hi"


@pytest.mark.parametrize(("headers", "requests"), [({}, 3), ({"Retry-After": "60"}, 1)])
def test_the_wait_for_a_busy_endpoint_is_short(model, headers, requests):
    model.reply = (429, headers, b"")
    with pytest.raises(ModelBusy, match="status 429"):
        asyncio.run(model.endpoint().complete(HELLO))
    assert len(model.requests) == requests


def test_a_silent_endpoint_times_out(model):
    model.stalls = True
    with pytest.raises(ModelError, match="no answer within"):
        asyncio.run(model.endpoint(timeout=0.05).complete(HELLO))
