"""Ready-made tokens, id arrays, padding and callable tokenizers."""

import array

import numpy as np
import pyarrow as pa
import pytest

import rapidgram
from support.exact import exact

pytestmark = pytest.mark.properties

PREDICTIONS = [[1, 2, 3, 4], [5, 6, 7, 7], [9, 9, 1, 2]]
REFERENCES = [[1, 2, 4, 3], [5, 6, 7, 8], [1, 2, 9, 0]]
DTYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8", "longlong"]


class Tensor:
    """Like a framework's tensor, it converts to an array and must not be iterated."""

    def __init__(self, ids):
        self._ids = np.array(ids)

    def __array__(self, dtype=None, copy=None):
        return self._ids

    def __iter__(self):
        raise AssertionError("a tensor was iterated")


def unaligned(ids):
    data = b"\0" + np.array(ids, dtype=np.int64).tobytes()
    return np.frombuffer(data, dtype=np.int64, offset=1).reshape(np.shape(ids))


LAYOUTS = {
    "column-major": np.asfortranarray,
    "strided": lambda ids: np.repeat(ids, 3, axis=-1)[..., ::3],
    "reversed": lambda ids: np.flip(np.flip(ids).copy()),
    "unaligned and read-only": unaligned,
    "memoryview": lambda ids: memoryview(np.array(ids)),
    "objects": lambda ids: np.array(ids, dtype=object),
    "tensor": Tensor,
    "arrow": pa.array,
}


@pytest.fixture(params=["Bleu", "Rouge"])
def build(rg, request):
    return lambda tokenizer=None, **more: getattr(rg, request.param)(tokenizer=tokenizer, **more)


def assert_read_as_lists(metric, convert):
    for call in (metric.batch, metric.stats, metric.pairwise):
        expected = exact(call(PREDICTIONS, REFERENCES))
        assert exact(call(convert(PREDICTIONS), REFERENCES)) == expected
        assert exact(call(PREDICTIONS, convert(REFERENCES))) == expected
        assert exact(call(map(convert, PREDICTIONS), map(convert, REFERENCES))) == expected
    expected = metric.score(PREDICTIONS[0], REFERENCES)
    assert metric.score(convert(PREDICTIONS[0]), convert(REFERENCES)) == expected


@pytest.mark.parametrize("dtype", DTYPES)
def test_arrays_of_any_integer_type(build, dtype):
    assert_read_as_lists(build(ignore_ids=()), lambda ids: np.array(ids, dtype=dtype))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_arrays_of_any_layout(build, layout):
    assert_read_as_lists(build(ignore_ids=()), layout)


def test_ids_compare_by_value(build):
    metric = build()
    same, different = metric.score([1], [1]), metric.score([1], [2])
    for value in (2**60, 2**63, 2**64 - 1):
        assert metric.score(np.array([value], "u8"), [value]) == same
    assert metric.score(np.array([-(2**63)]), [-(2**63)]) == same
    assert metric.score(np.array([-1], "i1"), np.array([-1], "i8")) == same
    assert metric.score(array.array("H", [7]), [np.int8(7)]) == same
    assert metric.score(np.array([-1], "i1"), np.array([255], "u1")) == different
    assert metric.score(np.array([-1], "i8"), np.array([2**64 - 1], "u8")) == different
    assert metric.score(np.array([2**32 + 1]), np.array([1])) == different


def test_other_tokens_compare_as_python_does(build):
    metric = build()
    same, different = metric.score([1], [1]), metric.score([1], [2])
    assert metric.score([1.0], np.array([1])) == metric.score([True], [1]) == same
    assert metric.score([("a", 1)], [[("a", 1)]]) == same
    assert metric.score(["1"], [1]) == metric.score(["a"], [97]) == different
    assert metric.score([-1], [-2]) == different  # Their hashes are equal.


@pytest.mark.parametrize("convert", [iter, lambda ids: range(ids[0], ids[-1] + 1)])
def test_references_that_are_iterators_or_ranges_are_not_taken_for_tokens(build, convert):
    several = [[1, 2], [2, 3, 4]]
    assert build().score([2, 3], list(map(convert, several))) == build().score([2, 3], several)


def test_an_empty_list_is_one_empty_reference(rg):
    assert rg.Bleu(tokenizer=None).score([1], []).reference_length == 0


def test_text_options_apply_to_each_str_token(rg):
    assert rg.Bleu(tokenizer=None, lowercase=True).score(["E\u0301", 1], ["é", 1]).score == 1
    assert rg.Bleu(tokenizer=None, normalize=False).score(["e\u0301"], ["é"]).score == 0
    assert rg.Rouge(tokenizer=None, stem=True).score(["cats", 1], ["cat", 1])["rouge2"].recall == 1


def test_ready_made_tokens_are_one_sentence(rg):
    metric = rg.Rouge(["rougeLsum"], tokenizer=None)
    assert metric.score(["a", "\n", "b"], ["b", "\n", "a"])["rougeLsum"].recall == 1 / 3


@pytest.mark.parametrize(
    ("segment", "message"),
    [
        ("a b", "is a str, but tokenizer=None"),
        (7, "is of type int"),
        (pa.array(["a", None]), "is None, a missing value"),
        (b"ab", "is of type bytes"),
        ({1, 2}, "is of type set"),
        (np.array([1.0]), "is an array of float64"),
        (np.array([True]), "is an array of bool"),
        (np.ones((2, 2), dtype=int), "is a 2-D array"),
        (np.ma.array([1, 2], mask=[0, 1]), "has masked items"),
        ([1, [2]], "holds .*list.* hashable"),
    ],
)
def test_a_bad_segment_is_named_by_its_row(build, segment, message):
    with pytest.raises(TypeError, match=rf"predictions\[1\](\[1\])? {message}"):
        build().batch([[1], segment], [[1], [1]])
    with pytest.raises(TypeError, match=rf"references\[0\]\[1\](\[1\])? {message}"):
        build().batch([[1]], [[[1], segment]])


def test_a_tokenizer_must_return_tokens(build):
    with pytest.raises(TypeError, match=r"tokenizer returned a str for predictions\[0\]"):
        build(str.lower).batch(["a"], ["a"])
    with pytest.raises(TypeError, match=r"tokenizer's result for predictions\[0\] is None"):
        build(lambda text: None).batch(["a"], ["a"])


@pytest.mark.parametrize("workers", [1, 2])
def test_a_tokenizers_own_error_reaches_the_caller(build, workers):
    metric = build(lambda text: [int(text)])
    with pytest.raises(ValueError, match="invalid literal"):
        metric.batch(["1"] * 500 + ["x"], ["1"] * 501, workers=workers)
    assert metric.score("1", "1") == build().score([1], [1])


def test_a_tokenizer_may_empty_the_callers_list_or_score_other_text(build):
    texts = ["a b", "b c", "c d"]
    expected = build(str.split).stats(texts, texts[::-1])

    def meddling(text):
        texts.clear()
        if text != "x y z":
            metric.score("x y z", "x y z")
        return text.split()

    metric = build(meddling)
    assert metric.stats(texts, texts[::-1]).sums == expected.sums


class Element:
    """As one item of a float tensor: it hashes by identity, and refuses to be an index."""

    def __init__(self, value, ndim=0):
        self.value, self.ndim = value, ndim

    def __index__(self):
        raise TypeError("only integer tensors can be an index")

    def item(self):
        return self.value


def test_items_of_a_float_tensor_compare_by_value():
    bleu = rapidgram.Bleu(tokenizer=None)
    assert bleu.score([Element(1.0), Element(2.5)], [1, Element(2.5)]).score == 1.0


def test_a_tensor_in_place_of_a_token_is_refused():
    with pytest.raises(TypeError, match="prediction holds a token of type Element"):
        rapidgram.Bleu(tokenizer=None).score([Element(1.0, ndim=1)], [1])
