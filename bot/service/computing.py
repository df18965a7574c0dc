"""Keeps slow computation off the event loop, where it would hold up every other job of the process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

_LONG_TEXT_CHARACTERS = 20_000
# Parsing a long text can take a hundred megabytes, so those take turns.
_long_texts = ThreadPoolExecutor(1, "long-texts")

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


async def compute(text: str, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a pure function on another thread. `text` is the description or comment that it has to parse."""
    threads = _long_texts if len(text) > _LONG_TEXT_CHARACTERS else None
    return await asyncio.get_running_loop().run_in_executor(threads, function, *arguments)
