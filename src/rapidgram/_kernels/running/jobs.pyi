from contextvars import ContextVar

from typing_extensions import disjoint_base

outer_cancellations: ContextVar[list[BaseException]]

@disjoint_base
class Job: ...
