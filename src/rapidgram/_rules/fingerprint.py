"""Tells callers' functions apart, in a way that holds from one process to the next.

A name is not enough: every lambda has the same one, and so have any two tokenizers of one class.
"""

import copyreg
import dis
import os
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

# Deep enough for a tokenizer's settings and vocabulary, but not for the weights of a model that
# a closure happens to reach.
MOST_NESTED_OBJECTS = 3

_PLAIN = (str, int, float, bool, type(None))
_SCRIPTS = ("__main__", "__mp_main__")

# A callable keeps its first fingerprint, even if it fills a cache as it works.
_known: WeakKeyDictionary[Callable[..., Any], str] = WeakKeyDictionary()


def fingerprint(function: Callable[..., Any]) -> str:
    with suppress(KeyError, TypeError):
        return _known[function]
    digest = _digest(function, 0, {})
    with suppress(TypeError):  # Not everything can be hashed or weakly referenced.
        _known[function] = digest
    return digest


def _digest(value: Any, depth: int, seen: dict[int, tuple[Any, str]]) -> str:
    """``seen`` also keeps each value alive, so that its id is not given to another."""
    if type(value) in _PLAIN:
        return repr(value)
    if type(value) is bytes:
        return blake2s(value).hexdigest()
    if id(value) not in seen:
        seen[id(value)] = value, "a cycle"
        parts = [_digest(part, deeper, seen) for part, deeper in _parts(value, depth)]
        text = repr([type(value).__qualname__, sorted(parts) if isinstance(value, Set) else parts])
        seen[id(value)] = value, blake2s(text.encode(), digest_size=6).hexdigest()
    return seen[id(value)][1]


def _parts(value: Any, depth: int) -> Iterator[tuple[Any, int]]:
    """Yield what the value is made of, each part with the number of objects that it lies in."""
    parts: Any = ()
    if isinstance(value, ModuleType):
        parts = [value.__name__]
    elif isinstance(value, type):
        methods = (each for each in vars(value).values() if isinstance(each, FunctionType))
        parts = [value.__name__, *(() if _is_fixed(value) else methods)]
    elif isinstance(value, (list, tuple, set, frozenset)):
        parts = value
    elif isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, CodeType):
        parts = value.co_code, value.co_consts, value.co_names
    elif isinstance(value, FunctionType):
        parts = _function_parts(value)
    elif isinstance(value, (MethodType, BuiltinMethodType)):
        parts = getattr(value, "__func__", value.__name__), value.__self__
    elif isinstance(value, partial):
        parts = value.func, value.args, value.keywords
    elif depth < MOST_NESTED_OBJECTS:
        parts, depth = _object_parts(value, is_outermost=depth == 0), depth + 1
    return ((part, depth) for part in parts)


def _function_parts(function: FunctionType) -> list[Any]:
    parts: list[Any] = [function.__code__, function.__defaults__, function.__kwdefaults__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            parts.append(cell.cell_contents)
    if _is_fixed(function):
        return [*parts, function.__qualname__]
    return [*parts, *map(function.__globals__.get, _global_names(function.__code__))]


def _is_fixed(definition: Any) -> bool:
    """Whether its name says what it is. A script or a notebook defines names again and again."""
    return "<" not in definition.__qualname__ and definition.__module__ not in _SCRIPTS


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def _object_parts(value: Any, is_outermost: bool) -> list[Any]:
    """Return what would be pickled of an object."""
    reducers: Mapping[type, Any] = copyreg.dispatch_table
    try:
        reduced = (
            reducers[type(value)](value) if type(value) in reducers else value.__reduce_ex__(4)
        )
    except Exception:
        # Nothing can be seen of it. Inside another object it is likely a lock or a file.
        return [os.urandom(8)] if is_outermost else []
    if isinstance(reduced, str):  # A function under a decorator such as `cache`.
        return [reduced, getattr(value, "__wrapped__", None)]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
