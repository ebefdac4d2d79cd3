"""The caller's code runs in the middle of ours: a tokenizer, or a token's __hash__ or __eq__."""

from threading import get_ident

import pytest

import rapidgram as rg
from support.exact import exact

pytestmark = pytest.mark.robustness
each_hook = pytest.mark.parametrize("hook", ["tokenizer", "__hash__", "__eq__"])
each_verb = pytest.mark.parametrize("verb", ["batch", "corpus", "pairwise"])
PREDICTIONS = ["a b c d", "b c", "c a b", "d d a", "a"]
REFERENCES = ["a b d", "c b", "c a b", "a d", "b"]


def hooked(hook, action):
    """Return a metric and a function that prepares its segments. The hook calls `action`."""

    def run(name):
        if name == hook:
            action()

    class Token:
        def __init__(self, word):
            self.word = word

        def __hash__(self):
            run("__hash__")
            return 7  # All collide, so that equality has to decide.

        def __eq__(self, other):
            run("__eq__")
            return self.word == other.word

    def tokenizer(text):
        run("tokenizer")
        return text.split()

    if hook == "tokenizer":
        return rg.Rouge(tokenizer=tokenizer), lambda text: " ".join(text.split())
    return rg.Rouge(tokenizer=None), lambda text: list(map(Token, text.split()))


def prepared(prepare):
    return list(map(prepare, PREDICTIONS)), list(map(prepare, REFERENCES))


def expected(verb):
    return exact(getattr(rg.Rouge(), verb)(PREDICTIONS, REFERENCES))


@each_hook
@each_verb
@pytest.mark.parametrize("kind", [ZeroDivisionError, TypeError, SystemExit])
def test_its_error_reaches_the_caller_and_the_metric_survives(hook, verb, kind):
    errors = [kind("from the hook")]

    def raise_once():
        if errors:
            raise errors.pop()

    metric, prepare = hooked(hook, raise_once)
    with pytest.raises(kind, match="from the hook"):
        getattr(metric, verb)(*prepared(prepare))
    assert exact(getattr(metric, verb)(*prepared(prepare))) == expected(verb)


@pytest.mark.parametrize("kind", [ZeroDivisionError, SystemExit, KeyboardInterrupt])
def test_an_error_in_a_worker_thread_is_not_lost(kind):
    caller = get_ident()

    def raise_in_workers():
        if get_ident() != caller:
            raise kind("from a worker")

    metric, prepare = hooked("__hash__", raise_in_workers)
    rows = [prepare("a b c d")] * 200_000
    with pytest.raises(kind, match="from a worker"):
        metric.batch(rows, rows, workers=4)


@each_hook
@each_verb
def test_it_may_call_the_metric_again(hook, verb):
    inner, nested = [], []

    def score_again():
        if not nested:
            nested.append(True)
            inner.append(metric.score(prepare("x y z y"), prepare("x y"))["rougeL"].precision)
            nested.clear()

    metric, prepare = hooked(hook, score_again)
    assert exact(getattr(metric, verb)(*prepared(prepare))) == expected(verb)
    assert set(inner) == {0.5}


@each_hook
@each_verb
def test_it_may_empty_the_collections_being_read(hook, verb):
    def empty():
        predictions.clear()
        references.clear()

    metric, prepare = hooked(hook, empty)
    predictions, references = prepared(prepare)
    assert exact(getattr(metric, verb)(predictions, references)) == expected(verb)


@pytest.mark.parametrize("hook", ["__hash__", "__eq__"])
@pytest.mark.parametrize("change", [list.clear, lambda tokens: tokens.extend(range(1000))])
def test_a_token_may_change_the_list_that_holds_it(hook, change):
    metric, prepare = hooked(hook, lambda: change(prediction))
    prediction = prepare("a b c d")
    assert metric.score(prediction, prepare("a b d")) == rg.rouge("a b c d", "a b d")


@pytest.mark.parametrize("kind", [int, str])
def test_a_token_may_empty_a_list_of_plain_tokens(kind):
    metric, prepare = hooked("__hash__", lambda: prediction.clear())
    plain = [kind(number) for number in range(1000, 1099)]
    prediction = [*plain[:50], *prepare("a"), *plain[50:]]
    assert metric.score(prediction, plain)["rouge1"][:2] == (0.99, 1)
