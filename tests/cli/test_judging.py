"""A judge's workbook on its way out and back, and tables of ratings from other tools."""

import random
import shutil
import subprocess
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleugui.attachments import attach
from bleugui.errors import InputError
from bleugui.formats.tables.ratings import read_scored_rows
from bleugui.importing.given import Attachment, Given
from bleugui.model.column import ReadOptions
from bleugui.quotes.alike import in_style, wording_of
from bleugui.quotes.languages import find_style
from bleugui.storage import saved_file
from tests.judges import VENDORS, fill_in, judged_folder, scores_by_vendor
from tests.support import from_folder

ALL_SCORED = {"Acme": [90] * 40, "Brio": [90] * 40, "Cora": [20] * 40}


@pytest.fixture
def folder(write):
    return judged_folder(write)


@pytest.fixture
def sample(cli, tmp_path):
    def sample(folder, *flags):
        outcome = cli("sample", folder, "-o", tmp_path / "sample.xlsx", *flags)
        assert outcome.status == 0, outcome.err
        return tmp_path / "sample.xlsx"

    return sample


def rows_of(path):
    return list(openpyxl.load_workbook(path).worksheets[0].values)


def rated(folder, *paths):
    givens = [Given(path, attachment=Attachment.RATINGS, is_listed=True) for path in paths]
    project, taken = attach(from_folder(folder), givens)
    return project, " ".join(warning for each in taken for warning in each.warnings)


def judges_of(project):
    judges = [each.judge for each in project.pair.judging.ratings]
    return {judge: judges.count(judge) for judge in judges}


def test_the_workbook_is_blind_and_validated(folder, sample):
    path = sample(folder)
    header, *rows = rows_of(path)
    assert header[:4] == ("Line", "Source", "Translation", "Score")
    assert (len(rows), len({row[0] for row in rows})) == (80, 40)
    assert all(f"„Das ist die Nummer {row[0]}“" in row[2] for row in rows)
    assert 10 < sum("schlecht" in row[2] for row in rows[::2]) < 30
    with zipfile.ZipFile(path) as archive:
        everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert [name for name in (*VENDORS, folder.name) if name in everything] == []
    [validation] = openpyxl.load_workbook(path).worksheets[0].data_validations.dataValidation
    assert (str(validation.sqref), validation.formula1, validation.formula2) == ("D2:D81", "0", "100")


def test_the_seed_decides_the_sample_and_names_decide_nothing(folder, sample):
    rows = rows_of(sample(folder))
    (folder / "Acme.txt").rename(folder / "Zeta.txt")
    assert rows_of(sample(folder, "-n", 5)) == rows[:11]
    assert rows_of(sample(folder, "--seed", 0)) != rows
    assert len(rows_of(sample(folder, "-n", 999))) == 121


@given(st.lists(st.sampled_from([*"\"'„“”«»‚‘’「」『』 \u00a0\n,.", "&quot;", "l", "Haus", "5", "<b>"])).map("".join))
def test_a_text_is_found_again_in_whatever_style_it_was_shown(text):
    for style in (None, find_style("fr", []), find_style("ja", [])):
        assert wording_of(in_style(text, style)) == wording_of(text)


def test_scores_come_back_sorted_and_what_does_not_fit_is_named(folder, sample, tmp_path):
    header, *rows = map(list, rows_of(fill_in(sample(folder), tmp_path / "filled.xlsx")))
    random.Random(1).shuffle(rows)
    rows[0][3], rows[1][3], rows[2][2], rows[3][3], rows[4][3] = 120, "good", "Etwas anderes.", None, "72,5"
    book = openpyxl.Workbook()
    for row in (header, *rows):
        book.active.append(row)
    book.save(path := tmp_path / "sorted.xlsx")
    project, warnings = rated(folder, path)
    assert "Row 2 was left out: the score “120”" in warnings
    assert "Row 3 was left out: the score “good”" in warnings
    assert f"Row 4 was left out: no vendor has this text in line {rows[2][0]}." in warnings
    ratings = project.pair.judging.ratings
    assert len({(each.line, wording_of(each.text)) for each in ratings}) == 76
    assert {each.line for each in ratings if each.score == 72.5} == {rows[4][0]}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_workbook_that_libreoffice_saved_comes_back(folder, sample, tmp_path):
    filled, profile = fill_in(sample(folder), tmp_path / "filled.xlsx"), (tmp_path / "profile").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", "xlsx", "--outdir"]
    subprocess.run([*command, tmp_path / "back", filled], check=True, capture_output=True)
    assert scores_by_vendor(rated(folder, tmp_path / "back/filled.xlsx")[0]) == ALL_SCORED


def test_a_file_counts_once_and_two_judges_count_twice(folder, sample, tmp_path):
    blank = sample(folder)
    begun, done = fill_in(blank, tmp_path / "a/x.xlsx", rows=10), fill_in(blank, tmp_path / "a/x (1).xlsx")
    other, named = fill_in(blank, tmp_path / "b/x.xlsx", 90, 30), fill_in(blank, tmp_path / "c.xlsx", 80, name=" Ute ")
    assert judges_of(rated(folder, begun, done, done, begun)[0]) == {"x": 120}
    assert judges_of(rated(folder, done, other, begun, other, named)[0]) == {"x (1)": 120, "x": 120, "Ute": 120}
    assert judges_of(rated(folder, begun, fill_in(blank, tmp_path / "d.xlsx", name="Ute"), begun)[0]) == {"Ute": 120}


def test_texts_that_a_spreadsheet_would_read_otherwise_come_back(write, sample, tmp_path):
    texts = ["=1+1", "007", "<r>x</r>", "1,5", "Glocke\x07 😀", "'s ist", "Total", "Score", " 1/2 ", ""]
    write("odd/source.txt", [f"Source {n}" for n in range(len(texts))])
    write("odd/Acme.txt", texts)
    write("odd/Brio.txt", [f"schlecht {n}" for n in range(len(texts))])
    project, warnings = rated(tmp_path / "odd", fill_in(sample(tmp_path / "odd"), tmp_path / "filled.xlsx"))
    assert (warnings, scores_by_vendor(project)) == ("", {"Acme": [90] * 10, "Brio": [20] * 10})


def test_a_table_loaded_again_does_not_score_the_next_round(folder, write):
    table = write("r.tsv", ["system\tline\tscore", "Cora\t1\t10"])
    project = rated(folder, table)[0]
    acme, _, cora = project.pair.deliveries
    later = project.with_pair(project.pair.redelivered(cora.key, acme.column.documents, is_new_round=True))
    assert attach(later, [Given(table, attachment=Attachment.RATINGS)])[0].pair.judging == project.pair.judging


def test_corrected_scores_replace_the_earlier_ones_in_a_saved_comparison(cli, folder, sample, tmp_path):
    path, first, second = tmp_path / "x.xlsx", tmp_path / "1.bleugui", tmp_path / "2.bleugui"
    assert cli("report", folder, "--ratings", fill_in(sample(folder), path, poor=50), "-o", first).status == 0
    assert cli("report", first, "--ratings", fill_in(path, path), "-o", second).status == 0
    assert scores_by_vendor(saved_file.load(second).project) == ALL_SCORED


def test_a_filled_workbook_is_never_replaced(cli, folder, sample):
    path = fill_in(sample(folder), sample(folder))
    before = path.read_bytes()
    for command in ("sample", "report"):
        assert "holds a judge's scores" in cli(command, folder, "-o", path).err
    assert path.read_bytes() == before


def test_a_further_sample_has_new_segments_and_the_contenders(folder, sample, tmp_path):
    filled = fill_in(sample(folder), tmp_path / "filled.xlsx")
    rows = rows_of(sample(folder, "--ratings", filled, "--further"))[1:]
    assert len(rows) == 20
    assert {row[0] for row in rows}.isdisjoint(row[0] for row in rows_of(filled))


def test_all_languages_and_documents_are_covered_and_found_after_a_document_is_added(write, sample, tmp_path):
    def add(document):
        for language in ("de", "fr"):
            write(f"job/source/{document}.en.txt", [f"The {document}, part {n}." for n in range(4)])
            for vendor, word in (("Acme", "gut"), ("Brio", "schlecht")):
                write(f"job/{vendor}/{document}.{language}.txt", [f"{document} {n} {word}." for n in range(4)])

    add("manual"), add("notes")
    filled = fill_in(sample(tmp_path / "job"), tmp_path / "filled.xlsx")
    assert len(rows_of(filled)) == 1 + 2 * 8 * 2
    add("brochure")
    project, warnings = rated(tmp_path / "job", filled)
    assert not warnings
    for index in range(2):
        assert scores_by_vendor(replace(project, current=index)) == {"Acme": [90] * 8, "Brio": [20] * 8}
    table = write("t.csv", ["system,line,score,pair,file", "Acme,2,70,French,notes", "Acme,1,60,,"])
    project, warnings = rated(tmp_path / "job", table)
    assert [[each.text for each in pair.judging.ratings] for pair in project.pairs] == [[], ["notes 1 gut."]]
    assert "must say whether the language is en-de or en-fr" in warnings


def test_a_plain_table_keeps_a_score_for_each_of_two_equal_texts(folder, write):
    shutil.copy(folder / "Acme.txt", folder / "Brio.txt")
    table = write(
        "tender/scores.csv", ["System;Line;Score", "Acme;1;80", "ｂｒｉｏ;１;６０．０", "Dora;1;5", "Cora;61;5"]
    )
    project, warnings = rated(folder, table)  # it is in the folder too
    assert scores_by_vendor(project) == {"Acme": [80, 60], "Brio": [80, 60], "Cora": []}
    assert "Row 4 was left out: there is no vendor “Dora”. Row 5 was left out: Cora has no line 61." in warnings


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("r.tsv", ["system\tscore", "Acme\t5"], "no table of ratings"),
        ("r.tsv", ["system\tline\tscore", "Acme\t5\t"], "no score has been filled in"),
        ("r.tsv", ["system\tline\tscore", "Acme\t5\tnan"], "no number from 0 to 100"),
        ("en-ja.ratings.tsv", ["system\tline\tscore", "Acme\t5\t50"], "a language that is not loaded"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(write, name, lines, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        rated(judged_folder(write, "en-de"), write(name, lines))


def test_a_delivery_with_a_score_column_stays_a_delivery(folder, write):
    write("tender/Dora.tsv", ["Line\tTranslation\tScore", *(f"{n}\tDas ist Nummer {n}.\t80" for n in range(1, 61))])
    project = from_folder(folder)
    assert not project.pair.judging
    assert any("Dora" in column.file for column in project.columns)


def test_a_judge_is_one_however_their_name_is_stored(write):
    table = write("r.csv", ["system,line,score,judge", "A,1,50,Zoë Lee", "A,2,60,Zoe\u0308\u00a0 Lee"])
    assert {row.cells["judge"] for row in read_scored_rows(table, ReadOptions())} == {"Zoë Lee"}
