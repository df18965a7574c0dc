"""Describes the Python names that a checkout's tests import from `bot`.

`names.yml` is this program's output in a checkout of the release d860354, and is never edited by hand:

    PYTHONPATH=. python PATH/TO/pinning.py > names.yml
"""

import ast
import enum
import inspect
from pathlib import Path

import yaml
from pydantic import BaseModel

DOCUMENTED = {("bot.rules.definition", "rule"), ("bot.rules.definition", "Problem"), ("bot.rules.definition", "Given")}
"""Names that the manual offers, and that no test imports."""


def imported(module, name):
    """What `from module import name` gives."""
    return getattr(__import__(module, fromlist=[name]), name)


def names_used_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    modules = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "bot":
            for alias in node.names:
                yield node.module, alias.name
                if inspect.ismodule(value := imported(node.module, alias.name)):
                    modules[alias.asname or alias.name] = value
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = modules.get(node.value.id)
            if module and hasattr(module, node.attr):
                yield module.__name__, node.attr


class _Default:
    def __repr__(self):
        return "..."


def outline(function):
    """A signature without its types and default values, such as `async (a, b=..., *, c)`."""
    if inspect.isclass(function) and issubclass(function, BaseModel):
        function.model_rebuild()  # Until its first use, a model's signature shows no fields.
    parameters = [
        it.replace(annotation=it.empty, default=it.empty if it.default is it.empty else _Default())
        for it in inspect.signature(function).parameters.values()
    ]
    prefix = "async " if inspect.iscoroutinefunction(function) else ""
    return prefix + str(inspect.Signature(parameters))


def is_function(value):
    return callable(value) and inspect.isroutine(value)


def members(cls):
    """The names of a class's public fields, properties and methods, without those that libraries give it."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("bot.")]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    return sorted(name for name in names if not name.startswith(("_", "model_config", "model_post_init")))


def describe_class(cls, pinned):
    if issubclass(cls, enum.Enum):
        return {"members": {member.name: member.value for member in cls}}
    methods = {name: outline(getattr(cls, name)) for name in members(cls) if is_function(getattr(cls, name, None))}
    has_own_call = issubclass(cls, BaseModel) or inspect.isfunction(cls.__init__)
    description = {
        "call": outline(cls) if has_own_call else None,
        "bases": [name for name, value in pinned.items() if any(value is base for base in cls.__mro__[1:])],
        "attributes": [name for name in members(cls) if name not in methods],
        "methods": methods,
    }
    return {key: value for key, value in description.items() if value}


def describe(value, pinned):
    if inspect.isclass(value):
        return describe_class(value, pinned)
    if is_function(value):
        return {"call": outline(value)}
    return {}


if __name__ == "__main__":
    used = DOCUMENTED.union(*map(names_used_in, Path("tests").rglob("*.py")))
    pinned = {f"{module}:{name}": imported(module, name) for module, name in sorted(used)}
    pins = {place: describe(value, pinned) for place, value in pinned.items()}
    print(yaml.safe_dump(pins, sort_keys=False, default_flow_style=None, width=400), end="")
