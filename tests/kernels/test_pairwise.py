"""`pairwise` against the loop over `score`, on pools large enough to be indexed."""

from random import Random

import numpy as np
import pytest

import rapidgram as rg

pytestmark = pytest.mark.properties

# Either side of a machine word, of two, of an LCS strip and of the tabulated lengths.
LENGTHS = [0, 1, 2, 3, 9, 9, 15, 16, 17, 63, 64, 65, 128, 129, 255, 256, 257, 600]

WORD_METRICS = [
    (rg.Bleu, {}),
    (rg.Bleu, {"max_order": 1}),
    (rg.Bleu, {"max_order": 2, "smoothing": "floor"}),
    (rg.Bleu, {"max_order": 9, "smoothing": "add-k"}),
    (rg.Bleu, {"weights": [0, 2, 1], "smoothing": "none"}),
    (rg.Rouge, {}),
    (rg.Rouge, {"types": ["rougeL"], "beta": 2}),
    (rg.Rouge, {"types": ["rougeSU2", "rouge2", "rougeLsum", "rougeL"]}),
    (rg.Rouge, {"types": ["rouge5", "rougeL", "rouge1", "rouge10"], "stem": True}),
]
METRICS = [
    *WORD_METRICS,
    (rg.Chrf, {}),
    (rg.Chrf, {"char_order": 3, "word_order": 2}),
    (rg.Chrf, {"char_order": 0, "word_order": 1}),
]


def pool(vocabulary, seed):
    """Return lists of ids. Each is made of pieces of one source, so they share long n-grams."""
    source = Random(vocabulary).choices(range(vocabulary), k=300)
    random = Random(seed)

    def patchwork(length):
        starts = random.choices(range(len(source)), k=length)
        return [id_ for at in starts for id_ in source[at : at + random.randint(1, 12)]][:length]

    return [patchwork(length) for length in random.sample(LENGTHS, len(LENGTHS))]


def as_texts(rows):
    return [" ".join(f"{'wж猫'[id_ % 3]}{id_}" for id_ in ids) for ids in rows]


def assert_is_the_loop(metric, predictions, references):
    matrices = metric.pairwise(predictions, references)
    results = [[metric.score(ours, theirs) for theirs in references] for ours in predictions]
    if isinstance(metric, rg.Rouge):
        for name in metric.types:
            expected = [[result[name].fmeasure for result in row] for row in results]
            assert matrices[name].tolist() == expected, name
    else:
        assert matrices.tolist() == [[result.score for result in row] for row in results]


@pytest.mark.parametrize(("kind", "options"), METRICS)
@pytest.mark.parametrize("vocabulary", [3, 400])
def test_texts_of_every_length(kind, options, vocabulary):
    predictions, references = (as_texts(pool(vocabulary, seed)) for seed in (1, 2))
    assert_is_the_loop(kind(**options), predictions, references[:-1])


@pytest.mark.parametrize(("kind", "options"), METRICS)
def test_a_pool_against_itself(kind, options):
    texts = as_texts(pool(40, 1))
    assert_is_the_loop(kind(**options), texts, texts)


@pytest.mark.parametrize(("kind", "options"), METRICS)
@pytest.mark.parametrize("others", [[""] * 15, ["a b", "b", "", "a"] * 3])
def test_a_side_with_no_tokens(kind, options, others):
    assert_is_the_loop(kind(**options), [""] * 12, others)
    assert_is_the_loop(kind(**options), others, [""] * 12)


@pytest.mark.parametrize(("kind", "options"), WORD_METRICS)
def test_padded_ids_against_lists(kind, options):
    padded = np.array([ids + [-100] * (max(LENGTHS) - len(ids)) for ids in pool(40, 1)], np.int16)
    assert_is_the_loop(kind(**options, tokenizer=None, ignore_ids=[-100]), padded, pool(40, 2))


def short_texts(count, seed):
    """Common words, which get dense lines, and rare ones, which get lists."""
    random = Random(seed)
    weights = [1 / rank**1.2 for rank in range(1, 501)]
    lengths = random.choices([0, 1, 5, 12, 12, 20, 70], k=count)
    return as_texts([random.choices(range(500), weights, k=length) for length in lengths])


def assert_is_the_batch(metric, predictions, references, workers):
    matrices = metric._listed(metric.pairwise(predictions, references, workers))
    crossed = [text for text in predictions for _ in references], references * len(predictions)
    np.testing.assert_array_equal(
        np.reshape(matrices, (len(matrices), -1)), metric._scores(*crossed, 1)
    )


@pytest.mark.parametrize(("kind", "options"), METRICS)
@pytest.mark.parametrize("shape", [(1, 40), (40, 2), (3, 70), (131, 200), (200, 65)], ids=str)
def test_either_side_may_be_the_smaller(kind, options, shape):
    assert_is_the_batch(kind(**options), *map(short_texts, shape, (1, 2), strict=True), workers=3)


@pytest.mark.parametrize(("kind", "options"), METRICS)
def test_a_wide_pool_against_itself(kind, options):
    texts = short_texts(139, 1)
    assert_is_the_batch(kind(**options), texts, texts, workers=3)


def offshoots(count, lengths, vocabulary, seed):
    """Each text starts as an earlier one does, and may be a copy or a mere prefix of it."""
    random, texts = Random(seed), [[]]
    for length in random.choices(lengths, k=count):
        prefix = random.choice(texts)[: random.choice([0, 1, 7, 63, 64, 65, 128, length])]
        texts.append((prefix + random.choices(range(vocabulary), k=length))[:length])
    return as_texts(random.sample(texts, count))


@pytest.mark.parametrize("vocabulary", [1, 4, 60, 5000])
@pytest.mark.parametrize(
    "lengths",
    [[0, 3, 8, 40, 64], [9] * 20 + [65, 300], [1, 63, 64, 65, 127, 128, 129], [20, 192, 193, 700]],
    ids=["one strip", "a few long", "two strips", "many strips"],
)
def test_the_lcs_of_texts_that_share_prefixes(lengths, vocabulary):
    texts, metric = offshoots(100, lengths, vocabulary, 1), rg.Rouge(["rougeL"])
    assert_is_the_batch(metric, texts, texts, workers=2)
    assert_is_the_batch(metric, texts[:70], texts[30:], workers=1)
    assert_is_the_batch(rg.Rouge(["rougeL", "rouge2"]), texts, texts, workers=1)
    assert_is_the_batch(metric, texts[:9], offshoots(80, lengths, vocabulary, 2), workers=1)


@pytest.mark.parametrize("max_order", [1, 4, 5])
def test_bleu_of_texts_with_more_matches_than_a_key_holds(max_order):
    source = Random(0).choices(range(50), k=65_600)
    lengths = [3, 4, 5, 40, 4094, 4095, 4096, 4097, 4100, 8191, 8196, 65_535, 65_539]
    texts, metric = as_texts([source[:length] for length in lengths]), rg.Bleu(max_order=max_order)
    assert_is_the_batch(metric, texts, texts, workers=1)
    assert_is_the_batch(metric, texts[:8] * 2, texts, workers=1)


def test_a_band_may_have_no_token_twice():
    texts = as_texts([range(start, start + 128) for start in range(0, 80 * 64, 64)])
    assert_is_the_batch(rg.Rouge(["rougeL"]), texts, texts, workers=1)


def test_two_names_for_one_order_each_get_their_matrix():
    texts = short_texts(40, 1)
    assert_is_the_batch(rg.Rouge(["rouge1", "rouge01"]), texts, texts, workers=1)


@pytest.mark.parametrize("kind", [rg.Bleu, rg.Chrf, rg.Rouge])
@pytest.mark.parametrize("few", [2, 4])
def test_the_larger_side_is_read_in_blocks(kind, few):
    few, many = short_texts(few, 3), short_texts(4000, 2)
    assert_is_the_batch(kind(), few, many, workers=1)
    assert_is_the_batch(kind(), many, few, workers=2)


@pytest.mark.parametrize("kind", [rg.Bleu, rg.Rouge])
def test_tokens_keep_their_codes_from_block_to_block(kind):
    few, many = ([text.split() for text in short_texts(count, 3)] for count in (5, 8000))
    assert_is_the_batch(kind(tokenizer=None), few, many, workers=2)


def test_an_error_names_its_row_in_a_later_block():
    with pytest.raises(TypeError, match=r"references\[4000\] is None"):
        rg.Chrf().pairwise(["a"] * 4, [*short_texts(4000, 1), None])
