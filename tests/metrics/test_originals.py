"""Scores against rouge-score, sacreBLEU and the figures that WMT published."""

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import rapidgram
from rapidgram import reference
from support import corpora, strategies

SHARED_TYPES = ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum"]
AS_ROUGE_SCORE = {"tokenizer": "ascii", "sentences": "lines", "normalize": False}
WMT_TOKENIZERS = {"wmt22-en-zh": "zh", "wmt22-en-ja": "char"}
# sacreBLEU works in percentages, so its last bits differ.
PERCENT_ROUNDING = 1e-14

rows = strategies.text_rows(st.integers(0, 30)) | strategies.awkward_rows()


@settings(max_examples=150)
@given(row=rows, stem=st.booleans())
def test_rouge_is_rouge_scores_bit_for_bit(rg, row, stem):
    prediction, references = row
    metric = rg.Rouge(SHARED_TYPES, stem=stem, **AS_ROUGE_SCORE)
    expected = RougeScorer(SHARED_TYPES, use_stemmer=stem).score_multi(references, prediction)
    assert metric.score(prediction, references) == expected


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize("corpus", [*corpora.ENGLISH_SUMMARIES, "wmt21-de-en", "coco-thumb"])
def test_rouge_on_real_text(rg, corpus, stem):
    metric = rg.Rouge(SHARED_TYPES, stem=stem, **AS_ROUGE_SCORE)
    original = RougeScorer(SHARED_TYPES, use_stemmer=stem)
    count = 4 if corpus in ("squality", "pubmed-longeval") else 40
    for prediction, references in zip(*corpora.sample(corpus, count), strict=True):
        assert metric.score(prediction, references) == original.score_multi(references, prediction)


@pytest.mark.parametrize("smoothing", ["none", "floor", "add-k", "exp"])
@settings(max_examples=50)
@given(row=rows, order=st.integers(1, 6))
def test_bleu_is_sacrebleus(rg, smoothing, row, order):
    ours = rg.Bleu(order, smoothing=smoothing, tokenizer="13a", normalize=False).score(*row)
    original = sacrebleu.BLEU(smooth_method=smoothing, max_ngram_order=order, effective_order=True)
    prediction, references = row  # To sacreBLEU, only None is absent.
    theirs = original.sentence_score(prediction, list(filter(str.strip, references)) or [""])
    assert ours.score == pytest.approx(theirs.score / 100, abs=PERCENT_ROUNDING)
    assert [100 * each for each in ours.precisions] == pytest.approx(theirs.precisions, rel=1e-14)
    assert ours[-3:] == (theirs.bp, theirs.sys_len, theirs.ref_len)
    if smoothing != "add-k":  # There sacreBLEU reports counts with k added.
        assert (list(ours.counts), list(ours.totals)) == (theirs.counts, theirs.totals)


@given(row=rows, word_order=st.integers(0, 2), beta=st.integers(1, 3), lowercase=st.booleans())
def test_chrf_is_sacrebleus(rg, row, **options):
    ours = rg.Chrf(**options, normalize=False).score(*row)
    theirs = sacrebleu.CHRF(**options).sentence_score(*row)
    assert ours.score == pytest.approx(theirs.score / 100, abs=PERCENT_ROUNDING)


def assert_published(module, corpus, table):
    metrics = {
        "bleu": module.Bleu(tokenizer=WMT_TOKENIZERS.get(corpus, "13a"), normalize=False),
        "chrf": module.Chrf(normalize=False),
    }
    assert table
    for entry in table:
        name, letter = entry["metric"].split("-")
        score = metrics[name].corpus(*corpora.load(corpus, entry["system"], letter)).score
        # sacreBLEU 2.6 misses this one published figure too, by as much.
        unreproducible = (corpus, entry["metric"]) == ("wmt22-en-zh", "chrf-all")
        tolerance = 0.003 / 100 if unreproducible else PERCENT_ROUNDING
        assert score == pytest.approx(float(entry["score"]) / 100, abs=tolerance), entry


@pytest.mark.parametrize("corpus", corpora.TRANSLATION)
def test_every_published_wmt_score(corpus):
    assert_published(rapidgram, corpus, corpora.published_scores(corpus))


@pytest.mark.parametrize("corpus", ["wmt21-bn-hi", "wmt22-en-zh"])
def test_published_wmt_scores_of_one_system_on_the_reference(corpus):
    wanted = {(corpora.systems(corpus)[0], metric) for metric in ("bleu-all", "chrf-A")}
    table = corpora.published_scores(corpus)
    chosen = [entry for entry in table if (entry["system"], entry["metric"]) in wanted]
    assert_published(reference, corpus, chosen)
