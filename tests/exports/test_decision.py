"""The one-page decision. The sentences are model-written."""

import openpyxl
import pypdf
import pytest
import sacrebleu

from bleugui.files import resource
from tests.deliveries import ACME, RIGHT, SOURCE

TIMES = 30  # enough sentences for a lead to be significant
FRENCH = [
    f"Voici donc la phrase que nous avons {word} pour vous ce matin."
    for word in ("lue", "vue", "dite", "mise", "faite")
]


def poorer(segments, lost):
    return [segment.split(maxsplit=lost)[lost] for segment in segments]


@pytest.fixture
def decide(cli, write, tmp_path, qapp):
    def decide(**by_pair):
        for pair, vendors in by_pair.items():
            for vendor, segments in {"source": SOURCE, "reference": RIGHT, **vendors}.items():
                write(f"tender/{vendor}/en-{pair}.txt", segments * TIMES)
        outcome = cli("report", tmp_path / "tender", "--summary", "-o", tmp_path / "decision.pdf")
        assert outcome.status == 0, outcome.err
        (page,) = pypdf.PdfReader(tmp_path / "decision.pdf").pages
        return " ".join(page.extract_text().split())

    return decide


def test_it_names_the_closest_vendor_with_its_risks_and_sacrebleus_scores(decide):
    best = [*ACME[:3], *RIGHT[3:]]
    best[4] = ""
    page = decide(de={"Acme": best, "Brio": poorer(RIGHT, 4)})
    assert f"Acme (with {TIMES} critical findings) is closest to the reference." in page
    assert f"Acme has {TIMES} critical findings in German." in page
    assert "Acme often writes the wrong quotation marks in German." in page
    assert f"{sacrebleu.corpus_bleu(best * TIMES, [RIGHT * TIMES], tokenize='intl').score:.2f} as delivered" in page


def test_a_vendor_that_is_too_close_to_call_has_its_risks_named_too(cli, write, tmp_path, qapp):
    texts = {"source": SOURCE * TIMES, "reference": RIGHT * TIMES, "Acme": RIGHT * TIMES, "Brio": [*RIGHT * TIMES]}
    texts["Brio"][4] = ""
    for vendor, segments in texts.items():
        write(f"tender/{vendor}/en-de.txt", segments)
    cli("report", tmp_path / "tender", "--summary", "-o", tmp_path / "decision.pdf")
    page = " ".join(pypdf.PdfReader(tmp_path / "decision.pdf").pages[0].extract_text().split())
    assert "Acme is closest to the reference, but too narrowly to be sure." in page
    assert "Brio has 1 critical finding in German." in page


def test_vendors_with_the_same_risk_share_a_sentence(decide):
    page = decide(de={"Acme": ACME, "Brio": ACME})
    assert "Acme and Brio often write the wrong quotation marks in German." in page


def test_a_narrow_lead_is_called_narrow(cli, write, tmp_path):
    files = write("Acme.txt", RIGHT), write("Brio.txt", [*RIGHT[:4], poorer(RIGHT, 1)[4]])
    cli("report", "--ref", write("reference.txt", RIGHT), *files, "--summary", "-o", tmp_path / "d.html")
    page = (tmp_path / "d.html").read_text(encoding="utf-8")
    assert "Acme is closest to the reference, but too narrowly to be sure." in page
    assert "too few segments" in page
    assert "Some checks did not run" in page


def test_one_sentence_is_counted_as_one(cli, write, tmp_path):
    files = "--ref", write("reference.txt", RIGHT[:1]), write("Acme.txt", ACME[:1])
    cli("report", *files, "--summary", "-o", tmp_path / "d.html")
    assert "1 vendor, 1 segment in" in (tmp_path / "d.html").read_text(encoding="utf-8")


def test_vendors_with_no_pair_in_common_have_no_order(decide):
    assert "There is no overall order." in decide(en={"Acme": RIGHT}, fr={"Brio": RIGHT})


def test_many_vendors_still_fit_on_the_page(decide):
    page = decide(de={f"Vendor {number}": poorer(RIGHT, number % 4) for number in range(20)})
    assert "Vendor 19" in page


def test_it_needs_its_own_kinds_of_file(cli, write, tmp_path):
    assert ".pdf or .html" in cli("report", write("Acme.txt", ACME), "--summary", "-o", tmp_path / "d.xlsx").err
    assert list(tmp_path.glob("d.*")) == []


@pytest.fixture
def rated(write, tmp_path):
    """There is no reference. Acme is best in German but leaves a segment empty, and Cora is poor in French too."""
    scores = {"de": {"Acme": 90, "Brio": 60, "Cora": 30}, "fr": {"Acme": 80, "Brio": 80, "Cora": 30}}
    rows = ["system\tline\tscore\tpair"]
    for language, vendors in scores.items():
        write(f"rated/source/en-{language}.txt", SOURCE * TIMES)
        for lost, (vendor, score) in enumerate(vendors.items()):
            texts = poorer(RIGHT if language == "de" else FRENCH, lost) * TIMES
            write(
                f"rated/{vendor}/en-{language}.txt",
                [*texts[:-1], "" if (vendor, language) == ("Acme", "de") else texts[-1]],
            )
            rows += (f"{vendor}\t{line}\t{score}\ten-{language}" for line in range(1, 41))
    return tmp_path / "rated", "--ratings", write("ratings.tsv", rows)


def pages_of(cli, tmp_path, *arguments):
    outcome = cli("report", *arguments, "-o", tmp_path / "out.pdf")
    assert outcome.status == 0, outcome.err
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(tmp_path / "out.pdf").pages]


def test_ratings_need_no_reference_in_any_command(cli, rated):
    german, french = cli("score", *rated, "--format", "json").json["by_pair"]
    verdict = [german["verdict"][key] for key in ("basis", "leader", "winner", "contenders")]
    assert verdict == ["judges", "Acme", "Acme", ["Acme"]]
    assert (french["verdict"]["winner"], french["verdict"]["contenders"]) == (None, ["Acme", "Brio"])
    assert [(each["judged"]["mean"], each["judged"]["segments"]) for each in german["systems"]] == [
        (90, 40),
        (60, 40),
        (30, 40),
    ]
    study = cli("study", *rated, "--format", "json").json
    assert (study["contenders"], study["by_pair"][0]["verdict"]) == (["Acme"], german["verdict"])
    for command in ("score", "study"):
        assert "The judges prefer Acme (with 1 critical finding)." in cli(command, *rated).out
        assert "judged_mean" in cli(command, *rated, "--format", "tsv").out


def test_the_judges_lead_the_decision_and_two_pages_lead_the_report(cli, rated, tmp_path, qapp):
    headline = "Acme (with 1 critical finding) is the only vendor that is a contender in German and French."
    [page] = pages_of(cli, tmp_path, *rated, "--summary")
    assert headline in page and "the ratings of 1 judge have not ruled" in page
    first, second, third, *_ = pages_of(cli, tmp_path, *rated)
    assert (headline in first, "The vendors at their worst" in second, "The judges' ratings" in third) == (True,) * 3


@pytest.mark.parametrize(
    ("judges", "named"),
    [
        (["Mia <QA>"], "Mia <QA>"),
        (["Mia", "Ben"], "Ben and Mia"),
        (["Ada", "Ben", "Eva", "Ida", "Mia", "Tom"], "Ada, Ben, Eva and 3 others"),
    ],
)
def test_the_decision_names_the_judges(cli, rated, write, tmp_path, qapp, judges, named):
    rows = [f"Acme\t1\t80\ten-{language}\t{judge}" for judge in judges for language in ("de", "fr")]
    ratings = write("signed.tsv", ["system\tline\tscore\tpair\tjudge", *rows])
    [page] = pages_of(cli, tmp_path, rated[0], "--ratings", ratings, "--summary")
    assert f"The ratings are by {named}." in page


def test_with_no_ratings_and_no_reference_it_says_what_is_known_and_the_next_step(cli, rated, tmp_path, qapp):
    [page] = pages_of(cli, tmp_path, rated[0], "--summary")
    assert "No verdict yet: there are no ratings and no reference. There are critical findings for Acme." in page
    assert "Next step: Have a bilingual reader judge a blind sample of 40 segments in German and French." in page


def test_the_examples_ratings_are_called_model_written(cli, tmp_path, qapp):
    tender = resource("examples", "tender")
    page = pages_of(cli, tmp_path, tender)[0]
    assert "The ratings are model-written" in page and "The ratings are by" not in page
    assert cli("score", tender).out.count("The ratings are model-written") == 3


def test_the_workbook_has_the_judges_figures(cli, rated, tmp_path):
    assert cli("report", *rated, "-o", tmp_path / "r.xlsx").status == 0
    _, first, *_ = openpyxl.load_workbook(tmp_path / "r.xlsx")["Judges"].values
    assert (first[:3], first[-2:]) == (("en-de", "Acme", 90), (40, "winner"))
