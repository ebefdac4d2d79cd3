"""The one rule under ``patch()``: a call that the drop-in refuses is repeated on the original."""

import inspect
import itertools
import warnings
from collections.abc import Callable
from typing import Any

from rapidgram._rules.errors import InputKeyError, InputTypeError, InputValueError
from rapidgram.compat._caller import level_of_caller
from rapidgram.compat._lost_rows import is_about_lost_rows
from rapidgram.compat._not_text import NotTextError
from rapidgram.compat._patching.helpers import altered_in
from rapidgram.compat._stand_ins import home

Function = Callable[..., Any]


class WouldDiffer(Exception):
    """The drop-in would answer this call, but not with the installed original's number."""


# These exact types: a subclass may be the caller's timeout, raised by a signal handler.
_REFUSALS = {
    AssertionError,
    AttributeError,
    IndexError,
    InputKeyError,
    InputTypeError,
    InputValueError,
    KeyError,
    NotTextError,
    OverflowError,
    TypeError,
    UnicodeDecodeError,
    ValueError,
    WouldDiffer,
    ZeroDivisionError,
}
_ENDLESS = {itertools.count, itertools.cycle, itertools.repeat}
_has_warned = False


def falling_back(ours: Function, theirs: Function) -> Function:
    """Return a function that tries `ours`, which must not read an iterator, before `theirs`."""
    altered = altered_in(inspect.unwrap(theirs).__module__)

    def call(*args: Any, **kwargs: Any) -> Any:
        cause = None
        try:
            if not altered:
                return ours(*args, **kwargs)
        except Exception as error:
            cause = _cause_of_loss(error)
        return _repeat(theirs, args, kwargs, cause)

    return dressed_as(theirs, call)


def falling_back_with_iterators(ours: Function, theirs: Function) -> Function:
    """The same for arguments that may be iterators, or lists of them: each side reads a copy."""
    altered = altered_in(inspect.unwrap(theirs).__module__)

    def call(*args: Any, **kwargs: Any) -> Any:
        if altered:
            return theirs(*args, **kwargs)
        again, named_again = args, kwargs
        if kinds := _iterator_types((*args, *kwargs.values())):
            if kinds & _ENDLESS:  # The originals stop at the shortest; we would read on.
                return theirs(*args, **kwargs)
            args, again = _tee_each(args)
            first, second = _tee_each(kwargs.values())
            named_again = dict(zip(kwargs, second, strict=True))
            kwargs = dict(zip(kwargs, first, strict=True))
        try:
            return ours(*args, **kwargs)
        except Exception as error:
            cause = _cause_of_loss(error)
        return _repeat(theirs, again, named_again, cause)

    return dressed_as(theirs, call)


def falling_back_if(can_run: Function, ours: Function, theirs: Function) -> Function:
    """The same for an original that needs Perl: where it cannot run, the drop-in's error stands."""
    with_original = falling_back_with_iterators(ours, theirs)

    def call(*args: Any, **kwargs: Any) -> Any:
        return (with_original if can_run(*args, **kwargs) else ours)(*args, **kwargs)

    return dressed_as(theirs, call)


def has_perl() -> bool:
    import shutil

    return shutil.which("perl") is not None


def shortcut(ours: Function, theirs: Function, owner: Any = None) -> Function:
    """As ``falling_back``, where `ours` skips steps of a class that callers may have replaced.

    That class is `owner` or, for a method, the first argument's.
    """
    altered = altered_in(inspect.unwrap(theirs).__module__)

    def call(*args: Any, **kwargs: Any) -> Any:
        cause = None
        try:
            if not (altered or (owner or args[0])._has_own_steps):
                return ours(*args, **kwargs)
        except Exception as error:
            cause = _cause_of_loss(error)
        return _repeat(theirs, args, kwargs, cause)

    return dressed_as(theirs, call)


def shortcut_with_iterators(ours: Function, theirs: Function, owner: Any = None) -> Function:
    def attempt(*args: Any, **kwargs: Any) -> Any:
        if (owner or args[0])._has_own_steps:
            raise WouldDiffer
        return ours(*args, **kwargs)

    return falling_back_with_iterators(attempt, theirs)


def _cause_of_loss(error: Exception) -> str | None:
    """Return why the original will lose rows, if it will. Raise what is no refusal."""
    if type(error) not in _REFUSALS:
        raise error
    return str(error) if is_about_lost_rows(error) else None


def _repeat(theirs: Function, args: Any, kwargs: dict[str, Any], cause: str | None) -> Any:
    global _has_warned
    result = theirs(*args, **kwargs)
    if cause and not _has_warned:
        _has_warned = True
        warnings.warn(
            f"{theirs.__module__.partition('.')[0]} leaves rows out of this score, with or "
            f"without rapidgram: {cause}. This warning is shown once.",
            stacklevel=level_of_caller(),
        )
    return result


def dressed_as(theirs: Function, call: Any) -> Function:
    """Give a stand-in its original's name and signature, and a home in which pickle finds it."""
    call.__module__ = home(theirs.__module__)
    call.__name__, call.__qualname__ = theirs.__name__, theirs.__qualname__
    call.__doc__, call.__annotations__ = theirs.__doc__, inspect.get_annotations(theirs)
    call.__wrapped__, call.__signature__ = theirs, inspect.signature(theirs)
    dressed: Function = call
    return dressed


def _iterator_types(values: tuple[Any, ...]) -> set[type]:
    kinds = set()
    for value in values:
        for item in value if type(value) is list or type(value) is tuple else (value,):
            if type(item) is not str and hasattr(item, "__next__"):
                kinds.add(type(item))
    return kinds


def _tee_each(values: Any, depth: int = 2) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Return the values twice, with separate copies of the iterators down to this depth."""
    pairs = [_tee(value, depth) for value in values]
    return tuple(first for first, _ in pairs), tuple(second for _, second in pairs)


def _tee(value: Any, depth: int) -> tuple[Any, ...]:
    is_iterator = hasattr(value, "__next__")
    if depth > 1 and (is_iterator or type(value) in (list, tuple)):
        return tuple(map(iter if is_iterator else type(value), _tee_each(value, depth - 1)))
    return itertools.tee(value) if is_iterator else (value, value)
