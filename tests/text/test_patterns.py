import importlib
import pkgutil
import re

import pytest

import bot
from bot.text.english.words import _misspellings, corrections
from bot.text.patterns import regex


def test_a_pattern_is_compiled_on_first_use():
    broken = regex("(")
    with pytest.raises(re.error):
        broken.search("")
    assert regex("a+", re.IGNORECASE).findall("bAab") == ["Aa"]


def test_every_pattern_of_the_product_compiles():
    names = [module.name for module in pkgutil.walk_packages(bot.__path__, "bot.") if "__main__" not in module.name]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    patterns = [value for value in values if type(value) is type(regex(""))]
    assert len(patterns) > 100
    for pattern in patterns:
        re.compile(pattern.pattern, pattern.flags)


def test_codespells_list_is_in_the_order_that_its_search_relies_on():
    lines = _misspellings().lower().splitlines()
    assert lines == sorted(lines)
    assert all(corrections(line.partition("->")[0]) for line in (lines[0], lines[len(lines) // 2], lines[-1]))
    assert corrections("") == corrections("\U0010ffff") == []
