"""De-duplication and search equal the plain loop over ``score``."""

import copy
import math
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import rapidgram as rg
from support import corpora, strategies

THRESHOLDS = st.one_of(st.sampled_from([0, 0.25, 0.5, 2 / 3, 0.7, 0.8, 1]), st.floats(0, 1))
BETAS = st.sampled_from([1, 1, 0, 1e-170, 0.5, 3, 1e150, math.inf])
WORDS = ["run", "running", "Runs", "é", "e\u0301", "猫", "\ud83d", ".", "\n", "x" * 20, "x" * 21]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join), max_size=12)


@st.composite
def families(draw):
    """Draw lists of ids, most of them edits of an earlier one, so that scores span 0 to 1."""
    random = Random(draw(st.integers(0, 2**32)))
    vocabulary = range(draw(st.sampled_from([1, 3, 12, 100, 2000])))
    longest = draw(st.sampled_from([4, 12, 12, 40, 300]))
    texts = []
    for _ in range(draw(st.integers(1, 30))):
        if texts and random.random() < 0.7:
            share = random.uniform(0.5, 1.1)
            text = [token for token in random.choice(texts) if random.random() < share]
            for token in random.choices(vocabulary, k=random.randint(0, longest // 4)):
                text.insert(random.randint(0, len(text)), token)
        else:
            text = random.choices(vocabulary, k=random.randint(0, longest))
        texts.append(text)
    return texts


def scores_by_loop(text, others, **options):
    rouge = rg.Rouge(["rougeL"], **options)
    return [rouge.score(text, [other])["rougeL"].fmeasure for other in others]


def kept_by_loop(texts, threshold, **options):
    kept = []
    for row, text in enumerate(texts):
        scores = scores_by_loop(text, [texts[each] for each in kept], **options)
        if not any(score > threshold for score in scores):
            kept.append(row)
    return kept


def check_kept(texts, threshold, **options):
    expected = kept_by_loop(texts, threshold, **options)
    assert rg.dedupe(texts, threshold, **options) == expected
    index = rg.DuplicateIndex(threshold, **options)
    assert [row for row, text in enumerate(texts) if index.add(text)] == expected
    assert len(index) == len(expected)
    return expected


def index_of(texts, threshold=1, **options):
    index = rg.DuplicateIndex(threshold, **options)
    for text in texts:
        index.add(text)
    return index


@pytest.mark.properties
@given(families(), THRESHOLDS, BETAS)
def test_ids_equal_the_loop(texts, threshold, beta):
    check_kept(texts, threshold, tokenizer=None, beta=beta)


@pytest.mark.properties
@given(
    TEXTS,
    THRESHOLDS,
    st.sampled_from([*strategies.TOKENIZERS, str.split]),
    st.booleans(),
    st.booleans(),
)
def test_text_equals_the_loop(texts, threshold, tokenizer, stem, normalize):
    check_kept(texts, threshold, tokenizer=tokenizer, stem=stem, normalize=normalize)


@pytest.mark.properties
@given(st.lists(st.lists(st.sampled_from([1, 1.0, True, -1, 2**60, 2**70, "1", (1,), *WORDS[:5]]))))
def test_any_tokens_equal_the_loop(texts):
    check_kept(texts, 0.5, tokenizer=None, stem=True)


@pytest.mark.properties
@given(families(), BETAS)
def test_a_threshold_at_a_score_and_one_bit_below(texts, beta):
    *others, text = texts
    options = {"tokenizer": None, "beta": beta}
    for other, score in zip(others, scores_by_loop(text, others, **options), strict=True):
        assert rg.dedupe([other, text], score, **options) == [0, 1]
        if score:
            assert rg.dedupe([other, text], math.nextafter(score, 0), **options) == [0]


@pytest.mark.properties
@given(families(), THRESHOLDS, st.integers(0, 8), BETAS)
def test_search_equals_the_loop(texts, threshold, k, beta):
    options = {"tokenizer": None, "beta": beta}
    index = index_of(texts[::2], **options)
    for text in texts:
        scores = scores_by_loop(text, texts[::2], **options)
        ranked = sorted(enumerate(scores), key=lambda pair: -pair[1])
        above = [pair for pair in ranked if pair[1] > threshold]
        assert index.search(text, k) == ranked[:k]
        assert index.search(text, threshold=threshold) == above
        assert index.search(text, k, threshold) == above[:k]


@pytest.mark.parametrize("corpus", ["wmt21-de-en", "wmt22-en-zh", "coco-thumb"])
def test_real_text_equals_the_loop(corpus):
    texts = corpora.texts(corpus)[1000:1400]
    assert 1 < len(check_kept(texts, 0.7)) < len(texts)


def test_takes_padded_ids():
    ids = np.random.default_rng(0).integers(0, 9, (60, 12), dtype=np.int16)
    assert 1 < len(check_kept(ids, 0.6, tokenizer=None, end_id=8, ignore_ids=[0])) < 60


def test_long_texts_that_share_only_common_tokens():
    common = [0, 1] * 12_000
    texts = [[*range(start, start + 5000), *common] for start in (10_000, 20_000)]
    assert check_kept(texts, 0.82, tokenizer=None) == [0]
    assert check_kept(texts, 0.83, tokenizer=None) == [0, 1]


def test_the_last_bit_is_rouge_scores():
    texts = ["a b c d e f g h", "a b c d e f g v w x y z"]
    assert RougeScorer(["rougeL"]).score(*texts)["rougeL"].fmeasure == 0.7000000000000001
    assert rg.dedupe(texts) == [0]
    assert index_of(texts, 0.7).search(texts[1]) == [(0, 0.7000000000000001)]


def test_thresholds_of_zero_and_one_and_empty_texts():
    texts = ["", "tea for two", "...", "tea for two", "two cups", "", "milk"]
    assert check_kept(texts, 0) == [0, 1, 2, 5, 6]
    assert check_kept(texts, 1) == list(range(7))
    assert rg.dedupe([]) == []
    assert rg.dedupe(iter(["", ""])) == [0, 1]


def test_a_dropped_text_drops_no_other():
    assert check_kept(["a b c d", "b c d e", "c d e f"], 0.7) == [0, 2]


def test_the_new_text_is_the_prediction():
    assert check_kept(["a b", "a b c d"], 0.7, beta=math.inf) == [0]
    assert check_kept(["a b c d", "a b"], 0.7, beta=math.inf) == [0, 1]


def test_top_k_puts_earlier_texts_first_and_includes_zeros():
    index = index_of(["x", "a c", "", "d b", "a b"])
    assert index.search("a b", k=2) == [rg.Match(position=4, score=1.0), (1, 0.5)]
    assert index.search("a b", k=10**30) == [(4, 1.0), (1, 0.5), (3, 0.5), (0, 0.0), (2, 0.0)]
    assert index.search("", k=1) == [(0, 0.0)]
    assert rg.DuplicateIndex().search("a", k=1) == []


def test_only_a_kept_text_leaves_its_tokens_behind():
    released = []

    class Token:
        def __del__(self):
            released.append(True)

    index = index_of([[1, 2, 3, 4]], 0.7, tokenizer=None)
    assert index.search([1, 2, 3, 4, Token()]) and not index.add([1, 2, 3, 4, Token()])
    assert index.add([Token()])
    assert (len(released), len(index)) == (2, 2)


@pytest.mark.parametrize("clone", [copy.copy, lambda index: pickle.loads(pickle.dumps(index))])
@pytest.mark.parametrize("tokenizer", ["words", str.split])
def test_a_copy_is_equal_and_separate(clone, tokenizer):
    index = index_of(["agreed to run", "", "猫 runs"], 0.5, stem=True, beta=2, tokenizer=tokenizer)
    twin = clone(index)
    assert twin.search("猫 agreed running", k=3) == index.search("猫 agreed running", k=3)
    assert (twin.add("agreed running"), twin.add("tea")) == (False, True)
    assert (len(twin), len(index), twin.threshold) == (4, 3, 0.5)
    assert len(clone(rg.DuplicateIndex())) == 0


@pytest.mark.robustness
def test_threads_keep_each_text_once():
    texts = [[number] * 200 for number in range(300)]
    index = rg.DuplicateIndex(tokenizer=None)
    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(lambda _: sum(map(index.add, texts)), range(4)))
        found = list(pool.map(index.search, texts))
    assert sum(counts) == len(index) == 300
    assert sorted(found) == [[(position, 1.0)] for position in range(300)]


@pytest.mark.robustness
def test_a_tokenizer_may_call_the_index():
    def tokenizer(text):
        if text == "outer":
            index.add("inner")
        return text.split()

    index = rg.DuplicateIndex(tokenizer=tokenizer)
    assert index.add("outer")
    assert [index.search(text) for text in ("inner", "outer")] == [[(0, 1.0)], [(1, 1.0)]]


@pytest.mark.robustness
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize("error", [KeyboardInterrupt, RuntimeError])
def test_a_signal_in_mid_comparison_leaves_the_index_whole(error):
    def handler(*_):
        if error is RuntimeError:
            index.add([7])
        raise KeyboardInterrupt

    long = np.arange(1_000_000) % 5  # Comparing this with itself takes many seconds.
    index = index_of([long], 0.7, tokenizer=None)
    previous = signal.signal(signal.SIGVTALRM, handler)
    try:
        for call in (index.add, index.search):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
            with pytest.raises(error):
                call(long)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert index.add([7, 8])
    assert index.search([7, 8], k=5) == [(1, 1.0), (0, 0.0)]


def test_errors_name_the_text_and_leave_the_index_whole():
    with pytest.raises(TypeError, match=r"texts\[1\] is None"):
        rg.dedupe(["one", None])
    with pytest.raises(TypeError, match="texts is one string"):
        rg.dedupe("one")
    index = rg.DuplicateIndex(tokenizer=None)
    with pytest.raises(TypeError, match="tokens must be hashable"):
        index.add(["a", []])
    with pytest.raises(ValueError, match="text has more than 1,000,000 tokens"):
        index.add(np.zeros(1_000_001, int))
    assert index.add(["a"])
    assert index.search(["a"], k=2) == [(0, 1.0)]


@pytest.mark.parametrize("option", ["types", "multi_ref", "w_exponent", "stemm"])
def test_other_options_are_refused(option):
    with pytest.raises(TypeError, match=f"{option} is no option here"):
        rg.dedupe([], **{option: 1})
    with pytest.raises(TypeError, match=f"{option} is no option here"):
        rg.DuplicateIndex(**{option: 1})


@pytest.mark.parametrize("threshold", [-0.1, 70, math.nan])
def test_a_threshold_is_from_zero_to_one(threshold):
    for call in (
        lambda: rg.dedupe([], threshold),
        lambda: rg.DuplicateIndex(threshold),
        lambda: rg.DuplicateIndex().search("a", threshold=threshold),
    ):
        with pytest.raises(ValueError, match="threshold must be from 0 to 1"):
            call()


def test_k_is_not_negative():
    with pytest.raises(ValueError, match="k must be at least 0"):
        rg.DuplicateIndex().search("a", k=-1)


def drifting_texts(count, length, seed):
    """Each is an edit of a recent one, so a text's only match is often one that was dropped."""
    random = Random(seed)
    words = [f"{'long' * 5 * (number % 9 == 0)}{number}" for number in range(3000)]
    texts = [random.choices(words, k=length)]
    while len(texts) < count:
        source = random.choice(texts[-40:] if random.random() < 0.8 else texts)
        share = random.choice([0, 0.05, 0.2, 0.3, 1])
        texts.append([random.choice(words) if random.random() < share else x for x in source])
    return list(map(" ".join, texts))


@pytest.mark.parametrize(("count", "length"), [(30_000, 20), (2000, 200)])
@pytest.mark.parametrize("beta", [1, 3])
def test_threads_keep_what_an_index_keeps_one_by_one(count, length, beta):
    texts = drifting_texts(count, length, beta)
    index = rg.DuplicateIndex(beta=beta)
    expected = [row for row, text in enumerate(texts) if index.add(text)]
    assert count // 10 < len(expected) < count * 0.9
    for workers in (1, 2, 7):
        assert rg.dedupe(texts, workers=workers, beta=beta) == expected


@pytest.mark.robustness
@pytest.mark.parametrize(("text", "kept"), [("", 270_000), ("a", 1)])
def test_more_workers_than_distinct_tokens(text, kept):
    assert rg.dedupe([text] * 270_000, workers=8) == list(range(kept))


@pytest.mark.parametrize("length", [47, 48, 130, 1100])
def test_long_texts_equal_the_loop(length):
    assert 1 < len(check_kept(drifting_texts(40, length, 0), 0.7)) < 40


def test_a_bound_that_rounding_spoils():
    check_kept(["a b c d e f", "g a b c d e f"], 0.8571430000000001, beta=1.5e-8)
