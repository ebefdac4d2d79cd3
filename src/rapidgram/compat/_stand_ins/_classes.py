"""Stand-ins for classes: the original's subclass, in which some methods try the drop-in first.

Both sides work on the one instance, so either can take over from the other at any call.
"""

from abc import ABCMeta
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rapidgram.compat._stand_ins import home
from rapidgram.compat._stand_ins._calls import Function

Guard = Callable[[Function, Function], Function]
Watcher = Callable[[Any, str], bool]


class _StandInType(ABCMeta):
    """Sets ``_has_own_steps`` on a class once a caller replaces a step that our kernels skip."""

    _replaces: type
    _steps: frozenset[str]
    _state: frozenset[str]

    def __init__(cls, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # dill rebuilds a subclass from this attribute, even if it is a generic base's.
        cls.__orig_bases__ = vars(cls).get("__orig_bases__", cls.__bases__)
        stand_in = next(filter(_is_stand_in, cls.__mro__))
        added = set(cls.__mro__) - set(stand_in.__mro__)
        replaces_steps = any(not cls._steps.isdisjoint(vars(base)) for base in added)
        if replaces_steps or cls is stand_in:
            cls._has_own_steps = replaces_steps
        elif "_has_own_steps" in vars(cls):  # The drop-in's verdict counts the original's methods.
            del cls._has_own_steps

    def __setattr__(cls, name: str, value: Any) -> None:
        is_theirs = _is_stand_in(cls) and name in _names_in(cls._replaces) - cls._state
        if is_theirs or name in cls._steps:
            cls._has_own_steps = True
        super().__setattr__(name, value)

    def __subclasscheck__(cls, subclass: type) -> bool:
        """Count objects made before ``patch()``, and those that a drop-in makes itself."""
        accepted = cls.__bases__ if _is_stand_in(cls) else (cls,)
        return any(type.__subclasscheck__(base, subclass) for base in accepted)


def stand_in_class(
    ours: type,
    theirs: type,
    guards: dict[str, Guard],
    *,
    attempts: dict[str, Function] | None = None,
    attributes: dict[str, Any] | None = None,
    more_steps: Iterable[str] = (),
    state: Iterable[str] = (),
    watchers: Mapping[str, Watcher] | None = None,
    before_own_steps: Callable[[Any], object] = lambda instance: None,
) -> type:
    """Return the class that takes the place of `theirs`.

    Args:
        guards: How each of these methods joins the two sides. The rest are the original's.
        attempts: What to try in place of a method of `ours`.
        attributes: Further class attributes.
        more_steps: Names that count as steps, besides private methods and constants.
        state: Class attributes that are no steps, since the original sets them itself.
        watchers: Called before an instance's attribute is set; True means it has its own steps.
        before_own_steps: Finishes the work that an instance has put off, before such a change.
    """
    steps = {name for name in _names_in(theirs) if name.startswith("_") or name.isupper()}
    steps = steps.union(more_steps).difference(state)
    namespace: dict[str, Any] = {"__module__": home(theirs.__module__), "__doc__": theirs.__doc__}
    namespace |= {"_replaces": theirs, "_steps": frozenset(steps), "_state": frozenset(state)}
    namespace |= attributes or {}
    foreign = _replaced_methods(theirs)
    for name, guard in guards.items():
        # An older release may lack it.
        if hasattr(theirs, name) and name not in foreign:
            attempt = (attempts or {}).get(name) or getattr(ours, name)
            namespace[name] = guard(attempt, getattr(theirs, name))
            namespace[name].__qualname__ = f"{theirs.__name__}.{name}"  # Not a base class's.
    watched: dict[str, Watcher] = dict.fromkeys(steps, lambda *_: True)
    watched |= watchers or {}

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if name in watched and watched[name](self, name):
            before_own_steps(self)
            self._has_own_steps = True
        super(stand_in, self).__setattr__(name, value)

    if watched:
        namespace["__setattr__"] = __setattr__
    stand_in: type[Any] = _StandInType(theirs.__name__, (theirs, ours), namespace)
    if foreign:
        stand_in._has_own_steps = True
    return stand_in


def _replaced_methods(kind: type) -> set[str]:
    """Return the methods that a program put into an original's class before ``patch()``."""
    package = home(kind.__module__)
    return {
        name
        for base in kind.__mro__[:-1]
        for name, value in vars(base).items()
        if callable(value) and home(getattr(value, "__module__", None) or "") != package
    }


def _is_stand_in(kind: type) -> bool:
    """Tell a stand-in from a caller's subclass of one."""
    return "_replaces" in vars(kind)


def _names_in(kind: type) -> set[str]:
    names = {name for base in kind.__mro__ for name in vars(base)}
    return {name for name in names if not name.startswith(("__", "_abc_"))}
