from typing import final

from rapidgram._kernels.bulk.grid import Grid

@final
class BleuGrid(Grid): ...
