"""Scores as flat columns, and columns as input."""

from unittest import mock

import pytest

import rapidgram

ROWS = ["the cat sat", "a b", "c", ""], ["the cat sat down", "b a", "c", "d"]


def test_names_and_values(rg):
    rouge = rg.Rouge(["rouge1", "rougeL"])
    columns, batch = rouge.columns(*ROWS), rouge.batch(*ROWS)
    assert {name: column.tolist() for name, column in columns.items()} == {
        f"{name}_{part}": column.tolist()
        for name, score in batch.items()
        for part, column in score._asdict().items()
    }
    metrics = {"bleu": rg.Bleu(), "chrf": rg.Chrf(), "ter": rg.Ter(), "cider": rg.Cider(ROWS[1])}
    for name, metric in metrics.items():
        assert list(metric.columns(*ROWS)) == [name]
        assert metric.columns(*ROWS)[name].tolist() == metric.batch(*ROWS).tolist()
    assert [len(column) for column in rouge.columns([], []).values()] == [0] * 6


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_has_a_row_for_each_pair(library):
    frame = pytest.importorskip(library).DataFrame(rapidgram.Rouge().columns(*ROWS))
    assert frame.shape == (4, 9)
    assert list(frame["rougeL_recall"]) == [0.75, 0.5, 1, 0]


def test_a_datasets_column_is_read_in_one_piece():
    datasets = pytest.importorskip("datasets")
    table = datasets.Dataset.from_dict({"ours": ROWS[0], "theirs": [[x, "b"] for x in ROWS[1]]})
    table, metric = table.select([2, 0, 1]), rapidgram.Chrf()
    expected = metric.batch(list(table["ours"]), list(table["theirs"])).tolist()
    with mock.patch.object(datasets.Column, "__iter__", side_effect=AssertionError):
        assert metric.batch(table["ours"], table["theirs"]).tolist() == expected
