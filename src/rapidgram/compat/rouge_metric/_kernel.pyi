from typing import final

from rapidgram.compat.rouge155._counter import ScriptCounter

@final
class ShareKernel(ScriptCounter): ...
