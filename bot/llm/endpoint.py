"""The operator's OpenAI-compatible endpoint. Only the environment names it, never a repository."""

import asyncio
import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any, Self
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from bot.model.errors import UserError
from bot.model.values import value_class

DEFAULT_TIMEOUT = 20.0
LONGEST_TIMEOUT = 120.0
# Local servers need both, to be repeatable and to stop. The limit leaves room for a model that reasons first.
_TUNING = {"temperature": 0, "max_tokens": 2_000}
_BAD_REQUEST = (400, 422)
_PAUSES = (0.5, 2.0)
_LONGEST_PAUSE = 5
_LONGEST_REASON = 300
_PART_OF_KEY = 6
_REPLY_BYTES = 256 * 1024
_PATH = "/chat/completions"


class ModelError(Exception):
    """The endpoint gave no answer. The message is one line, and holds no part of the key."""


class ModelBusy(ModelError):
    """The endpoint is overloaded or down, so the same request may succeed later."""


@value_class
class ModelEndpoint:
    url: str
    """The API's root, such as `http://localhost:8080/v1`."""
    name: str
    key: str = field(default="", repr=False)
    timeout: float = DEFAULT_TIMEOUT
    _tuning: dict[str, int] = field(default_factory=_TUNING.copy, init=False, repr=False, compare=False)
    """Emptied once the endpoint has refused it, and has answered without it."""

    @classmethod
    def from_environment(cls) -> Self | None:
        url = os.environ.get("RELNOTE_MODEL_URL", "").strip()
        name = os.environ.get("RELNOTE_MODEL_NAME", "").strip()
        key = os.environ.get("RELNOTE_MODEL_KEY", "").strip()
        timeout = os.environ.get("RELNOTE_MODEL_TIMEOUT", "").strip()
        if not (url or name):
            return None
        if not (url and name):
            raise UserError("Set both RELNOTE_MODEL_URL and RELNOTE_MODEL_NAME, or neither.")
        if " " in key or not (key.isascii() and key.isprintable()):
            raise UserError("RELNOTE_MODEL_KEY holds a space or a character that no key has. Copy it again.")
        return cls(_api_root(url), name, key, _seconds(timeout) if timeout else DEFAULT_TIMEOUT)

    async def complete(self, messages: Sequence[Mapping[str, str]]) -> str:
        """Ask the model, and return its whole answer."""
        request, tuning = {"model": self.name, "messages": messages}, self._tuning.copy()
        try:
            status, reply = await self._send(request | tuning)
            # Current hosted models refuse these parameters, and each host words that differently.
            if status in _BAD_REQUEST and tuning:
                status, reply = await self._send(request)
                if status == 200:
                    self._tuning.clear()
        except TimeoutError:
            raise ModelError(f"no answer within {self.timeout:g} s") from None
        except aiohttp.ClientError as error:
            # The exception is left out because it can carry the request's headers.
            raise ModelBusy(f"the endpoint could not be reached ({type(error).__name__})") from None
        if status != 200:
            reason = _for_the_log(_reason(reply), self.key)
            failure = ModelBusy if _is_busy(status) else ModelError
            raise failure(f"the endpoint answered with status {status}" + (f" ({reason})" if reason else ""))
        return _content(reply)

    async def _send(self, request: Mapping[str, Any]) -> tuple[int, bytes]:
        """Post the request, and again after a short pause while the endpoint is busy."""
        for pause in (*_PAUSES, None):
            status, reply, wanted_pause = await self._post(request)
            if pause is None or not _is_busy(status) or wanted_pause > _LONGEST_PAUSE:
                break
            await asyncio.sleep(max(pause, wanted_pause))
        return status, reply

    async def _post(self, request: Mapping[str, Any]) -> tuple[int, bytes, float]:
        url = URL(self.url + _PATH)
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        proxy = getproxies().get("https") if url.scheme == "https" and not proxy_bypass(url.authority) else None
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=self.timeout)) as session,
            # A redirect would send the pull request to a host that the operator never named.
            session.post(url, json=request, headers=headers, allow_redirects=False, proxy=proxy) as response,
        ):
            reply = bytearray()
            async for chunk in response.content.iter_any():
                reply += chunk
                if len(reply) > _REPLY_BYTES:
                    raise ModelError(f"the reply is larger than the limit of {_REPLY_BYTES:,} bytes")
            pause = response.headers.get("Retry-After", "")
            return response.status, bytes(reply), float(pause) if pause.isdecimal() else 0


def _is_busy(status: int) -> bool:
    return status == 429 or status >= 500


def _api_root(text: str) -> str:
    try:
        url = URL(text.rstrip("/").removesuffix(_PATH))
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or "@" in url.authority or url.query_string or url.fragment:
        raise UserError("RELNOTE_MODEL_URL must look like http://localhost:8080/v1. A key goes in RELNOTE_MODEL_KEY.")
    return str(url).rstrip("/")


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?", text, re.ASCII) or not 0 < float(text) <= LONGEST_TIMEOUT:
        raise UserError(f"RELNOTE_MODEL_TIMEOUT must be a number of seconds above 0 and up to {LONGEST_TIMEOUT:g}.")
    return float(text)


def _reason(reply: bytes) -> str:
    """Return the message of an error in OpenAI's form, or else the whole reply."""
    try:
        return str(json.loads(reply)["error"]["message"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return reply.decode(errors="replace")


def _for_the_log(reason: str, key: str) -> str:
    """Make one short line, and hide any word with a part of the key: hosts quote a wrong one whole, cut or starred."""
    parts = {key[at : at + _PART_OF_KEY] for at in range(max(1, len(key) - _PART_OF_KEY + 1))} if key else set()
    words = "".join(letter if letter.isprintable() else " " for letter in reason).split()[:_LONGEST_REASON]
    shown = ("[hidden]" if "***" in word or any(part in word for part in parts) else word for word in words)
    return " ".join(shown)[:_LONGEST_REASON]


def _content(reply: bytes) -> str:
    try:
        choice = json.loads(reply)["choices"][0]
        content = choice["message"]["content"]
        was_cut = choice.get("finish_reason") in ("length", "content_filter")
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ModelError("the reply is not a chat completion") from None
    if was_cut or not isinstance(content, str):
        raise ModelError("the answer is empty or cut off")
    return content
