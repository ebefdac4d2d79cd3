"""The adapter for torchmetrics. These tests need the "torch" extra."""

import multiprocessing
import os
import pickle
from datetime import timedelta

import pytest

import rapidgram as rg

torch = pytest.importorskip("torch")
torchmetrics = pytest.importorskip("torchmetrics")

from rapidgram.torchmetrics import TextMetric  # noqa: E402

REFERENCES = [
    [f"train {n} leaves at {n % 7}", f"{n} leaves", "it left " * (n % 3)] for n in range(23)
]
PREDICTIONS = [f"Train {n} leaves {'soon ' * (n % 4)}at {n % 5}" for n in range(23)]
SHARDS = [[slice(0, 2), slice(2, 3)], [slice(3, 10), slice(10, 11), slice(11, 23)]]


def metrics():
    return {
        "bleu": rg.Bleu(),
        "chrf": rg.Chrf(),
        "ter": rg.Ter(),
        "cider": rg.Cider(REFERENCES),
        "rouge": rg.Rouge(["rougeL"]),
    }


def expected(rows=slice(None)):
    results = {n: m.corpus(PREDICTIONS[rows], REFERENCES[rows]) for n, m in metrics().items()}
    rouge = {f"rougeL_{part}": x for part, x in results.pop("rouge")["rougeL"]._asdict().items()}
    return {name: result.score for name, result in results.items()} | rouge


def collection():
    return torchmetrics.MetricCollection({n: TextMetric(m) for n, m in metrics().items()})


def floats(scores):
    return {name: score.item() for name, score in scores.items()}


def test_update_forward_compute_and_reset():
    together = collection()
    together.update(PREDICTIONS[0], REFERENCES[0])
    assert floats(together(PREDICTIONS[1:], REFERENCES[1:])) == expected(slice(1, None))
    assert floats(pickle.loads(pickle.dumps(together)).half().compute()) == expected()
    together.reset()
    together.update(PREDICTIONS[:4], REFERENCES[:4])
    assert floats(together.compute()) == expected(slice(4))
    assert [together[name].higher_is_better for name in ("bleu", "ter")] == [True, False]


def test_metrics_that_agree_on_the_first_batch_are_not_merged():
    pair = {"cased": TextMetric(rg.Bleu()), "folded": TextMetric(rg.Bleu(lowercase=True))}
    together = torchmetrics.MetricCollection(pair)
    together.update(["a"], ["a"])
    together.update(["B"], ["b"])
    assert floats(together.compute()) == {"cased": 0.5, "folded": 1}


def test_tensors_of_ids_off_the_cpu():
    class Remote(torch.Tensor):
        def __array__(self, *_, **__):
            raise TypeError("it is on another device")

        def cpu(self):
            return self.as_subclass(torch.Tensor)

    ours = torch.tensor([[5, 6, 7, 1, 0], [8, 9, 1, 0, 0]]).as_subclass(Remote)
    theirs = torch.tensor([[5, 6, 1, -100], [8, 9, 1, -100]]).as_subclass(Remote)
    for target in (theirs, list(theirs), [[row] for row in theirs]):
        assert TextMetric(rg.Ter(tokenizer=None, end_id=1))(ours, target) == 1 / 4


def test_one_row_and_a_change_of_dtype():
    metric = TextMetric(rg.Chrf()).set_dtype(torch.float64)
    assert [metric("a", target) for target in ("a", ["b", "a"], [["b", "a"]])] == [1] * 3


def test_mistakes():
    with pytest.raises(TypeError, match="a metric object"):
        TextMetric(rg.chrf)
    with pytest.raises(ValueError, match="corpus is empty"), pytest.warns(UserWarning):
        TextMetric(rg.Chrf()).compute()


def one_rank(rank, meeting_place):
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    torch.distributed.init_process_group(
        "gloo", meeting_place, timedelta(seconds=120), world_size=len(SHARDS), rank=rank
    )
    together = collection()
    for rows in SHARDS[rank]:
        together.update(PREDICTIONS[rows], REFERENCES[rows])
    scores = floats(together.compute())
    torch.distributed.destroy_process_group()
    return scores


def test_two_processes_with_uneven_shards(tmp_path):
    ranks = [(rank, (tmp_path / "meeting").as_uri()) for rank in range(len(SHARDS))]
    with multiprocessing.get_context("spawn").Pool(len(ranks)) as pool:
        assert pool.starmap_async(one_rank, ranks, 1).get(timeout=240) == [expected()] * 2
