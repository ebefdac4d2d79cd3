"""The variants of chrF and TER that only sacreBLEU's flags ask for."""

from rapidgram._kernels.scoring.ter import TerKernel
from rapidgram.compat.sacrebleu.metrics.ter import tercom_reader
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer
from rapidgram.metrics.chrf import Chrf
from rapidgram.metrics.ter import Ter


class ChrfVariant(Chrf):
    def __init__(self, usual: Chrf, whitespace: bool, eps_smoothing: bool) -> None:
        self._freeze(**usual._options, whitespace=whitespace, eps_smoothing=eps_smoothing)


class TercomTer(Ter):
    def __init__(self, *flags: bool, normalize: bool) -> None:
        name, lowercase = TercomTokenizer(*flags)._rules()
        self._freeze(lowercase=lowercase, tokenizer=name, normalize=normalize)

    def _compile(self) -> TerKernel:
        options = {"normalize": self.normalize, "skips_blanks": True}
        return TerKernel(tercom_reader(str(self.tokenizer), self.lowercase, **options))
