from typing import final

from rapidgram._kernels.grids.grid import Grid

@final
class RougeGrid(Grid): ...
