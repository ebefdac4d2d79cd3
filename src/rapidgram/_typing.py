"""The parts of ``typing`` that the core needs at run time, without importing it.

That import alone takes longer than loading rapidgram and scoring a first pair, and ``class C[T]``
brings it about. A module whose annotations name what only a type checker imports keeps them as
strings, with ``from __future__ import annotations``, or ``inspect.signature`` would fail on them.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Generic as Generic
    from typing import TypeVar as TypeVar
else:
    TypeVar = str

    class Generic:
        __slots__ = ()

        def __class_getitem__(cls, parameters: object) -> type:
            return cls
