"""The py-rouge drop-in against py-rouge 1.1."""

from random import Random

import pytest

from rapidgram.compat.py_rouge import Rouge, _texts
from support import corpora, py_rouge

WORDS = """
    a b c d The were running said says children agreement cannot Cannot gonna wanna gimme. lemme
    gotta gonnas well-known $3.50 café İt U.S. , . don't d'ye 'tis dying skies generously
""".split()  # noqa: SIM905
SEPARATORS = [" "] * 10 + ["\n", "\n", "  ", "\t", " \n", "\n ", "\n\n", "\r\n", "|", " | "]
EVERY_METRIC = ["rouge-n", "rouge-l", "rouge-w"]

pytestmark = pytest.mark.filterwarnings("ignore:.*keeps only a-z")


@pytest.fixture
def original(monkeypatch):
    if not py_rouge.FOLDER:
        pytest.skip("RAPIDGRAM_PY_ROUGE is not set")
    monkeypatch.setattr(_texts, "sentence_splitter", lambda: py_rouge.split_at_bars)
    return py_rouge.load().Rouge


def random_options(random):
    choices = {
        "metrics": [EVERY_METRIC, EVERY_METRIC, ["rouge-w"], ["rouge-n", "rouge-l"]],
        "max_n": [None, 1, 2, 4, 4],
        "limit_length": [True, True, False],
        "length_limit": [0, 1, 7, 30, 100, 665],
        "length_limit_type": ["bytes", "words"],
        "apply_avg": [True, False, False],
        "apply_best": [True, False],
        "stemming": [True, True, False],
        "alpha": [0, 0.2, 0.5, 1],
        "weight_factor": [1.0, 1.2, 1.2, 2, 0.5],
        "ensure_compatibility": [True, True, False],
    }
    return {name: random.choice(values) for name, values in choices.items()}


def generated(random, start):
    def text():
        words = random.choices(WORDS[: random.choice([4, len(WORDS)])], k=random.randint(0, 25))
        return start + "".join(word + random.choice(SEPARATORS) for word in words)

    rows = range(random.randint(0, 15))
    references = [random.choice([text(), [text()], [text(), text(), text()]]) for _ in rows]
    return [text() for _ in rows], references


@pytest.mark.properties
@pytest.mark.parametrize("seed", range(60))
def test_generated_text_under_random_options(original, seed):
    random = Random(seed)
    options = random_options(random)
    # In choosing the best reference, the original divides by the length of each.
    rows = generated(random, start="x " if options["apply_best"] else "")
    assert Rouge(**options).get_scores(*rows) == original(**options).get_scores(*rows), options


@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "wmt21-en-de"])
@pytest.mark.parametrize("compatible", [True, False])
def test_corpora(original, corpus, compatible):
    options = {"max_n": 2, "weight_factor": 1.2, "ensure_compatibility": compatible}
    ours, theirs = (each(EVERY_METRIC, apply_avg=False, **options) for each in (Rouge, original))
    rows = corpora.sample(corpus, 10)
    assert ours.get_scores(*rows) == theirs.get_scores(*rows)


def test_every_word_of_the_news_has_the_originals_stem(original):
    original()
    text = " ".join(corpora.texts("cnndm-realsumm")).lower()
    words = sorted({word for word in text.split() if word.isascii() and word.isalnum()})
    assert list(map(_texts.stemmer(True).stem_word, words)) == original.stem_tokens(list(words))


def test_one_text_with_a_list_has_several_references(original):
    ours, theirs = (each(["rouge-l"]).get_scores("a b", ["a", "a c"]) for each in (Rouge, original))
    assert ours == theirs


@pytest.mark.usefixtures("original")
@pytest.mark.parametrize("first_is_compatible", [True, False])
def test_patch_tells_it_from_rouge_and_keeps_its_numbers(python, first_is_compatible):
    script = f"""
        import pickle, sys, types, nltk
        folder = {py_rouge.FOLDER!r} + "/rouge/"
        finder = types.SimpleNamespace(resource_filename=lambda _, name: folder + name)
        sys.modules["pkg_resources"] = finder
        words, nltk.sent_tokenize = nltk.word_tokenize, lambda text, language=None: [text]
        nltk.word_tokenize = lambda text, language=None: words(text, preserve_line=True)

        import rouge
        for compatible in ({first_is_compatible}, {not first_is_compatible}):
            scorer = rouge.Rouge(["rouge-l"], ensure_compatibility=compatible)
            scorer = pickle.loads(pickle.dumps(scorer))
            print(scorer.get_scores("dying skies agreement a", "die sky agreements"))
        calls = sys.modules.get("rapidgram.compat.py_rouge.rouge")
        print(calls and sum(calls._counter.cache_info()[:2]))
    """
    path = [py_rouge.FOLDER]
    *expected, _ = python(script=script, path=path).splitlines()
    output = python("-m", "rapidgram.compat", "main.py", script=script, path=path)
    assert output.splitlines() == [*expected, "1"]  # The second scorer is left to the original.


def test_the_weight_roots_l_too():
    scores = Rouge(["rouge-l"], weight_factor=1.2).get_scores("a b x y", "a b c d")
    assert scores["rouge-l"]["r"] == 0.5 ** (1 / 1.2)


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ((["a", None], ["a", "b"]), TypeError, r"hypothesis\[1\] must be a str"),
        ((["a"], [["a", 1]]), TypeError, r"each of references\[0\] must be a str"),
        ((["a", "b"], ["a", []]), IndexError, r"references\[1\] holds no reference"),
        ((["a", "b"], ["a"]), ValueError, "2 rows but references 1"),
        ((["a", "b"], [["a", "b"], "a " * 10**6]), ValueError, r"references\[1\] has more than"),
    ],
)
def test_bad_rows_are_named(rows, error, message):
    with pytest.raises(error, match=message):
        Rouge(["rouge-w"], weight_factor=1.2, limit_length=False).get_scores(*rows)


def test_without_punkt_it_finds_sentences_itself_and_says_so(monkeypatch):
    def no_data(text):
        raise LookupError

    monkeypatch.setattr("nltk.sent_tokenize", no_data)
    monkeypatch.setattr(_texts, "sentence_splitter", _texts.sentence_splitter.__wrapped__)
    scorer = Rouge(["rouge-l"], ensure_compatibility=False)
    with pytest.warns(UserWarning, match="Punkt"):
        scores = scorer.get_scores("Cats sit. Dogs run.", "Dogs run. Cats sit.")
    assert scores["rouge-l"]["f"] == 1
