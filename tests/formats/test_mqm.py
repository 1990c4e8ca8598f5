"""Google's MQM table, in and out. The small one is model-written."""

import pytest

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Basis, scorecards_of
from bleugui.errors import InputError, OutputError
from bleugui.exports.mqm_table import write_mqm_table
from bleugui.model.contract import WEIGHTS, Contract
from bleugui.progress import SILENT
from tests.formats.samples import MQM, ods, xlsx
from tests.reviews import confirming, delivery, marking, scored
from tests.support import changed, from_folder, shared

# Points per segment, as google/wmt-mqm-human-evaluation publishes them for the TED talks.
PUBLISHED = {
    **{"ref": 0.91, "Facebook-AI": 1.06, "Online-W": 1.12, "VolcTrans-AT": 1.24, "metricsystem3": 1.44},
    **{"VolcTrans-GLAT": 1.49, "HuaweiTSC": 1.50, "metricsystem1": 1.63, "metricsystem2": 1.69},
    **{"metricsystem5": 1.72, "UEdin": 1.77, "metricsystem4": 1.78, "eTranslation": 1.96, "Nemo": 2.14},
}


def opened(path):
    project = from_folder(path).configured(contract=Contract(WEIGHTS["wmt"], 50))
    return Results.first(Comparison(project)).with_findings()


def errors_of(results):
    return {
        name: (
            card.points,
            card.words,
            sorted((one.found.row, one.found.span, one.category) for one in card.errors),
        )
        for name, card in scorecards_of(results).items()
    }


@pytest.fixture
def table(tmp_path):
    def table(text):
        (path := tmp_path / "rated.tsv").write_bytes(text.encode())
        return path

    return table


def test_the_published_scores_come_out_and_survive_an_export(tmp_path):
    results = opened(shared("BLEUGUI_JUDGED") / "mqm_ted_ende.tsv")
    per_segment = {name: card.per_segment for name, card in scorecards_of(results).items()}
    assert per_segment == pytest.approx(PUBLISHED, abs=0.011)
    write_mqm_table(results, tmp_path / "again.tsv", SILENT)
    assert errors_of(opened(tmp_path / "again.tsv")) == errors_of(results)


def test_its_rows_become_vendors_with_errors_and_raters_are_averaged(table, tmp_path):
    results = opened(table(MQM))
    assert results.corpus.source.segments == ('"Yes", he said.', "The old bridge is open.")
    assert not results.comparison.pair.remarks
    acme, ref = scorecards_of(results).values()
    assert (acme.points, acme.words, acme.basis, ref.points) == (0.1 + 5 / 2, 8, Basis.WHOLE, 0)
    assert [(each.found.words, each.found.note) for each in acme.errors] == [("", ""), ('"Ja"', "Straight")]
    write_mqm_table(results, tmp_path / "again.tsv", SILENT)
    assert errors_of(opened(tmp_path / "again.tsv")) == errors_of(results)


@pytest.mark.parametrize("name", ["rated.xlsx", "rated.ods"])
def test_a_workbook_reads_like_the_text(cli, table, write, tmp_path, name):
    rows = [[int(cell) if cell.isdigit() else cell for cell in line.split("\t")] for line in MQM.splitlines()]
    legend = [["Source", "Target"], *[["en", "de"]] * 20]
    data = (
        xlsx(Legend=legend, Errors=[["Ratings"], *rows])
        if "xlsx" in name
        else ods([list(map(str, row)) for row in rows])
    )
    assert errors_of(opened(path := write(name, data))) == errors_of(opened(table(MQM)))
    assert cli("fix", f"{path}#Acme", "--lang", "de", "-o", tmp_path / "fixed.xlsx").status == 0
    assert (
        cli("read", tmp_path / "fixed.xlsx", "--format", "json").json["columns"][-1]["segments"][0] == "„Ja“, sagte er."
    )


def test_a_vendor_that_lacks_a_segment_cannot_pass(table):
    results = opened(table(MQM.rpartition("ref\t")[0]))
    assert scorecards_of(results)["ref"].passed is None


def test_an_unknown_severity_is_refused(table):
    with pytest.raises(InputError, match=r"rated.tsv: row 4 .* “Grave”"):
        opened(table(MQM.replace("Major", "Grave")))


def test_picked_segments_do_not_come_back_as_a_whole_text(tmp_path):
    project, path = delivery(20, {3: 'Er sagte "ja" dazu, und alle gingen heim.'}), tmp_path / "out.tsv"
    with pytest.raises(OutputError, match="no segment has been read"):
        write_mqm_table(scored(project), path, SILENT)
    project = changed(project, confirming(project, 3), marking(project, 5, note="=1+1\tso"))
    write_mqm_table(scored(project), path, SILENT)
    assert "\tFluency/Punctuation\t" in path.read_text("utf-8")
    assert "\t'=1+1 so\n" in path.read_text("utf-8")
    card = scorecards_of(opened(path))["Acme"]
    assert (card.basis, card.passed, len(card.errors)) == (Basis.PICKED, None, 2)


def test_a_later_round_brings_its_own_errors(table):
    first = from_folder(table(MQM))
    [later, _] = from_folder(table(MQM.replace("Minor", "Major"))).pair.deliveries
    pair = first.pair.redelivered(first.pair.deliveries[0].key, [later.column], is_new_round=True)
    assert scorecards_of(scored(first.with_pair(pair)))["Acme"].points == 5 + 5 / 2
