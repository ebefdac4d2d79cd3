"""Dask and Hugging Face datasets, on worker processes, give the one-process result exactly."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random

import pytest

import rapidgram as rg
from support.pickling import require_dill_for_code

METRICS = [
    rg.Bleu(),
    rg.Bleu(tokenizer=lambda text: text.split()),
    rg.Chrf(word_order=2),
    rg.Rouge(["rouge2", "rougeL", "rougeW"], stem=True),
]


@pytest.fixture(scope="module")
def rows():
    random = Random(0)
    words = ["the", "ferry", "leaves", "leaving", "поезд", "猫", "."]

    def texts(count):
        return [" ".join(random.choices(words, k=random.randint(0, 20))) for _ in range(count)]

    return texts(1000), [texts(random.randint(1, 3)) for _ in range(1000)]


@pytest.fixture
def datasets(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    return datasets


def totals_from_dask(rows, folder):
    """Return each metric's total, summed on a cluster of two worker processes."""
    from distributed import Client, LocalCluster

    cuts = [slice(0, 1), slice(1, 1), slice(1, 334), slice(334, 900), slice(900, None)]
    partitions = [[column[cut] for cut in cuts] for column in rows]
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=2,
            processes=True,
            host="127.0.0.1",
            # The scheduler serves HTTP even with no dashboard: keep that on a free local port.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=folder,
        ) as cluster,
        Client(cluster) as client,
    ):
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        return [
            client.submit(sum, client.map(metric.stats, *partitions)[::-1]).result()
            for metric in METRICS
        ]


def test_dask_sums_the_partitions(rows, tmp_path):
    # Dask stays out of this process, where it would change how every later error is pickled.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        totals = pool.submit(totals_from_dask, rows, str(tmp_path)).result()
    assert totals == [metric.stats(*rows) for metric in METRICS]
    assert [total.result() for total in totals] == [metric.corpus(*rows) for metric in METRICS]


def add_scores(metric, predictions, references):
    scores = metric.batch(predictions, references, workers=2)
    return {"score": scores["rougeL"].fmeasure if isinstance(metric, rg.Rouge) else scores}


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: metric.signature)
def test_datasets_maps_batches(datasets, rows, metric):
    if "fingerprint" in metric.signature:
        require_dill_for_code()
    expected = add_scores(metric, *rows)["score"].tolist()  # The workers fork after this call.
    dataset = datasets.Dataset.from_dict({"prediction": rows[0], "references": rows[1]})
    scored = dataset.map(
        partial(add_scores, metric),
        input_columns=["prediction", "references"],
        batched=True,
        batch_size=77,
        num_proc=2,
    )
    assert list(scored["score"]) == expected
    assert metric.corpus(dataset["prediction"], dataset["references"]) == metric.corpus(*rows)


def test_the_cache_key_follows_the_options_alone(datasets, rows):
    key = datasets.fingerprint.Hasher.hash
    used = rg.Rouge()
    used.batch(*rows)
    assert key(used) == key(rg.Rouge()) != key(rg.Rouge(stem=True))
