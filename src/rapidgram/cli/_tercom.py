"""TER on Tercom's tokens, for the flags that ask for sacreBLEU's treatment of punctuation."""

from rapidgram._kernels.scoring.ter import TerKernel
from rapidgram.compat.sacrebleu.metrics.ter import tercom_reader
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer
from rapidgram.metrics.ter import Ter


class TercomTer(Ter):
    def __init__(self, *flags: bool, normalize: bool) -> None:
        name, lowercase = TercomTokenizer(*flags)._rules()
        self._freeze(lowercase=lowercase, tokenizer=name, normalize=normalize)

    def _compile(self) -> TerKernel:
        options = {"normalize": self.normalize, "skips_blanks": True}
        return TerKernel(tercom_reader(str(self.tokenizer), self.lowercase, **options))
