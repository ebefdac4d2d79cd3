"""A folder of summaries, converted as it is read where pyrouge would make converted copies."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from rapidgram.compat.rouge155._script.formats import from_see
from rapidgram.compat.rouge155._script.rows import Summary, decoded, read_summary


class SummaryFolder(NamedTuple):
    path: Any
    conversions: tuple[Callable[[str], str], ...] = ()

    def then(self, conversion: Callable[[str], str]) -> SummaryFolder:
        return SummaryFolder(self.path, (*self.conversions, conversion))

    def converted(self, name: str) -> Summary:
        summary = read_summary(os.path.join(self.path, name))
        for convert in self.conversions:
            summary = Summary(summary.source, convert(decoded(summary)).encode())
        return summary

    def as_scored(self, name: str) -> Summary:
        return from_see(self.converted(name))


class FolderAttribute:
    """``system_dir`` or ``model_dir``. Setting one starts again from the files as they are."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, scorer: Any, owner: type | None = None) -> Any:
        if scorer is None:
            return self
        folder = scorer._folders.get(self._name, SummaryFolder(None))
        if folder.conversions:
            # Programs delete what pyrouge returns here, which must not be their own summaries.
            raise AttributeError(
                f"after a conversion pyrouge's {self._name} is a temporary copy, "
                f"and rapidgram makes no copy of {folder.path}"
            )
        return folder.path

    def __set__(self, scorer: Any, path: Any) -> None:
        if not os.path.exists(path):
            raise FileNotFoundError(f"{self._name} cannot be {path}, which does not exist")
        scorer._folders = scorer._folders | {self._name: SummaryFolder(path)}
