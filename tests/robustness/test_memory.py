"""Memory stays flat, is given back, and may run out without harm."""

import gc
import os
import sys
import weakref
from contextlib import suppress

import numpy as np
import pytest

import rapidgram as rg
from drop_ins import DROP_INS, SCORER
from isolation import MB, address_space, in_child, linux_only, memory
from rapidgram.compat import sacrebleu
from support.exact import exact
from workloads import METRICS, metric_named, pairs, sentences, words

CALLS = int(os.environ.get("RAPIDGRAM_LEAK_CALLS", 20_000))
BLEU, CHRF = rg.Bleu(), rg.Chrf(word_order=2)
ROUGE = rg.Rouge([name for name in METRICS if name.startswith("rouge")], stem=True)
OF_TOKENS, WITH_CALLBACK = rg.Rouge(tokenizer=None, ignore_ids=()), rg.Bleu(tokenizer=str.split)


def refused(verb, *arguments):
    with suppress(TypeError, ValueError):
        verb(*arguments)
        pytest.fail("bad input was scored")


USES = {
    "score": lambda text: [metric.score(text, [text, "a"]) for metric in (BLEU, CHRF, ROUGE)],
    "TER": lambda text: rg.ter(text, [text[::-1], "a"]),
    "CIDEr-D": lambda text: rg.cider([text, "a"], [text, "b"], tokenizer=str.split),
    "tokens": lambda text: OF_TOKENS.score([text, 1, 2.5], np.array([1, len(text)])),
    "callback": lambda text: WITH_CALLBACK.score(text, text),
    "batch": lambda text: ROUGE.batch([text], [[text, "a"]]),
    "corpus": lambda text: CHRF.corpus([text], [text]),
    "pairwise": lambda text: BLEU.pairwise([text] * 10, [text] * 10),
    "functions": lambda text: (rg.bleu(text, text), rg.tokenize(text)),
    "collections": lambda text: (rg.self_bleu([text, text]), rg.dedupe([text, text])),
    "bad pair": lambda text: refused(OF_TOKENS.score, [text], [text, []]),
    "bad row": lambda text: refused(BLEU.batch, [text, text], [[text], None]),
    "sentences": lambda text: (rg.split_sentences(text), rg.align(text, text, "rougeLsum")),
    **{name: lambda text, use=use: use(text, [text, "a"]) for name, use in DROP_INS.items()},
}


def distinct_text(number):
    return f"Cafe\u0301 number{number} running\nan-uncommonly-long-word{number}x{number}"


def growth(use):
    def after(numbers):
        for number in numbers:
            USES[use](distinct_text(number))
        gc.collect()
        return np.array([sys.getallocatedblocks(), memory("VmRSS")])

    warm = after(range(-3000, 0))
    return after(range(CALLS)) - warm


@linux_only
@pytest.mark.parametrize("use", USES)
def test_distinct_calls_leave_nothing_behind(use):
    # The smallest allocation, 32 bytes, lost in each call would pass either bound.
    objects, resident = in_child(growth, use)
    assert objects < 1000
    assert resident < MB // 2


@pytest.mark.robustness
@pytest.mark.parametrize("use", USES)
def test_reference_counts_balance(use):
    text = f"plain text {use}"
    watched = [text, BLEU._kernel, ROUGE._kernel, OF_TOKENS._kernel, rg.Score, rg.BleuResult]

    def counts_after(calls):
        for _ in range(calls):
            USES[use](text)
        gc.collect()
        return list(map(sys.getrefcount, watched))

    assert counts_after(1) == counts_after(20)


@pytest.mark.robustness
def test_a_cycle_through_any_result_is_collected():
    class Witness:
        pass

    bleu = sacrebleu.sentence_bleu("a", ["a"])
    results = [ROUGE.score("a", "a"), SCORER.score("a", "a"), bleu.counts, bleu.precisions]
    witnesses = []
    while results:
        result, witness = results.pop(), Witness()
        witness.result, result[0] = result, witness
        witnesses.append(weakref.ref(witness))
    del bleu, result, witness
    gc.collect()
    assert [witness() for witness in witnesses] == [None] * 4


HUGE_JOBS = {
    "long text": lambda: BLEU.score("a b " * 1_000_000, "b a " * 1_000_000),
    "long token": lambda: BLEU.score("a" * 50_000_000, "a"),
    "many ids": lambda: OF_TOKENS.score(np.arange(1_000_000), [1]),
    "many references": lambda: rg.Chrf(char_order=500).score("a", [""] * 10_000),
    "large vocabulary": lambda: OF_TOKENS.pairwise(
        np.arange(400).reshape(4, 100), np.arange(1_000_000).reshape(-1, 100)
    ),
}


def kept_after(job):
    for use in USES.values():
        use("warm up")
    before = memory("VmSize")
    HUGE_JOBS[job]()
    return memory("VmSize") - before


@linux_only
@pytest.mark.parametrize("job", HUGE_JOBS)
def test_the_scratch_space_of_a_huge_call_is_given_back(job, monkeypatch):
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "65536")  # Or else glibc keeps what we free.
    assert in_child(kept_after, job) < 10 * MB


def lopsided_matrix_under_a_cap(name):
    few, many = pairs(4)[0], pairs(1000)[1] * 100
    metric = metric_named(name)
    metric.pairwise(few, many[:100])
    with address_space(memory("VmSize") + 50 * MB):
        return np.size(metric._listed(metric.pairwise(few, many)))


@linux_only
@pytest.mark.parametrize("name", ["bleu", "chrf", "rougeL"])
def test_the_memory_of_pairwise_follows_its_smaller_side(name):
    assert in_child(lopsided_matrix_under_a_cap, name) == 400_000


def failures_as_memory_shrinks(name, verb):
    """Count the MemoryErrors under ever looser caps, until the call succeeds."""
    metric, (predictions, references) = metric_named(name), pairs(2000)
    long = ["\n".join(sentences(words(4000, seed))) for seed in (0, 1)]
    arguments = {
        "score": (long[0], [long[1]] * 10),
        "batch": ([long[0], *predictions], [[long[1]] * 10, *references], 2),
        "pairwise": (predictions[:5], references, 2),
    }[verb]
    expected = exact(getattr(metric, verb)(*arguments[:2]))
    for failures in range(2000):
        with suppress(MemoryError):
            with address_space(memory("VmSize") + failures * MB // 16):
                result = getattr(metric, verb)(*arguments)
            assert exact(result) == expected
            return failures
        assert metric.score("a b c", "a b c") == metric.corpus(["a b c"], ["a b c"])
    pytest.fail("the call never succeeded")


def failures_of_each_verb(name):
    return [failures_as_memory_shrinks(name, verb) for verb in ("score", "batch", "pairwise")]


@linux_only
@pytest.mark.parametrize("name", ["bleu", "chrf", "rougeL", "rougeLsum", "rougeSU4"])
def test_a_failed_allocation_is_a_memory_error_and_the_metric_survives(name, monkeypatch):
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "4096")
    assert sum(in_child(failures_of_each_verb, name)) > 3
