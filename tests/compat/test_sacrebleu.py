"""The sacrebleu drop-in against the original."""

import inspect
import pickle
from collections import Counter
from functools import partial
from importlib import import_module
from itertools import zip_longest
from operator import attrgetter, methodcaller

import numpy as np
import pytest
import sacrebleu as theirs
from hypothesis import given
from hypothesis import strategies as st

from rapidgram.compat import sacrebleu as ours
from support import corpora, strategies
from support.exact import exact
from support.outcomes import assert_alike

pytestmark = pytest.mark.properties

alike = partial(assert_alike, ours, theirs)

TOKENIZERS = {
    "13a": "Tokenizer13a",
    "zh": "TokenizerZh",
    "intl": "TokenizerV14International",
    "char": "TokenizerChar",
    "none": "NoneTokenizer",
}
ROWS = st.one_of(
    strategies.text_rows(st.one_of(strategies.SHORT, st.sampled_from([20, 65]))),
    strategies.awkward_rows(),
)
SMOOTHING = {
    "smooth_method": st.sampled_from(["none", "floor", "add-k", "exp"]),
    "smooth_value": st.sampled_from([None, 0, 0.0, 0.3, 2]),
    "lowercase": st.booleans(),
    "tokenize": st.sampled_from(list(TOKENIZERS)),
}
ORDERS = {
    "char_order": st.sampled_from([1, 3, 9]),
    "word_order": st.integers(0, 3),
    "beta": st.sampled_from([0, 1, 2.0, 0.3, 3]),
    "eps_smoothing": st.booleans(),
}


def options(shared, **more):
    return st.fixed_dictionaries({}, optional=shared | more)


CLASS_OPTIONS = {
    "BLEU": options(SMOOTHING, max_ngram_order=st.integers(1, 6), effective_order=st.booleans()),
    "CHRF": options(ORDERS, lowercase=st.booleans(), whitespace=st.booleans()),
}
FUNCTION_OPTIONS = {
    "bleu": options(SMOOTHING, use_effective_order=st.booleans()),
    "chrf": options(ORDERS, remove_whitespace=st.booleans()),
}
FIELDS = (
    *("name", "score", "counts", "totals", "precisions", "bp", "sys_len", "ref_len", "ratio"),
    *("prec_str", "char_order", "word_order", "beta", "_mean", "_ci"),
)
HYPOTHESES = ["the bus was late today", "we ate cold bread at noon", "It rained (again)."]
REFERENCES = [["the bus was early today", "we ate warm bread at noon", "it rained again ."]]


def described(score):
    fields = {name: getattr(score, name) for name in FIELDS if hasattr(score, name)}
    return fields, repr(score), score.format(4, True), score.format(1, False, "a:b|c:d", True)


def signed(metric, score):
    signature = metric.get_signature()
    return described(score), str(signature), signature.format(short=True), signature.info


def streams(references):
    return list(zip_longest(*references))


def submodule(package, path):
    return import_module(f"{package.__name__}.{path}")


@pytest.mark.parametrize("name", FUNCTION_OPTIONS)
@given(strategies.corpora_of(ROWS), st.data())
def test_functions(name, corpus, data):
    hypotheses, references = corpus
    chosen = data.draw(FUNCTION_OPTIONS[name])
    for function, arguments in [
        (f"sentence_{name}", (hypotheses[0], references[0])),
        (f"sentence_{name}", (hypotheses[0], [None, *references[0]])),
        (f"corpus_{name}", (hypotheses, streams(references))),
    ]:
        alike(lambda m, f=function, a=arguments: described(getattr(m, f)(*a, **chosen)))
    alike(lambda m: described(m.raw_corpus_bleu(hypotheses, streams(references))))


@pytest.mark.parametrize("name", CLASS_OPTIONS)
@given(strategies.corpora_of(ROWS), st.data())
def test_classes(name, corpus, data):
    hypotheses, references = corpus
    chosen = data.draw(CLASS_OPTIONS[name])

    def use(module):
        metric = getattr(module, name)(**chosen, references=streams(references))
        return [
            signed(metric, metric.corpus_score(hypotheses, None)),
            metric._extract_corpus_statistics(hypotheses, None),
            signed(metric, metric.sentence_score(hypotheses[0], references[0])),
        ]

    def resample(module):
        # With a match in every row, no resample is 0, which the original's chrF cannot average.
        rows = [[f"a {text}" for text in row] for row in references]
        metric = getattr(module, name)(**chosen)
        score = metric.corpus_score([f"a {text}" for text in hypotheses], streams(rows), 5)
        return signed(metric, score)

    assert exact(use(ours)) == exact(use(theirs))
    assert exact(resample(ours)) == exact(resample(theirs))


def test_chrf_has_an_interval_when_some_resamples_are_0():
    score = ours.CHRF().corpus_score(["a", "b"], [["a", "c"]], n_bootstrap=1000)
    assert 45 < score._mean < 55
    assert score._ci == 50


@pytest.mark.parametrize("name", CLASS_OPTIONS)
@given(strategies.corpora_of(ROWS), st.data())
def test_a_subclass_can_replace_a_step(name, corpus, data):
    hypotheses, references = corpus
    chosen = data.draw(CLASS_OPTIONS[name])

    def use(module):
        class Backwards(getattr(module, name)):
            def _preprocess_segment(self, sent):
                return super()._preprocess_segment(sent[:0:-1])

        metric = Backwards(**chosen, references=streams(references))
        return [
            described(metric.corpus_score(hypotheses, None)),
            described(metric.sentence_score(hypotheses[0], references[0])),
        ]

    alike(use)


@pytest.mark.parametrize("corpus", corpora.TRANSLATION)
def test_real_text(corpus):
    hypotheses, references = corpora.sample(corpus, 40)
    for tokenize in TOKENIZERS:
        score = methodcaller("corpus_bleu", hypotheses, streams(references), tokenize=tokenize)
        alike(lambda m, score=score: described(score(m)))
    alike(lambda m: described(m.corpus_chrf(hypotheses, streams(references), word_order=2)))
    alike(lambda m: list(map(described, map(m.sentence_bleu, hypotheses, references, strict=True))))
    alike(lambda m: list(map(described, map(m.sentence_chrf, hypotheses, references, strict=True))))


@pytest.mark.parametrize("name", TOKENIZERS)
@given(strategies.TEXTS)
def test_tokenizer_classes(name, text):
    def use(module):
        tokenizer = getattr(submodule(module, f"tokenizers.tokenizer_{name}"), TOKENIZERS[name])()
        return tokenizer(text), tokenizer.signature()

    alike(use)


def test_which_characters_are_chinese():
    points = [*range(0x3300), *range(0x3300, 0x21000, 13)]
    test = attrgetter("TokenizerZh._is_chinese_char")
    alike(lambda m: list(map(test(submodule(m, "tokenizers.tokenizer_zh")), map(chr, points))))


@given(strategies.TEXTS, st.integers(1, 4), st.booleans())
def test_ngram_helpers(text, order, whitespace):
    def use(module):
        helpers = submodule(module, "metrics.helpers")
        return [
            helpers.extract_all_word_ngrams(text, 1, order),
            helpers.extract_all_char_ngrams(text, order, whitespace),
            module.extract_word_ngrams(text.split(), order),
            module.extract_char_ngrams(text, order, whitespace),
            module.CHRF()._remove_punctuation(text),
        ]

    alike(use)


@pytest.mark.parametrize("name", CLASS_OPTIONS)
@pytest.mark.parametrize("seed", [None, "7"])
def test_confidence_intervals(name, seed, monkeypatch):
    if seed:
        monkeypatch.setenv("SACREBLEU_SEED", seed)

    def use(module):
        metric = getattr(module, name)()
        return signed(metric, metric.corpus_score(HYPOTHESES * 9, [REFERENCES[0] * 9], 100))

    alike(use)


@pytest.mark.parametrize("test_type", ["bs", "ar"])
@pytest.mark.parametrize("cached", [False, True])
def test_paired_tests_take_our_metrics(test_type, cached):
    def use(module):
        kept, given = (REFERENCES, None) if cached else (None, REFERENCES)
        metrics = {name: getattr(module, name)(references=kept) for name in CLASS_OPTIONS}
        systems = [("base", HYPOTHESES), ("other", [text[4:] for text in HYPOTHESES])]
        test = submodule(module, "significance").PairedTest(systems, metrics, given, test_type, 50)
        signatures, table = test()
        return signatures, [[getattr(cell, "__dict__", cell) for cell in c] for c in table.values()]

    alike(use)


@pytest.mark.parametrize(
    "call",
    [
        lambda m: m.corpus_bleu([], [[]]),
        lambda m: m.corpus_bleu(np.array(["a"]), [["a"]]),
        lambda m: m.corpus_bleu([["a"]], [["a"]]),
        lambda m: m.corpus_bleu(["a", None], [["a", "b"]]),
        lambda m: m.corpus_bleu(["a"], [[["a"]]]),
        lambda m: m.corpus_bleu(["a", 1], [["a", "b"]]),
        lambda m: m.corpus_bleu(["a", "b"], [["a", np.nan]]),
        lambda m: m.corpus_bleu(["a"], [np.array(["a"])]),
        lambda m: m.corpus_chrf(["a"], [["b"], np.array(["a"])]),
        lambda m: m.sentence_bleu("a", ["a", ["a"]]),
        lambda m: m.CHRF(references=np.array([["a b"]])).corpus_score(["a"], None),
        lambda m: m.CHRF(references=zip_longest(["a", "b"], ["c"])).corpus_score(["b", "d"], None),
        lambda m: m.CHRF(references=[map(str.strip, ["a\n"])]).corpus_score(["a"], None),
        lambda m: m.CHRF(references=[]).corpus_score(["a"], [["a"]]),
        lambda m: m.CHRF()._extract_corpus_statistics(np.array(["a", "b"]), [["a", "c"]]),
        lambda m: m.BLEU()._aggregate_and_compute([[5, 5, *[0.1] * 4, *[0.7] * 4]] * 30),
        lambda m: m.BLEU()._check_sentence_score_args("a", ["a"]),
        lambda m: m.BLEU()._check_corpus_score_args(["a"], [["a"]]),
        lambda m: m.corpus_bleu(["a"], []),
        lambda m: m.corpus_bleu(["a"], None),
        lambda m: m.sentence_bleu("a", "a"),
        lambda m: m.sentence_bleu("a", []),
        lambda m: m.sentence_bleu([5, 6], [[5, 6]]),
        lambda m: m.sentence_bleu("a", [["a"]]),
        lambda m: m.sentence_chrf("a", np.array(["a"])),
        lambda m: m.sentence_bleu("a", ["a"], tokenize=str.split),
        lambda m: m.sentence_bleu("a", ["a"], smooth_method="other"),
        lambda m: m.sentence_bleu("a x", ["a b"], smooth_method="floor", smooth_value=-1),
        lambda m: m.BLEU(tokenize="other"),
        lambda m: m.BLEU(smooth_method="other"),
        lambda m: m.BLEU().get_signature(),
        lambda m: m.BLEU(tokenize="ja-mecab").tokenizer_signature,
        lambda m: m.BLEU(trg_lang="zh").tokenizer_signature,
        lambda m: m.BLEU(trg_lang="zh", tokenize="char").tokenizer_signature,
        lambda m: m.sentence_bleu("a", ["a b c d", ""]),
        lambda m: m.corpus_chrf(["abc", "junk junk"], [["abc", ""]]),
        lambda m: m.corpus_bleu(["good night"], [["good night"]]).score,
        lambda m: m.sentence_bleu("good night", ["good night"]).score,
        lambda m: m.sentence_bleu("tea", [" "]),
        lambda m: m.sentence_chrf("warm bread", ["cold soup", "warm bread"]),
        lambda m: m.sentence_chrf("a\ud83d", ["a\ud83d b"]),
        lambda m: (
            m.sentence_bleu("这开的花儿真美丽啊", ["这花儿开的真美丽啊"], tokenize="zh").score
        ),
        lambda m: m.corpus_bleu(["a b c"], [["a b"]], "exp", 0.0, tokenize="intl").score,
        lambda m: (m.__version__, list(m.BLEU.TOKENIZERS), m.BLEU.SMOOTH_DEFAULTS),
    ],
)
def test_edges_and_errors(call):
    alike(call)


@pytest.mark.parametrize("function", [ours.corpus_bleu, ours.corpus_chrf])
@pytest.mark.parametrize(
    ("hypotheses", "references", "error"),
    [
        (["a b", "c d"], [["a b"], ["c d"]], ValueError),
        (["a b"], [["a b", "c d"]], ValueError),
        (["a b", "c d"], [["a b", "c d"], ["a b"]], ValueError),
        (["a b", "c d"], ["a b", "c d"], TypeError),
    ],
)
def test_references_that_would_be_cut_short_raise(function, hypotheses, references, error):
    with pytest.raises(error, match=r"references\[k\]\[i\] is reference k of hypotheses\[i\]"):
        function(hypotheses, references)


def test_other_input_that_would_be_dropped_raises():
    with pytest.raises(TypeError, match="hypotheses must be a list"):
        ours.corpus_bleu("a b", [["a b"]])
    with pytest.raises(ValueError, match="segment 1 is None"):
        ours.corpus_bleu(["a", "b"], [["a", None]])
    with pytest.raises(ValueError, match="no reference"):
        ours.sentence_bleu("a", [None])


def test_warnings_go_to_sacrebleus_logger(caplog):
    def count(module):
        counts = []
        for call in (
            lambda: module.corpus_bleu(["a ."] * 99, [["a"] * 99]),
            lambda: module.corpus_bleu(["a ."] * 100, [["a"] * 100]),
            lambda: module.corpus_bleu(["a ."] * 100, [["a"] * 100], force=True),
            lambda: module.BLEU().sentence_score("a", ["a"]),
            lambda: module.BLEU(trg_lang="zh", tokenize="13a"),
        ):
            caplog.clear()
            call()
            counts.append({record.name for record in caplog.records})
        return counts

    alike(count)


def test_attributes_can_change_after_construction():
    def use(module):
        metric = module.BLEU()
        metric.lowercase, metric.max_ngram_order = True, 2
        before = described(metric.corpus_score(HYPOTHESES, REFERENCES))
        metric.tokenizer = lambda line: line.replace("a", " ")
        return before, described(metric.corpus_score(HYPOTHESES, REFERENCES))

    alike(use)


@pytest.mark.parametrize("method", ["none", "floor", "add-k", "exp"])
@pytest.mark.parametrize("kind", [list, np.array, partial(np.array, dtype=np.float32)])
def test_summed_counts_give_a_score(method, kind):
    def use(module):
        assert "smooth_method" in inspect.getfullargspec(module.BLEU.compute_bleu).args
        counts, totals = kind([4, 3, 0, 0]), kind([5, 4, 3, 2])
        return described(module.BLEU.compute_bleu(counts, totals, 5, 7, method)), counts, totals

    alike(use)


def test_mbr_can_weight_the_cached_ngrams():
    def use(module):
        bleu, chrf = module.BLEU(effective_order=True), module.CHRF(word_order=1)
        streams = [[reference] for reference in REFERENCES[0]]
        (pooled,) = bleu._cache_references(streams)
        for ngram in pooled["ref_ngrams"]:
            pooled["ref_ngrams"][ngram] *= 0.3
        (cached,) = chrf._cache_references(streams)
        weighted = Counter({gram: n / 3 for gram, n in cached["ref_ngrams"][0][1].items()})
        counts = chrf._get_match_statistics(module.extract_char_ngrams(HYPOTHESES[0], 2), weighted)
        return [
            bleu._compute_segment_statistics(bleu._preprocess_segment(HYPOTHESES[0]), pooled),
            cached,
            counts,
            chrf._compute_f_score(counts * chrf.order),
        ]

    alike(use)


@pytest.mark.parametrize("name", CLASS_OPTIONS)
def test_metrics_methods_and_scores_pickle(name):
    metric = getattr(ours, name)(references=REFERENCES)
    score = metric.corpus_score(HYPOTHESES, None)
    method, copied = pickle.loads(pickle.dumps((metric.corpus_score, score)))
    assert described(method(HYPOTHESES, None)) == described(copied) == described(score)


@pytest.mark.parametrize(
    "name",
    [
        *("corpus_bleu", "sentence_bleu", "raw_corpus_bleu", "corpus_chrf", "sentence_chrf"),
        *("BLEU", "BLEU.compute_bleu", "BLEU.corpus_score", "BLEU.sentence_score", "CHRF"),
        *("metrics.BLEUScore", "metrics.CHRFScore", "metrics.BLEUScore.format"),
    ],
)
def test_signatures(name):
    def parameters(module):
        found = inspect.signature(attrgetter(name)(module)).parameters
        return [(parameter.name, parameter.default) for parameter in found.values()]

    alike(parameters)


def test_the_rest_of_sacrebleu_is_the_original():
    assert ours.smart_open is theirs.smart_open
    assert submodule(ours, "utils").smart_open is theirs.smart_open
    assert ours.metrics.METRICS == {"BLEU": ours.BLEU, "CHRF": ours.CHRF, "TER": ours.TER}
    assert not hasattr(ours, "compute_bleu")
    with pytest.raises(ModuleNotFoundError):
        submodule(ours, "no_such_module")
