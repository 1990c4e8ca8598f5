"""bleugui beside its peers, with cold caches. Run: python -m tests.benchmarks.speed [PART...]"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import combinations, pairwise
from pathlib import Path

import bleuscore
import numpy as np
import sacrebleu
from sacrebleu.significance import PairedTest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.formats.limits import SEGMENT_CHARACTERS
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.resampling import LEVEL, allowing_for_number, luck_between
from bleugui.metrics.ter import TerCounter
from bleugui.model.rules import STANDARD
from bleugui.model.sides import Side
from bleugui.progress import SILENT
from bleugui.quotes.normalize import normalize_all
from tests.benchmarks.data import prepare, spliced, timed, wmt22_pairs, wmt24_english_german, write_files_apart
from tests.support import lines, project_of, shared


def comparison_of(reference, outputs, source=None, **settings):
    project = project_of([reference], dict(zip(map(str, range(99)), outputs, strict=False)), source, **settings)
    return Results.first(Comparison(project))


def both_ways(work):
    """The peers get the normalized text ready-made; bleugui makes its own, inside the time."""
    normalized = [(normalize_all(ref, STANDARD), [normalize_all(out, STANDARD) for out in outs]) for ref, outs in work]
    return [side for pair in zip(work, normalized, strict=True) for side in pair]


def with_sacrebleu(sides, metric, **options):
    for tokenizer in (Tokenizer13a, TokenizerV14International, TokenizerRegexp):
        tokenizer.__call__.cache_clear()
    scores = []
    for reference, outputs in sides:
        cached = metric(references=[reference], **options)
        scores += [cached.corpus_score(output, None) for output in outputs]
    return scores


def report(what, ours, **peers):
    ratios = "; ".join(f"{name} {seconds:.2f} s ({seconds / ours:.1f} times)" for name, seconds in peers.items())
    print(f"{what}: {ours:.2f} s; {ratios}", flush=True)


def _ours(work, tokenizer):
    seconds, standings = timed(lambda: [comparison_of(*pair, tokenize=tokenizer).standings() for pair in work])
    scores = [each.bleu[side] for pair in standings for side in Side for each in pair]
    return seconds, [(list(score.matches), list(score.totals)) for score in scores]


def _sacrebleu(work, tokenizer):
    sides = both_ways(work)
    seconds, scores = timed(lambda: with_sacrebleu(sides, sacrebleu.BLEU, tokenize=tokenizer, force=True))
    return seconds, [(score.counts, score.totals) for score in scores]


def _bleuscore(work, _):
    lists = [([[line] for line in reference], output) for reference, outputs in both_ways(work) for output in outputs]
    return timed(lambda: [bleuscore.compute(*pair, max_order=4, smooth=False) for pair in lists])[0], None


def bleu(name, work, repeats):
    def best(contender, tokenizer):
        """Each run has a new process, so that none inherits another's caches or heap."""
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            return min((pool.apply(contender, (work, tokenizer)) for _ in range(repeats)), key=lambda run: run[0])

    words = sum(len(line.split()) for _, outputs in work for output in outputs for line in output)
    for tokenizer in ("13a", "intl"):
        (ours, counts), (theirs, expected) = best(_ours, tokenizer), best(_sacrebleu, tokenizer)
        assert counts == expected
        rust = {"bleuscore": best(_bleuscore, tokenizer)[0]} if tokenizer == "13a" else {}
        report(f"BLEU, {tokenizer}, {name}, {words:,} words", ours, sacreBLEU=theirs, **rust)


def wmt22():
    bleu("WMT22", wmt22_pairs(), 2)


def large():
    bleu("100,000 by 10", [spliced(100_000)[1:]], 1)


def chrf():
    def ours():
        comparisons = [comparison_of(*pair, rank_by="chrf") for pair in work]
        return [comparison.with_metrics() for comparison in comparisons]

    work = wmt22_pairs()
    sides = both_ways(work)
    report(
        "chrF and BLEU against chrF alone, WMT22",
        timed(ours)[0],
        sacreBLEU=timed(lambda: with_sacrebleu(sides, sacrebleu.CHRF))[0],
    )


def ter():
    """One side only, and so one pass each. Then the longest wait for a cancel, in a segment of the greatest length."""
    folder = shared("BLEUGUI_WMT24")
    reference, output = (lines(folder / name / "en-de.txt") for name in ("reference", "GPT-4"))
    ours, [counted] = timed(lambda: TerCounter({}, SILENT.check_in).count([reference], [output]), 3)
    theirs, [expected] = timed(lambda: with_sacrebleu([(reference, [output])], sacrebleu.TER))
    assert counted[:, 0].sum() == expected.num_edits
    report(f"TER, one WMT24 system, {len(output)} paragraphs", ours, sacreBLEU=theirs)

    real = [" ".join(column)[:SEGMENT_CHARACTERS] for column in (reference, output)]
    words = real[0].split()
    edited = " ".join(word for start in range(0, len(words), 500) for word in _one_moved(words[start : start + 500]))
    repeats = "a " * (SEGMENT_CHARACTERS // 2 - 1)
    huge = {"real": real, "lightly edited": (real[0], edited), "repetitive": (repeats, "b " + repeats)}
    for name, (wanted, given) in huge.items():
        times = [time.perf_counter()]
        TerCounter({}, lambda: times.append(time.perf_counter())).count([[wanted]], [[given]])
        times.append(time.perf_counter())
        wait = max(after - before for before, after in pairwise(times))
        print(f"TER, one huge segment, {name}: {times[-1] - times[0]:.2f} s; a cancel waits {wait * 1000:.0f} ms")


def _one_moved(words):
    return words[1:9] + words[:1] + words[9:]


def _process(*arguments):
    """Seconds, and peak memory in MB where the system tells it."""

    def run():
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        if not hasattr(os, "wait4"):
            return process.wait(), 0
        _, status, usage = os.wait4(process.pid, 0)
        return status, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)

    seconds, (status, peak) = timed(run)
    assert status == 0
    return seconds, peak


# bleuscore has no command of its own. The arguments are folders, each with a reference and outputs.
_BLEUSCORE = """
import pathlib, sys, bleuscore
for folder in sys.argv[1:]:
    reference, *outputs = (path.read_text("utf-8").split("\\n")[:-1] for path in sorted(pathlib.Path(folder).iterdir()))
    for output in outputs:
        bleuscore.compute([[line] for line in reference], output, max_order=4, smooth=False)
"""


def process():
    """The whole command, both ways. sacreBLEU needs a run for each way."""

    def in_turns(tokenizer):
        """So that all feel the same load."""
        reference, *outputs = files[0]
        ours, _ = _process("-m", "bleugui", "score", "--ref", reference, *outputs, "--tokenize", tokenizer)
        theirs = [_process("-m", "sacrebleu", ref, "-i", *outs, "-tok", tokenizer)[0] for ref, *outs in files]
        times = {"ours": ours, "sacreBLEU": sum(theirs)}
        if tokenizer == "13a":
            times["bleuscore"] = _process("-c", _BLEUSCORE, *(paths[0].parent for paths in files))[0]
        return times

    with tempfile.TemporaryDirectory() as name:
        files = []
        for side, (reference, outputs) in zip(Side, both_ways([wmt24_english_german()]), strict=True):
            (folder := Path(name, side)).mkdir()
            texts = {"ref": reference, **{f"system{number}": output for number, output in enumerate(outputs)}}
            for stem, text in texts.items():
                (folder / f"{stem}.txt").write_text("\n".join([*text, ""]), encoding="utf-8")
            files.append(sorted(folder.iterdir()))
        for tokenizer in ("13a", "intl"):
            runs = [in_turns(tokenizer) for _ in range(15)]
            ours = statistics.median(run["ours"] for run in runs)
            for peer in list(runs[0])[1:]:
                low, middle, high = statistics.quantiles(run[peer] / run["ours"] for run in runs)
                what = f"Whole process, {tokenizer}, 25 systems of WMT24"
                print(f"{what}: {ours:.2f} s; {middle:.1f} times as fast as {peer} (quartiles {low:.1f}, {high:.1f})")


def growth():
    results = {}
    for size in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as name:
            write_files_apart(name, size)
            results[size] = _process(
                "-m", "bleugui", "score", "--ref", Path(name, "ref.txt"), *Path(name).glob("vendor*")
            )
    (small, _), (big, peak) = results.values()
    print(f"10,000 and 100,000 by 10: {small:.2f} s and {big:.2f} s ({big / small:.1f} times); peak {peak:.0f} MB")


def checking():
    source, reference, outputs = spliced(2000)
    comparison = comparison_of(reference, outputs, source, language="de")
    theirs, _ = timed(lambda: with_sacrebleu([(reference, outputs)], sacrebleu.BLEU, tokenize="intl", force=True))
    report(
        "Checking 2,000 by 10, against scoring it once",
        timed(lambda: comparison.with_quote_findings())[0],
        sacreBLEU=theirs,
    )


def significance():
    """From the texts to p, both ways. sacreBLEU tests each system against the first alone."""
    _, reference, outputs = spliced(2000)
    for name, metric in (("bleu", sacrebleu.BLEU(tokenize="intl")), ("chrf", sacrebleu.CHRF())):
        for count in (2, 10):

            def ours(name=name, count=count):
                return comparison_of(reference, outputs[:count], rank_by=name).with_metrics().with_significance()

            seconds, results = timed(ours, 3)
            first, *others = results.standings()
            theirs = 0
            for side, (wanted, given) in zip(Side, both_ways([(reference, outputs[:count])]), strict=True):
                systems = [(str(number), output) for number, output in enumerate(given)]
                taken, (_, tested) = timed(PairedTest(systems, {name: metric}, [wanted], "ar"))
                expected = [each.p_value for each in list(tested.values())[1][1:]]
                assert [results.significance.p(first, other)[side] for other in others] == expected
                theirs += taken
            report(f"Testing all pairs of {count} systems by {name}, against the first's", seconds, sacreBLEU=theirs)


def false_leads(runs=2000):
    """Six WMT24 outputs, dealt out afresh in each segment, make six vendors that are equal."""
    folder, chance = shared("BLEUGUI_WMT24"), np.random.default_rng(0)
    outputs = [lines(path) for path in sorted(folder.glob("[A-Z]*/en-de.txt"))[:6]]
    results = comparison_of(lines(folder / "reference" / "en-de.txt"), outputs)
    counts = np.array([sides.normalized for sides in results.comparison.statistics.values()])
    pairs, low, with_a_lead = list(combinations(range(6), 2)), 0, 0
    for _ in range(runs):
        dealt = chance.random(counts.shape[:2]).argsort(axis=0)
        tests = luck_between(BLEU, list(np.take_along_axis(counts, dealt[:, :, None], 0)), pairs)
        low += sum(test.p < LEVEL for test in tests)
        with_a_lead += min(allowing_for_number([test.strict_p for test in tests])) < LEVEL
    print(
        f"Equal vendors: p < 0.05 in {low / runs / len(pairs):.1%} of pairs; a lead in {with_a_lead / runs:.1%} of runs"
    )


PARTS = {
    part.__name__: part for part in (growth, wmt22, chrf, ter, process, checking, significance, false_leads, large)
}

if __name__ == "__main__":
    print(prepare())
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
