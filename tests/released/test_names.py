"""Every released Python name is at its released path, and takes the calls that it took.

If a name has moved, add a row to `bot/moved.py`. A new parameter or field goes last and has a default.
"""

import inspect
from inspect import Parameter
from pathlib import Path

import pytest
import yaml

from tests.released.pinning import imported, members, outline

PINS = yaml.safe_load(Path(__file__).with_name("names.yml").read_text())
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def parameters_of(signature):
    function = eval(f"lambda {signature.removeprefix('async ')[1:-1]}: None")
    return list(inspect.signature(function).parameters.values())


def breaks(released, present):
    """Why a call that fitted the released signature might not fit the present one."""
    old, new = parameters_of(released), parameters_of(present)
    if released.startswith("async") != present.startswith("async"):
        yield "only one is async"
    order = [it.name for it in old if it.kind in POSITIONAL]
    if [it.name for it in new if it.kind in POSITIONAL][: len(order)] != order:
        yield "the positional parameters differ"
    for name in {it.name for it in old if it.kind in NAMED} - {it.name for it in new if it.kind in NAMED}:
        yield f"{name} is not taken by name"
    for kind in {it.kind for it in old if it.kind in VARIADIC} - {it.kind for it in new}:
        yield f"the {kind.description} parameter is gone"
    required = {it.name for it in old if it.default is it.empty}
    for it in new:
        if it.default is it.empty and it.kind not in VARIADIC and it.name not in required:
            yield f"{it.name} needs a default"


def assert_compatible(released, function):
    present = outline(function)
    assert not list(breaks(released, present)), f"{function.__name__} was {released} and is {present}"


@pytest.mark.parametrize("place", PINS)
def test_a_released_name_still_works(place):
    value, pin = imported(*place.split(":")), PINS[place]
    if "call" in pin:
        assert_compatible(pin["call"], value)
    for name, signature in pin.get("methods", {}).items():
        assert_compatible(signature, getattr(value, name))
    for name in pin.get("attributes", []):
        assert hasattr(value, name) or name in members(value), f"{name} is gone"
    for name, stored in pin.get("members", {}).items():
        assert value[name].value == stored
    for base in pin.get("bases", []):
        assert issubclass(value, imported(*base.split(":")))


@pytest.mark.parametrize(
    ("released", "present", "is_broken"),
    [
        ("(a, b=...)", "(a, b=..., c=..., *, d=...)", False),
        ("(a, *, b)", "(a=..., b=...)", False),
        ("(a)", "(a, b)", True),
        ("(a)", "(a, *, b)", True),
        ("(a)", "(b)", True),
        ("(a)", "(a, /)", True),
        ("(a)", "(*, a)", True),
        ("(a)", "async (a)", True),
        ("(a=...)", "(a)", True),
        ("(a, b=...)", "(a, c=..., b=...)", True),
        ("(a, *, b=...)", "(a)", True),
        ("(a, *rest)", "(a)", True),
    ],
)
def test_what_counts_as_a_break(released, present, is_broken):
    assert any(breaks(released, present)) == is_broken
