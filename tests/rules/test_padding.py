"""Padding in rows of ids is never scored."""

import pickle

import numpy as np
import pyarrow as pa
import pytest

import rapidgram

pytestmark = pytest.mark.properties
each_form = pytest.mark.parametrize("form", [list, np.array])
UNSTATED = "is a [23]-D array, whose rows may be padded: say which ids are padding"


@pytest.fixture(params=["Bleu", "Rouge"])
def build(rg, request):
    return lambda tokenizer=None, **more: getattr(rg, request.param)(tokenizer=tokenizer, **more)


@pytest.mark.parametrize("verb", ["batch", "corpus", "stats", "pairwise"])
def test_an_array_of_rows_needs_its_padding_stated(build, verb):
    ours, theirs = [[7, 8, 0, 0, 0, 0]], [[5, 6, 0, 0, 0, 0]]
    call = getattr(build(), verb)
    with pytest.raises(ValueError, match=f"predictions {UNSTATED}"):
        call(np.array(ours), theirs)
    with pytest.raises(ValueError, match=f"references {UNSTATED}"):
        call(ours, np.array(theirs))


def test_so_does_a_column_of_fixed_size_lists(build):
    column = pa.array([[7, 0, 0]], pa.list_(pa.int32(), 3))
    with pytest.raises(ValueError, match=f"predictions {UNSTATED}"):
        build().batch(column, [[7]])
    assert build(ignore_ids=[0]).corpus(column, [[7]]) == build().corpus([[7]], [[7]])


def test_so_does_an_array_of_references(build):
    several = np.array([[5, 0], [6, 7]])
    with pytest.raises(ValueError, match=f"references {UNSTATED}"):
        build().score([5], several)
    with pytest.raises(ValueError, match=f"references {UNSTATED}"):
        build().batch([[5]], several[None])
    with pytest.raises(ValueError, match=rf"references\[0\] {UNSTATED}"):
        build().batch([[5]], [several])


def test_so_do_the_other_functions():
    ids, bleu = np.array([[5, 0], [6, 0]]), rapidgram.Bleu(tokenizer=None)
    for name, call in [
        ("texts", lambda: rapidgram.dedupe(ids, tokenizer=None)),
        ("texts", lambda: rapidgram.self_bleu(ids, tokenizer=None)),
        ("references", lambda: rapidgram.align([5], ids, tokenizer=None)),
        ("baseline", lambda: rapidgram.paired_test(bleu, ids, ids.tolist(), ids.tolist())),
    ]:
        with pytest.raises(ValueError, match=f"{name} {UNSTATED}"):
            call()


def test_no_ignored_ids_says_that_there_is_no_padding(build):
    ours, theirs = [[7, 8, 0, 0]], [[5, 6, 0, 0]]
    unpadded = pickle.loads(pickle.dumps(build(ignore_ids=())))
    assert unpadded.stats(np.array(ours), np.array(theirs)) == build().stats(ours, theirs)


@each_form
@pytest.mark.parametrize(
    ("padding", "ours", "theirs", "kept"),
    [
        ({"ignore_ids": [0]}, [7, 8, 0], [7, 8, -100], [7, 8]),
        ({"end_id": 9}, [9, 9, 5, 6, 7, 9], [-100, -100, 5, 6, 7, 9], [5, 6, 7]),
        ({"end_id": 2, "ignore_ids": [0, 1]}, [2, 0, 5, 6, 2, 1], [0, 5, 6, 2, -100], [5, 6]),
        ({"end_id": 2, "ignore_ids": [0, 2]}, [0, 2, 5, -100, 6, 2, 7], [5, 0, 6], [5, 6]),
        ({"end_id": [128001, 128009]}, [5, 128009, 6, 128001], [5, 128001, 7], [5]),
        ({"end_id": np.array([3, 1])}, [3, 1, 5, 1, 6], [5, 3], [5]),
        ({"end_id": 9}, [9, 9, 9], [9], []),
    ],
)
def test_what_is_left_of_a_row(build, form, padding, ours, theirs, kept):
    total = build(**padding).stats(form([ours]), form([theirs]))
    assert total.sums == build().stats([kept], [kept]).sums


def test_minus_100_is_padding_in_any_array_but_a_token_in_a_plain_list(build):
    assert build().score(np.array([7, -100, 8], "i1"), [7, 8]) == build().score([7, 8], [7, 8])
    assert build().score([7, -100], [7]) == build().score([7, 3], [7])


def test_padding_applies_to_a_callables_output(build):
    metric = build(lambda text: map(int, text.split()), end_id=2, ignore_ids=[0])
    assert metric.score("0 5 6 2 7", "5 6 7") == build().score([5, 6], [5, 6, 7])


def test_the_ways_to_write_end_ids_are_one_metric(build):
    assert build(end_id=[2]) == build(end_id=np.int64(2)) == build(end_id=np.array(2))
    assert build(end_id={2, 1}).end_id == (1, 2)
    for wrong in ("2", b"2", [2, None], 2.0):
        with pytest.raises(TypeError, match="end_id must be an integer"):
            build(end_id=wrong)
