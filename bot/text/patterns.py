"""Regular expressions that are compiled on first use. A check needs few of them, and all take a sixth of its time."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self.flags), name)
        setattr(self, name, method)
        return method


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for `re.compile` at the top of a module. Call the result's methods: `re`'s functions do not take it."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
