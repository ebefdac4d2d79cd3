"""pyrouge's one class."""

import logging
import os
import re
from typing import Any

from rapidgram.compat._originals import import_original
from rapidgram.compat.pyrouge._folders import FolderAttribute, SummaryFolder
from rapidgram.compat.pyrouge._markup import configuration, see_page
from rapidgram.compat.pyrouge._pairing import Folder, pair_files
from rapidgram.compat.rouge155._script.options import parse_for_wrapper
from rapidgram.compat.rouge155._script.rows import Row, score_rows

_DEFAULT_ARGUMENTS = "-c 95 -2 -1 -U -r 1000 -n 4 -w 1.2 -a"
_MEASURES = {"R": "recall", "P": "precision", "F": "f_score"}
# As in pyrouge, only systems with a number for an id, and only intervals of 95%.
_AVERAGE = re.compile(
    r"^\d+ (ROUGE-\S+) Average_([RPF]): (\d\.\d+) \(95%-conf\.int\. (\d\.\d+) - (\d\.\d+)\)",
    re.MULTILINE,
)


class Rouge155:
    """Scores the files of ``system_dir`` against those of ``model_dir``.

    The first group of ``system_filename_pattern`` captures a document's id, for which ``#ID#``
    stands in ``model_filename_pattern``.

    Args:
        rouge_dir: Not needed. If its table of WordNet's exceptions is empty, none are used.
        rouge_args: The script's flags, in place of the defaults and of those given to a method.
            ``-m`` is always added.
        log_level: Accepted because pyrouge's forks have it. Nothing is logged.
    """

    system_dir = FolderAttribute()
    model_dir = FolderAttribute()

    def __init__(
        self,
        rouge_dir: Folder | None = None,
        rouge_args: str | None = None,
        log_level: int | None = None,
    ) -> None:
        self.log = logging.getLogger("global")
        self.home_dir = rouge_dir
        self.data_dir = os.path.join(rouge_dir, "data") if rouge_dir else None
        quoted = re.match('"(.+)"', rouge_args or "")
        self.args = quoted[1] if quoted else rouge_args or None
        self.system_filename_pattern: str | None = None
        self.model_filename_pattern: str | None = None
        self.config_file: str | None = None
        self._folders: dict[str, SummaryFolder] = {}

    def convert_and_evaluate(
        self, system_id: Any = 1, split_sentences: bool = False, rouge_args: str | None = None
    ) -> str:
        """Return the script's output for plain text files with one sentence a line."""
        for name, folder in self._folders.items():
            if self.convert_text_to_rouge_format in folder.conversions:
                raise ValueError(
                    f"{folder.path} is converted already, and pyrouge loses all of its text by "
                    f"converting it twice: set {name} again, or call evaluate()"
                )
        unconverted = self._folders
        try:
            if split_sentences:
                self.split_sentences()
            self._convert(self.convert_text_to_rouge_format)
            return self.evaluate(system_id, rouge_args)
        except BaseException:
            self._folders = unconverted  # So that the call can be corrected and made again.
            raise

    def evaluate(self, system_id: Any = 1, rouge_args: str | None = None) -> str:
        """Return the script's output for files in its HTML format."""
        own_flags = self.args or rouge_args
        words = [*(own_flags or _DEFAULT_ARGUMENTS).split(), "-m"]
        # pyrouge names its data folder only among its default flags.
        data_folder = (own_flags and os.environ.get("ROUGE_EVAL_HOME")) or self.data_dir
        options = parse_for_wrapper(words, exceptions=True, data_folder=data_folder)
        systems, system_pattern, models, model_pattern = self._settings()
        pairs = pair_files(systems.path, system_pattern, models.path, model_pattern)
        rows = [
            Row(str(number), systems.as_scored(name), list(map(models.as_scored, references)))
            for number, (name, references) in enumerate(pairs, 1)
        ]
        return str(score_rows(rows, options, str(system_id or 1)))

    def output_to_dict(self, output: str) -> dict[str, float]:
        """Return the averages, as ``rouge_1_f_score``, and their bounds, as ``_cb`` and ``_ce``."""
        figures: dict[str, float] = {}
        for label, measure, *values in _AVERAGE.findall(output):
            key = f"{label.lower().replace('-', '_')}_{_MEASURES[measure]}"
            figures.update(zip([key, f"{key}_cb", f"{key}_ce"], map(float, values), strict=True))
        return figures

    def split_sentences(self) -> None:
        """Have the texts split into sentences by nltk's Punkt, which needs its English data."""
        tokenize = import_original("nltk.tokenize", "Punkt's sentences").sent_tokenize
        # pyrouge's clean-up takes "|" for a line break.
        self._convert(lambda text: "\n".join(tokenize(" ".join(text.replace("|", " ").split()))))

    @staticmethod
    def convert_text_to_rouge_format(text: str, title: str = "dummy title") -> str:
        """Return a text with one sentence a line in the script's HTML format."""
        return see_page(text, title)

    @staticmethod
    def convert_summaries_to_rouge_format(input_dir: Folder, output_dir: Folder) -> None:
        """Write each file of one folder to another, in the script's HTML format."""
        folder = SummaryFolder(input_dir).then(see_page)
        os.makedirs(output_dir, exist_ok=True)
        for name in os.listdir(input_dir):
            page = folder.converted(name).text
            with open(os.path.join(output_dir, name), "wb") as file:
                file.write(page)

    @staticmethod
    def write_config_static(
        system_dir: Folder,
        system_filename_pattern: str,
        model_dir: Folder,
        model_filename_pattern: str,
        config_file_path: Folder,
        system_id: Any = None,
    ) -> None:
        """Write the script's XML configuration for files in its HTML format."""
        pairs = pair_files(system_dir, system_filename_pattern, model_dir, model_filename_pattern)
        with open(config_file_path, "wb") as file:
            file.write(configuration(system_id, system_dir, model_dir, pairs).encode())

    def _convert(self, conversion: Any) -> None:
        self._folders = {name: folder.then(conversion) for name, folder in self._folders.items()}

    def _settings(self) -> list[Any]:
        settings = {
            "system_dir": self._folders.get("system_dir"),
            "system_filename_pattern": self.system_filename_pattern,
            "model_dir": self._folders.get("model_dir"),
            "model_filename_pattern": self.model_filename_pattern,
        }
        if missing := [name for name, value in settings.items() if value is None]:
            raise ValueError(f"set {' and '.join(missing)} before evaluating")
        return list(settings.values())
