import csv
import sys

import numpy as np
import pytest
import regex
import sacrebleu
from hypothesis import example, given
from hypothesis import strategies as st

import bleugui
from bleugui.metrics import bleu, sacre
from bleugui.metrics.engine import ngrams, numbering
from bleugui.metrics.engine.scripts import choose_tokenizer
from bleugui.metrics.engine.tokens import Tokenizer
from bleugui.model.rules import parse_rules
from bleugui.model.settings import TOKENIZERS
from bleugui.quotes.normalize import normalize
from tests.support import PAIRS, wmt22, wmt_outputs, wmt_reference

WORDS = "ab AB 12 2020 3.5 ½ ٣ 中文 です 한국어 ΟΔΟΣ İ 😀 &quot; &amp; <skipped> '' ,, << -\n"
PIECES = [
    *WORDS.split(" "),
    *"–—…，．Ａ１＂＇＆\u3000",
    *".,-\"'„“”«»‚‘’‹›「」$%(\0\x01\n\t\u00a0\u2028\x1c",
    *[" "] * 14,
]
segments = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@st.composite
def corpora(draw, segment=segments):
    """References and outputs that share long stretches, so that all four orders match."""
    rows = draw(st.lists(segment, min_size=1, max_size=5))

    def column():
        variants = [st.just(row) | segment | st.builds("{}{}{}".format, segment, st.just(row), segment) for row in rows]
        return [draw(variant) for variant in variants]

    return [[column() for _ in range(draw(st.integers(1, 3)))] for _ in range(2)]


def as_sacrebleu_wants(references):
    """A blank reference is absent, unless all are blank."""
    rows = [[text for text in row if text.strip()] or [row[0]] for row in zip(*references, strict=True)]
    return [[row[n] if n < len(row) else None for row in rows] for n in range(len(references))]


def assert_equals_sacrebleu(references, outputs, tokenizer, lowercase, rules):
    systems = {str(n): output for n, output in enumerate(outputs)}
    result = bleugui.compare(references, systems, tokenize=tokenizer, lowercase=lowercase, rules=rules)
    oracle = sacrebleu.BLEU(tokenize=tokenizer, lowercase=lowercase)
    per_sentence = sacrebleu.BLEU(tokenize=tokenizer, lowercase=lowercase, effective_order=True)
    for side, applied in (("raw", frozenset()), ("normalized", parse_rules(rules))):
        wanted = as_sacrebleu_wants([[normalize(text, applied) for text in column] for column in references])
        for system, output in zip(result.systems, outputs, strict=True):
            hypotheses = [normalize(text, applied) for text in output]
            ours, theirs = getattr(system, side), oracle.corpus_score(hypotheses, wanted)
            assert (list(ours.matches), list(ours.totals)) == (theirs.counts, theirs.totals)
            assert (ours.hyp_len, ours.ref_len, ours.bp) == (theirs.sys_len, theirs.ref_len, theirs.bp)
            assert ours.bleu == pytest.approx(theirs.score, abs=1e-9)
            assert ours.signature.startswith(f"{oracle.get_signature()}|quotes:")
            sentences = [
                per_sentence.sentence_score(h, list(r)).score for h, *r in zip(hypotheses, *wanted, strict=True)
            ]
            assert ours.sentence_bleu == pytest.approx(sentences, abs=1e-9)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@given(
    corpus=corpora(),
    lowercase=st.booleans(),
    rules=st.sampled_from(["standard", "extended", "single,spaces", "typography", "standard,dashes,ellipses", "width"]),
)
@example(
    corpus=[[['"2020 a 2020.', "a 2020. b"]], [['a "2020 2020. ', "2020."]]],
    lowercase=False,
    rules="standard",
)
@example(corpus=[[["a b c d e"], [""]], [["a"]]], lowercase=False, rules="standard")
def test_counts_equal_sacrebleus(tokenizer, corpus, lowercase, rules):
    assert_equals_sacrebleu(*corpus, tokenizer, lowercase, rules)


@pytest.mark.parametrize("tokenizer", ["intl", "13a", "zh", "char", "none"])
@given(corpus=corpora(st.text(max_size=12)), lowercase=st.booleans())
def test_counts_equal_sacrebleus_on_any_text(tokenizer, corpus, lowercase):
    assert_equals_sacrebleu(*corpus, tokenizer, lowercase, "standard")


@given(corpus=corpora())
def test_colliding_hashes_change_nothing(corpus):
    with pytest.MonkeyPatch.context() as patch:
        for hashing in (numbering, ngrams):  # of the tokens, and of the n-grams
            patch.setattr(hashing, "SCRAMBLE", np.uint64(0))
        assert_equals_sacrebleu(*corpus, "intl", False, "standard")


@pytest.mark.parametrize("tokenizer", ["intl", "13a", "zh", "none"])
def test_every_character_is_cut_as_sacrebleu_cuts_it(tokenizer):
    characters = map(chr, [*range(0x3400), *range(0x3400, 0x21000, 61)])
    texts, ours = [f"{c}.a{c}a 1{c}7 {c}{c},9.{c}" for c in characters], Tokenizer(tokenizer, False)
    expected, found = list(map(ours.split, texts)), ours.encode(texts)
    assert found.lengths.tolist() == list(map(len, expected))
    pairs = set(zip(found.ids.tolist(), (token for tokens in expected for token in tokens), strict=True))
    assert len(pairs) == len({number for number, _ in pairs}) == len({token for _, token in pairs})


@given(corpus=corpora())
def test_chunks_on_several_threads_change_nothing(corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bleu, "_CHUNK_CHARACTERS", 30)
        assert_equals_sacrebleu(*corpus, "intl", False, "standard")


@pytest.mark.parametrize("tokenizer", ["intl", "13a"])
def test_no_letter_splits_a_word(tokenizer):
    # The engine lets one letter stand for any run of them.
    word = "".join(regex.findall(r"[\p{L}\p{M}]", "".join(map(chr, range(sys.maxunicode + 1)))))
    assert Tokenizer(tokenizer, False).split(word) == [word]


def test_the_textbook_example():
    sums = [90, 100, 60, 40, 30, 20, 100, 100, 100, 100]
    assert (round(sacre.bleu(sums).bp, 3), round(sacre.bleu(sums).bleu, 1)) == (0.895, 31.0)
    assert bleu.bleu_of_rows(np.array([sums]))[0] == pytest.approx(sacre.bleu(sums).bleu)


@pytest.mark.parametrize(
    ("output", "raw", "normalized"),
    [
        ("« Elle m'a dit : 'Il se fait tard. '»", 37.03, 74.87),
        ("\"Elle a dit : 'Il se fait tard'.\"", 39.83, 78.61),
        ("\"Elle a dit: 'Il se fait tard.'\"", 48.44, 100),
        ("« Elle a dit : 'Il se fait tard'. »", 50.93, 78.61),
    ],
)
def test_french_marks(output, raw, normalized):
    system = bleugui.compare([["« Elle a dit: ‹ Il se fait tard. › »"]], {"a": [output]}, tokenize="intl")["a"]
    assert (round(system.raw.bleu, 2), round(system.normalized.bleu, 2)) == (raw, normalized)
    assert system.normalized.bleu <= 100


@pytest.mark.parametrize(
    ("language", "text", "tokenizer"),
    [
        (None, "Ein Satz mit 中 darin.", "intl"),
        (None, "请打开 iPhone 的设置", "zh"),
        (None, "設定を開いてください", "char"),
        (None, "สวัสดีครับ", "char"),
        (None, "안녕하세요 여러분", "intl"),
        (None, "", "intl"),
        ("zh_Hant", "Latin", "zh"),
        ("KM", "Latin", "char"),
    ],
)
def test_auto_goes_by_language_or_script(language, text, tokenizer):
    assert choose_tokenizer(language, [text]) == tokenizer


def table(name):
    with (wmt22() / name).open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.mark.parametrize("pair", PAIRS)
def test_wmt22_expected_and_published_scores(pair):
    expected = [row for row in table("expected-bleu.tsv") if row["pair"] == pair]
    results = {
        tokenizer: bleugui.compare(wmt_reference(pair), wmt_outputs(pair), tokenize=tokenizer)
        for tokenizer in {row["tokenizer"] for row in expected}
    }
    for row in expected:
        system = results[row["tokenizer"]][row["system"]]
        score = system.normalized if row["normalized"] == "1" else system.raw
        names = ["hyp_len", "ref_len", *(f"{kind}{n}" for kind in "mt" for n in range(1, 5))]
        assert [score.hyp_len, score.ref_len, *score.matches, *score.totals] == [int(row[name]) for name in names]
        assert score.bleu == pytest.approx(float(row["bleu"]), abs=1e-9)
    official = results[{"en-zh": "zh", "en-ja": "char"}.get(pair, "13a")]
    published = [r for r in table("scores/automatic-scores.tsv") if (r["pair"], r["metric"]) == (pair, "bleu-A")]
    assert {r["system"]: float(r["score"]) for r in published} == pytest.approx(
        {system.name: system.raw.bleu for system in official.systems}, abs=1e-9
    )
