"""CIDEr-D by hand, against its twin, and what fixes its document frequencies."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rapidgram
from rapidgram import reference
from support import corpora, strategies
from support.exact import exact

pytestmark = pytest.mark.properties
PREDICTIONS = ["a cat sits", "a dog runs"]
REFERENCES = [["a cat sits on a mat", "a cat"], ["a dog runs fast"]]


def test_by_hand(rg):
    assert rg.cider(PREDICTIONS, REFERENCES).score == pytest.approx(4.771101224235262, rel=1e-15)
    metric = rg.Cider(REFERENCES)
    assert metric.score("A dog runs fast.", "a dog runs fast").score == pytest.approx(10)
    assert metric.score("a", "a").score == 0  # Every row has that word.
    # One order of four matches half of the reference, which is one bigram longer.
    expected = 10 / 4 / math.sqrt(2) * math.exp(-1 / 72)
    assert metric.score("unseen", "unseen too").score == pytest.approx(expected)


@pytest.mark.parametrize(("predictions", "references"), [("a", "a"), (["a"], ["a"]), ([], [])])
def test_one_row_is_refused(rg, predictions, references):
    with pytest.raises(ValueError, match=r"rg\.Cider\(references\)"):
        rg.cider(predictions, references)
    with pytest.raises(ValueError, match="fewer than two rows"):
        rg.Cider(list(references))


def test_bad_references_are_named(rg):
    with pytest.raises(TypeError, match=r"references\[1\]\[1\] is of type float"):
        rg.Cider(["a", ["b", 2.5]])
    with pytest.raises(ValueError, match=r"references\[1\] holds no reference"):
        rg.Cider(["a", []])
    with pytest.raises(ValueError, match="say which ids are padding"):
        rg.Cider(np.ones((2, 3), int), tokenizer=None)


@pytest.mark.parametrize("verb", ["batch", "columns", "corpus", "stats", "pairwise"])
@settings(max_examples=40)
@given(
    rows=st.lists(strategies.text_rows() | strategies.awkward_rows(), min_size=3, max_size=5),
    tokenizer=strategies.TOKENIZER_NAMES | st.just(str.split),
    sigma=st.sampled_from([6, 0.3, math.inf]),
)
def test_the_twins_agree(verb, rows, **options):
    predictions, references = zip(*rows, strict=True)
    against = [row[0] for row in references] if verb == "pairwise" else references
    ours, plain = (each.Cider(references[1:], **options) for each in (rapidgram, reference))
    expected = getattr(plain, verb)(predictions, against)
    assert exact(getattr(ours, verb)(predictions, against)) == exact(expected)


@given(data=st.data())
def test_the_twins_agree_on_tokens_of_mixed_types(data):
    tokens = st.lists(st.sampled_from([1, 1.0, "1", 2**62, -(2**61), 2.5, None, "a", (1,)]))
    rows = data.draw(st.lists(tokens.map(lambda each: [each]), min_size=3, max_size=5))
    ours, plain = (each.Cider(rows[1:], tokenizer=None) for each in (rapidgram, reference))
    predictions = [row[0] for row in rows[1:] + rows[:1]]
    assert exact(ours.batch(predictions, rows)) == exact(plain.batch(predictions, rows))


def test_the_twins_agree_on_real_captions():
    rows = corpora.load("coco-thumb")
    assert rapidgram.cider(*rows) == reference.cider(*rows)


def captions(rows):
    return np.random.default_rng(rows).zipf(1.3, size=(rows, 5, 12)) % 5000


def test_ids_score_as_their_text_does_on_any_number_of_threads():
    ids = captions(3000)  # Enough for the table to outgrow its first size.
    texts = [[" ".join(str(x) for x in each if x != 1) for each in row] for row in ids.tolist()]
    expected = rapidgram.Cider(texts).batch([row[0] for row in texts], [row[1:] for row in texts])
    metric = rapidgram.Cider(ids, tokenizer=None, ignore_ids=[1])
    with ThreadPoolExecutor(3) as pool:
        for scores in pool.map(lambda n: metric.batch(ids[:, 0], ids[:, 1:], workers=n), [1, 2, 3]):
            assert scores.tolist() == expected.tolist()


def test_a_table_that_has_grown():
    ids = np.random.default_rng(0).integers(300, size=(3, 2, 2000))
    ours, plain = (each.Cider(ids, tokenizer=None, end_id=-1) for each in (rapidgram, reference))
    assert ours.score(ids[0, 0, 5:], ids[0]) == plain.score(ids[0, 0, 5:], ids[0])


def test_the_frequencies_are_fixed_when_it_is_built(rg):
    references = [list(row) for row in REFERENCES]
    metric = rg.Cider(references)
    references[1][0] = "a cat"
    expected = rg.cider(iter(PREDICTIONS), map(iter, REFERENCES))
    assert metric.corpus(PREDICTIONS, REFERENCES) == expected
    copy = pickle.loads(pickle.dumps(metric))
    assert copy == metric and copy.corpus(PREDICTIONS, REFERENCES) == expected


def test_the_signature_tells_frequencies_apart(rg):
    metric, other = rg.Cider(REFERENCES), rg.Cider([*REFERENCES[:1], "a dog"])
    shuffled = rg.Cider([["a dog runs fast", " ", None], REFERENCES[0][::-1]])
    assert metric.signature == shuffled.signature != other.signature
    assert metric == shuffled != other
    with pytest.raises(ValueError, match="do not add"):
        metric.stats(["a"], ["a"]) + other.stats(["a"], ["a"])


def test_the_signature_follows_the_ids_and_not_their_padding(rg):
    def signature(rows):
        return rg.Cider(rows, tokenizer=None, ignore_ids=[0]).signature

    padded = np.array([[[5, 6, 0], [0, 0, 0]], [[7, 8, -100], [0, 0, 0]]])
    assert signature([[5, 6], [7, 8]]) == signature(padded) == signature(padded[:, 0])
    assert signature(padded) != signature(np.array([[6, 5], [8, 7]]))


def test_a_total_travels_without_the_frequencies():
    ids = captions(200)
    metric = rapidgram.Cider(ids, tokenizer=None, ignore_ids=())
    pickled = pickle.dumps(metric.stats(ids[:, 0], ids[:, 1:]))
    assert len(pickled) < 500
    interval = rapidgram.confidence_interval(metric, ids[:, 0], ids[:, 1:])
    assert interval.low < interval.score == pickle.loads(pickled).result().score < interval.high
