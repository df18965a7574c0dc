"""Declaring a class of values."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(cls: type[Class]) -> type[Class]:
    """Make a dataclass that is compared and hashed by its fields. The type checker refuses any change to one.

    `dataclass(frozen=True)` compiles six methods for each class, which took a quarter of a whole `relnote check`.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works out a signature to use as one.
    made: Any = dataclass(eq=False, repr=False)(cls)
    compared = [each for each in fields(made) if each.compare]
    key = attrgetter("__class__", *(each.name for each in compared))
    hashed = attrgetter("__class__", *(each.name for each in compared if each.hash is not False))
    made.__eq__ = lambda self, other: type(self) is type(other) and key(self) == key(other)
    made.__hash__ = lambda self: hash(hashed(self))
    made.__repr__ = _describe
    return cls


def _describe(value: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({shown})"
