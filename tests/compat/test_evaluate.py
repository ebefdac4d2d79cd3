"""The evaluate drop-in.

evaluate fetches its metrics from a hub, so they are checked against values recorded from it, and
against the packages that its metrics call.
"""

import copy
import math
import pickle
from itertools import zip_longest

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from rouge_score import rouge_scorer, scoring
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from rapidgram.compat import evaluate
from support import strategies
from support.exact import exact

pytestmark = [pytest.mark.properties, pytest.mark.filterwarnings("ignore:rouge-score's tokenizer")]

NAMES = ["bleu", "rouge", "sacrebleu", "chrf"]
CORPORA = strategies.corpora_of(
    st.one_of(strategies.text_rows(strategies.SHORT), strategies.awkward_rows())
)
PREDICTIONS = ["the bus was late today", "we ate cold bread", "it rained all day long"]
REFERENCES = ["the bus was late", "we ate warm bread", "it rained all night"]


def compute(name, predictions, references, **options):
    metric = evaluate.load(name, seed=0)
    return metric.compute(predictions=predictions, references=references, **options)


@pytest.mark.parametrize(
    ("prediction", "references", "options", "expected"),
    [
        ("a b c d", ["a b", "a b c d e"], {}, 1.0),
        ("a b c x e", ["a b c d e f"], {}, 0.0),
        ("a b c x e", ["a b c d e f"], {"smooth": True}, 0.43989172475842214),
        ("x", ["y"], {"smooth": True}, 0.8408964152537145),
        ("co-\n", ["co"], {"max_order": 1}, 1.0),
        ("a,b", ["a , b"], {"max_order": 1, "tokenizer": str.split}, 0.0),
        ("abcd", ["ABCD"], {"tokenizer": str.lower}, 1.0),
    ],
)
def test_recorded_bleu(prediction, references, options, expected):
    score = compute("bleu", [prediction], [references], **options)["bleu"]
    assert type(score) is float
    assert abs(score - expected) <= math.ulp(expected)  # The C library's last bit.


def test_bleus_fields():
    assert exact(compute("bleu", ["a b x"], ["a b c d"], max_order=2)) == exact(
        {
            "bleu": math.exp(0.5 * math.log(2 / 3) + 0.5 * math.log(0.5)) * math.exp(1 - 1 / 0.75),
            "precisions": [2 / 3, 0.5],
            "brevity_penalty": math.exp(1 - 1 / 0.75),
            "length_ratio": 0.75,
            "translation_length": 3,
            "reference_length": 4,
        }
    )


@given(CORPORA)
def test_bleu_counts_like_sacrebleu_but_for_the_reference_length(corpus):
    predictions, references = corpus
    result = compute("bleu", predictions, references, smooth=True)
    tokenize = Tokenizer13a()
    rows = [list(map(tokenize, row)) for row in references]
    counted = sacrebleu.raw_corpus_bleu(list(map(tokenize, predictions)), list(zip_longest(*rows)))
    counts = zip(counted.counts, counted.totals, strict=True)
    assert result["precisions"] == [(matches + 1) / (total + 1) for matches, total in counts]
    assert result["translation_length"] == counted.sys_len
    assert result["reference_length"] == sum(min(len(r.split()) for r in row) for row in rows)


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize(("prediction", "reference"), [("tea", " "), ("", "tea"), ("", "")])
def test_blank_text_scores_0_with_finite_fields(prediction, reference, smooth):
    result = compute("bleu", [prediction], [reference], smooth=smooth)
    assert result["bleu"] == 0.0
    assert np.isfinite(np.hstack(list(result.values()))).all()


@given(CORPORA, st.booleans())
def test_sacrebleu_and_chrf(corpus, flag):
    predictions, references = corpus
    streams = list(zip_longest(*references))
    padded = list(zip(*streams, strict=True))

    result = compute("sacrebleu", predictions, padded, lowercase=flag, smooth_method="add-k")
    score = sacrebleu.corpus_bleu(predictions, streams, "add-k", lowercase=flag)
    names = ["score", "counts", "totals", "precisions", "bp", "sys_len", "ref_len"]
    assert exact(result) == exact({name: getattr(score, name) for name in names})

    result = compute("chrf", predictions, padded, word_order=2, eps_smoothing=flag)
    score = sacrebleu.corpus_chrf(predictions, streams, word_order=2, eps_smoothing=flag).score
    assert exact(result) == exact({"score": score, "char_order": 6, "word_order": 2, "beta": 2})


@given(CORPORA, st.booleans())
def test_rouge_for_each_row(corpus, stem):
    types = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    rows = list(
        map(rouge_scorer.RougeScorer(types, stem).score_multi, corpus[1], corpus[0], strict=True)
    )
    result = compute("rouge", *corpus, use_aggregator=False, use_stemmer=stem)
    assert exact(result) == exact({name: [row[name].fmeasure for row in rows] for name in types})


@pytest.mark.parametrize("rows", [1, 3])
def test_rouge_gives_the_seeded_bootstrap_median(rows):
    types, aggregator = ["rougeL", "rouge2"], scoring.BootstrapAggregator()
    score = rouge_scorer.RougeScorer(types).score
    for scores in map(score, REFERENCES[:rows], PREDICTIONS[:rows], strict=True):
        aggregator.add_scores(scores)
    np.random.seed(0)
    expected = {name: bounds.mid.fmeasure for name, bounds in aggregator.aggregate().items()}
    result = compute("rouge", PREDICTIONS[:rows], REFERENCES[:rows], rouge_types=types)
    assert exact(result) == exact(expected)


def test_rouge_takes_its_seed_from_numpy_and_leaves_the_generator_alone():
    np.random.seed(3)
    metric = evaluate.load("rouge")
    metric.compute(predictions=PREDICTIONS, references=REFERENCES)
    assert metric.seed == 3
    assert np.random.random() == np.random.RandomState(3).random()


def test_rouge_takes_a_plain_callable():
    assert compute("rouge", ["你好"], ["你好"], tokenizer=list)["rouge2"] == 1.0


@pytest.mark.parametrize("name", NAMES)
def test_rows_added_in_any_way_give_one_result(name):
    metric = evaluate.load(f"evaluate-metric/{name}", seed=0, experiment_id="x")
    assert isinstance(metric, evaluate.EvaluationModule)
    metric.add(prediction=PREDICTIONS[0], reference=REFERENCES[0])
    metric.add_batch(predictions=np.array(PREDICTIONS[1:2]), references=[REFERENCES[1:2]])
    metric = pickle.loads(pickle.dumps(metric))
    metric.add(predictions=PREDICTIONS[2], references=REFERENCES[2:])
    assert len(metric) == 3
    assert metric.compute() == compute(name, PREDICTIONS, REFERENCES)
    with pytest.raises(ValueError, match="no predictions"):
        metric.compute()


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_has_rows_of_its_own(name):
    metric = evaluate.load(name, seed=0)
    metric.add(prediction=PREDICTIONS[0], reference=REFERENCES[0])
    twin = copy.copy(metric)
    result = twin.compute(predictions=PREDICTIONS[1:], references=REFERENCES[1:])
    assert result == compute(name, PREDICTIONS, REFERENCES)
    assert metric.compute() == compute(name, PREDICTIONS[:1], REFERENCES[:1])


class Labelled(evaluate.EvaluationModule):
    def __init__(self, *, label):
        super().__init__()
        self.label = label


def test_a_subclass_with_its_own_arguments_pickles():
    assert pickle.loads(pickle.dumps(Labelled(label="dev"))).label == "dev"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("predictions", "references", "error", "message"),
    [
        (["a", "b"], [["a", "b"]], ValueError, r"references\[i\] holds"),
        ("ab", "ab", ValueError, "one string"),
        (["a", None], ["a", "b"], ValueError, r"predictions\[1\]"),
        (["a"], [[["a"]]], ValueError, r"references\[0\]"),
        (["a"], [[]], ValueError, r"references\[0\] holds no reference"),
        (["a"], None, ValueError, "references is None"),
        ([], [], IndexError, "no predictions"),
    ],
)
def test_bad_rows(name, predictions, references, error, message):
    with pytest.raises(error, match=message):
        compute(name, predictions, references)


@pytest.mark.parametrize("name", ["sacrebleu", "chrf"])
def test_uneven_references_need_padding(name):
    with pytest.raises(ValueError, match=r"references\[1\] holds 2"):
        compute(name, ["a", "b"], [["a"], ["b", "c"]])
