"""The rules for text: which containers are read, and how a bad one is reported."""

import math
import pickle
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from support.exact import exact

PREDICTIONS = ["warm bread today", "", "cold 汤"]
REFERENCES = ["warm bread", "tea", "hot 汤"]
BULK_VERBS = ["batch", "corpus", "stats", "pairwise"]
CONTAINERS = {
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "dict values": lambda texts: dict(enumerate(texts)).values(),
    "numpy strings": np.array,
    "numpy objects": lambda texts: np.array(texts, dtype=object),
    "numpy scalars": lambda texts: list(np.array(texts)),
    "pandas, relabelled": lambda texts: pd.Series(texts, index=[2, 0, 7]),
    "pandas strings": lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "arrow": pa.array,
    "arrow chunks": lambda texts: pa.chunked_array([texts[:1], texts[1:]]),
}


@pytest.fixture(params=["Bleu", "Rouge", "Chrf"])
def metric(rg, request):
    return getattr(rg, request.param)()


def refused(error, message):
    return pytest.raises(error, match=re.escape(message))


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
def test_any_collection_is_read_by_position(metric, container):
    for call in (metric.batch, metric.stats, metric.pairwise):
        result = call(container(PREDICTIONS), container(REFERENCES))
        assert exact(result) == exact(call(PREDICTIONS, REFERENCES))
    assert metric.score("hot tea", container(REFERENCES)) == metric.score("hot tea", REFERENCES)


@pytest.mark.parametrize("container", [np.array, pa.array, pd.Series])
def test_a_column_may_hold_several_references_a_row(metric, container):
    several = [[reference, "cold tea"] for reference in REFERENCES]
    assert metric.stats(PREDICTIONS, container(several)) == metric.stats(PREDICTIONS, several)


def test_rows_may_differ_in_their_number_of_references(metric):
    total = metric.stats(["a", "b"], ["a", ("x", "b", "y")])
    assert total == metric.stats(["a", "b"], ["a", "b"])


def test_one_iterator_may_be_both_sides(metric):
    texts = iter(REFERENCES)
    assert metric.stats(texts, texts) == metric.stats(REFERENCES, REFERENCES)


def test_a_str_subclass_is_read_as_its_text(rg, metric):
    class Shouting(str):
        def lower(self):
            return "X"

        split = rstrip = lower

    assert metric.score(Shouting("Σ a"), Shouting("σ b")) == metric.score("Σ a", "σ b")
    assert rg.rouge(Shouting("a\nb"), "b\na", types=["rougeLsum"])["rougeLsum"].recall == 1


@pytest.mark.parametrize("verb", BULK_VERBS)
@pytest.mark.parametrize(
    ("value", "cause"),
    [(None, "None"), (math.nan, "NaN"), (b"tea", "of type bytes"), (7, "of type int")],
)
def test_a_bad_segment_is_named_by_its_row(metric, verb, value, cause):
    with refused(TypeError, f"predictions[1] is {cause}"):
        getattr(metric, verb)(["a", value], ["a", "b"])
    with refused(TypeError, f"references[1] is {cause}"):
        getattr(metric, verb)(["a", "b"], ["a", value])


def test_a_bad_reference_is_numbered_only_among_several(metric):
    with refused(TypeError, "references[1][2] is NaN"):
        metric.batch(["a", "b"], ["a", ["a", None, math.nan]])
    with refused(TypeError, "references[1] is NaN"):
        metric.batch(["a", "b"], ["a", [math.nan]])
    with refused(TypeError, "references[1] is NaN"):
        metric.score("a", ["a", math.nan])
    with refused(TypeError, "references[1] is None"):
        metric.batch(["a", "b"], ["a", None])
    with refused(TypeError, "prediction is None"):
        metric.score(None, "a")


@pytest.mark.parametrize("container", [pd.Series, pa.array])
def test_a_missing_value_in_a_column_is_named(metric, container):
    with refused(TypeError, "predictions[1] is "):
        metric.corpus(container(["a", None]), ["a", "b"])


@pytest.mark.parametrize(
    ("collection", "advice"),
    [
        ("a", "one string"),
        (b"a", "decode"),
        ({"a"}, "by position"),
        ({0: "a"}, "by position"),
        (pd.DataFrame({"text": ["a"]}), "one column"),
        (pa.table({"text": ["a"]}), "one column"),
        (None, "None"),
    ],
)
def test_what_is_no_collection_is_refused(metric, collection, advice):
    with pytest.raises(TypeError, match=f"predictions is .*{advice}"):
        metric.corpus(collection, ["a"])
    with pytest.raises(TypeError, match=f"references is .*{advice}"):
        metric.pairwise(["a"], collection)


def test_unequal_lengths_show_the_layout(metric):
    with refused(ValueError, "predictions has 2 rows but references has 1: references[i]"):
        metric.corpus(["a", "b"], [["a", "b"]])


def test_a_row_needs_a_reference(metric):
    with refused(ValueError, "references[1] holds no reference"):
        metric.batch(["a", "b"], ["a", []])
    with refused(ValueError, "references holds no reference"):
        metric.score("a", [])


def test_a_pairwise_column_is_one_segment(metric):
    with refused(TypeError, "references[0] is of type list"):
        metric.pairwise(["a"], [["a", "b"]])


def test_tokens_given_to_a_text_metric_name_the_fix(metric):
    with refused(TypeError, "tokenizer=None"):
        metric.score(["a", "b"], "a b")


def test_no_rows(rg, metric):
    assert metric.stats([], []).rows == 0
    with refused(ValueError, "corpus is empty"):
        metric.corpus([], [])
    assert exact(rg.Bleu().batch([], [])) == exact(np.zeros(0))
    assert exact(rg.Rouge().batch([], [])["rougeL"].recall) == exact(np.zeros(0))


@pytest.mark.parametrize("name", ["Bleu", "Rouge", "Chrf"])
def test_the_functions_take_one_text_or_a_corpus(rg, name):
    function, metric = getattr(rg, name.lower()), getattr(rg, name)()
    assert function("hot tea", REFERENCES) == metric.score("hot tea", REFERENCES)
    assert function(PREDICTIONS, REFERENCES, workers=2) == metric.corpus(PREDICTIONS, REFERENCES)
    with refused(TypeError, "tokenizer"):
        function([[1]], [[1]], tokenizer=None)


@pytest.mark.parametrize(
    ("kind", "limit"), [("rougeW", 100_000), ("rougeSU", 100_000), ("rougeLsum", 1_000_000)]
)
def test_a_segment_over_the_limit_is_refused(rg, kind, limit):
    metric = rg.Rouge(["rouge1", kind], tokenizer="whitespace")
    with refused(ValueError, f"references[1] has more than {limit:,} tokens"):
        metric.batch(["a", "a"], ["a", ("a " * 1000 + "\n") * (limit // 1000) + "a"])


def test_a_segment_at_the_limit_is_scored(rg):
    assert rg.rouge("a " * 100_000, "a", types=["rougeW"])["rougeW"].recall == 1


@pytest.mark.parametrize(("name", "options"), [("Bleu", {"tokenizer": "whitespace"}), ("Chrf", {})])
def test_the_limit_of_the_linear_metrics(rg, name, options):
    with refused(ValueError, "prediction has more than 10,000,000 tokens"):
        getattr(rg, name)(**options).score("a " * 10_000_001, "a")


def test_advice_names_only_the_verbs_that_would_help(rg):
    with pytest.raises(TypeError, match=r"prediction is of type list.*call batch"):
        rg.Bleu().score(["a"], ["a"])
    with pytest.raises(TypeError, match=r"references\[0\] .*one text belongs here[^;]*$"):
        rg.Bleu().pairwise(["a"], [["a", "b"]])


def arrow_columns(values):
    plain = pa.array(values)
    for column in (plain, plain.dictionary_encode(), plain.dictionary_encode("encode")):
        yield from (column, pa.chunked_array([column[:1], column[1:]]))
        yield pd.Series(pd.arrays.ArrowExtensionArray(column))
    yield pd.Series(values, dtype="category")
    yield pd.Series(values).convert_dtypes()


@pytest.mark.parametrize("column", list(arrow_columns(["a", None, "b"])))
def test_a_null_in_any_column_of_texts_is_named(metric, column):
    with pytest.raises(TypeError, match=r"predictions\[1\] is (None|NaN|<NA>)"):
        metric.batch(column, ["a", "b", "b"])
    with pytest.raises(TypeError, match=r"references\[1\] is (None|NaN|<NA>)"):
        metric.batch(["a", "b", "b"], column)


@pytest.mark.parametrize("column", [*arrow_columns(["a", None, "b"]), *arrow_columns([1, None, 2])])
def test_a_null_in_any_column_of_tokens_is_named(rg, column):
    with pytest.raises(TypeError, match=r"prediction\[1\] is (None|NaN|<NA>)"):
        rg.Bleu(tokenizer=None).score(column, ["a"])
    with pytest.raises(TypeError, match=r"references\[1\] is (None|NaN|<NA>)"):
        rg.Bleu(tokenizer=None).score(["a"], column)


@pytest.mark.parametrize("rows", [[["a"], ["b", None]], [[1], [2, None]], [[1], None]])
def test_a_null_in_a_column_of_lists_is_named(rg, rows):
    with pytest.raises(TypeError, match=r"predictions\[1\](\[1\])? (is None|holds NaN)"):
        rg.Bleu(tokenizer=None).batch(pa.chunked_array([rows]), [["a"], ["b"]])


def test_an_error_holds_its_place_even_in_another_process(metric):
    with pytest.raises(TypeError) as caught:
        metric.batch(["a", "b"], ["a", ["b", 7]])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.argument, copy.row, str(copy)) == ("references", 1, str(caught.value))
