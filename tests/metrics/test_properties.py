"""Properties that need no second implementation to say what is right."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rapidgram
from support import strategies
from support.exact import exact

each_metric = pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf"])
few = settings(max_examples=30)
LENGTHS = strategies.SHORT | st.sampled_from([64, 65])


def figures(result):
    """Return the headline figure of a result, or of each of its ROUGE types."""
    if isinstance(result, dict):
        return [score.fmeasure for score in result.values()]
    return [result.score]


def many_texts(count, seed):
    random = Random(seed)
    words = ["the", "cats", "running", "é", "e\u0301", "Σ", "猫", "3.5", ",", "\n", "x" * 20]
    return [" ".join(random.choices(words, k=random.randrange(90))) for _ in range(count)]


@each_metric
@few
@given(data=st.data(), rows=strategies.corpora_of(strategies.text_rows(LENGTHS)))
def test_batch_is_the_loop_over_score(rg, name, data, rows):
    metric = getattr(rg, name)(**data.draw(strategies.OPTIONS[name]))
    batch = metric.batch(*rows)
    for index, result in enumerate(map(metric.score, *rows, strict=True)):
        if name == "Rouge":
            assert {kind: tuple(np.array(batch[kind])[:, index]) for kind in batch} == result
        else:
            assert batch[index] == result.score


@each_metric
def test_a_result_hashes_as_the_tuple_that_it_equals(rg, name):
    result = getattr(rg, name)().score("a b c", "a b d")
    result = result["rouge1"] if name == "Rouge" else result
    assert tuple(result) in {result}


@each_metric
@few
@given(data=st.data(), texts=strategies.sentences(5, LENGTHS), split=st.integers(0, 5))
def test_pairwise_is_the_loop_over_score(rg, name, data, texts, split):
    metric = getattr(rg, name)(**data.draw(strategies.OPTIONS[name]))
    predictions, references = texts[:split], texts[split:]
    copies = 1 if rg.__name__.endswith("reference") else 10  # enough to be indexed
    result = metric.pairwise(predictions * copies, references * copies)
    matrices = np.array(list(result.values()) if name == "Rouge" else [result])
    assert matrices.shape[1:] == (split * copies, (5 - split) * copies)
    for i, j in np.ndindex(split, 5 - split):
        expected = figures(metric.score(predictions[i], references[j]))
        assert np.equal(matrices[:, i::split, j :: 5 - split].T, expected).all()


@each_metric
@pytest.mark.parametrize(("verb", "rows"), [("batch", 3000), ("stats", 3000), ("pairwise", 150)])
def test_any_number_of_workers_gives_the_same_bits(name, verb, rows):
    options = {"types": ["rouge2", "rougeL", "rougeLsum"], "stem": True} if name == "Rouge" else {}
    call = getattr(getattr(rapidgram, name)(**options), verb)
    predictions, references = many_texts(rows, 1), many_texts(rows, 2)
    expected = exact(call(predictions, references))
    for workers in (2, 7, -1):
        assert exact(call(predictions, references, workers=workers)) == expected


@each_metric
def test_threads_can_share_a_metric(name):
    metric = getattr(rapidgram, name)()
    jobs = [many_texts(200, seed) for seed in range(8)]

    def work(texts):
        return metric.stats(texts, texts[::-1]), metric.score(texts[0], texts[1:])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, jobs)) == list(map(work, jobs))


@few
@given(pair=strategies.id_lists(2, LENGTHS))
def test_swapping_sides_swaps_precision_and_recall(rg, pair):
    metric = rg.Rouge(strategies.ROUGE_TYPES, tokenizer=None)
    forward, backward = metric.score(*pair), metric.score(*pair[::-1])
    for kind, score in forward.items():
        assert (score.recall, score.precision) == backward[kind][:2]


@pytest.mark.parametrize("name", ["Bleu", "Rouge"])
@few
@given(data=st.data(), row=strategies.id_rows(LENGTHS))
def test_renaming_tokens_changes_nothing(rg, name, data, row):
    options = data.draw(strategies.OPTIONS[name])
    prediction, *references = (" ".join(f"w{id_}" for id_ in ids) for ids in (row[0], *row[1]))
    as_text = getattr(rg, name)(**options).score(prediction, references)
    assert getattr(rg, name)(**options, tokenizer=None).score(*row) == as_text


@each_metric
@few
@given(data=st.data(), row=strategies.text_rows(LENGTHS))
def test_scores_lie_from_0_to_1(rg, name, data, row):
    result = getattr(rg, name)(**data.draw(strategies.OPTIONS[name])).score(*row)
    assert all(0 <= figure <= 1 for figure in figures(result))


@given(text=strategies.TEXTS)
def test_identical_texts_score_exactly_1(rg, text):
    assume(rg.tokenize(text) and rg.tokenize(text, "13a-unspaced"))
    rouge = rg.Rouge(["rouge1", "rougeL", "rougeLsum", "rougeW", "rougeSU"])
    for metric in (rg.Bleu(), rg.Chrf(), rg.Chrf(word_order=2), rouge):
        assert set(figures(metric.score(text, text))) == {1.0}


@each_metric
@few
@given(row=strategies.awkward_rows())
def test_canonically_equivalent_texts_score_the_same(rg, name, row):
    prediction, references = row
    metric = getattr(rg, name)()
    decomposed = unicodedata.normalize("NFD", prediction)
    assert metric.score(decomposed, references) == metric.score(prediction, references)
