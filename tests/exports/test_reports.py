import re
from dataclasses import replace

import openpyxl
import pypdf
import pytest
from lxml import html
from python_calamine import CalamineWorkbook

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.editing import Editor
from bleugui.analysis.results import Results
from bleugui.exports import sheets
from bleugui.exports.packs import write_packs
from bleugui.model.alignment import Alignment, Move
from bleugui.model.annotation import Status
from bleugui.presentation.table import Figure, Table, as_markdown, as_tsv
from bleugui.storage import saved_file
from tests.formats import samples
from tests.importing.test_inputs import LONG
from tests.support import (
    REFERENCE,
    SOURCE,
    STRAIGHT,
    TYPESET,
    changed,
    finished,
    project_of,
    shared,
    wmt_outputs,
    wmt_reference,
    wmt_source,
)

HOSTILE = ["=1+1", "<b onclick=x>", "a | *b*", "<r>x</r>", "a\x07b _x000D_", "مرحبا", "你好"]


def sheets_of(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


@pytest.fixture
def files(write):
    return [
        "--ref",
        write("ref.txt", REFERENCE),
        "--src",
        write("src.txt", SOURCE),
        write("Acme.txt", STRAIGHT),
        write("Brio.txt", TYPESET),
    ]


@pytest.fixture
def hostile(write):
    """Each odd text as a system's name, alone as a segment, and beside marks."""
    names = HOSTILE[:3]
    rows = [
        ["reference", *names],
        [f"„{' '.join(HOSTILE)}“", *[f'"{" ".join(HOSTILE)}"'] * 3],
        *([text] * 4 for text in HOSTILE),
    ]
    return write("odd.jsonl", samples.jsonl(rows))


def report(cli, tmp_path, name, *arguments):
    outcome = cli("report", *arguments, "-o", tmp_path / name)
    assert outcome.status == 0, outcome.err
    return tmp_path / name


def test_every_report_has_the_figures_and_checksums(cli, files, tmp_path, qapp):
    result = cli("score", *files, "--format", "json").json
    page = html.parse(report(cli, tmp_path, "r.html", *files)).getroot()
    printed = " ".join(sheet.extract_text() for sheet in pypdf.PdfReader(report(cli, tmp_path, "r.pdf", *files)).pages)
    scores = sheets_of(report(cli, tmp_path, "r.xlsx", *files))["Scores"]
    for system in result["systems"]:
        row = dict(zip(scores[0], next(row for row in scores if row[0] == system["name"]), strict=True))
        assert (row["As delivered"], row["Normalized"]) == pytest.approx(
            (system["raw"]["bleu"], system["normalized"]["bleu"])
        )
        for text in (page.text_content(), printed):
            assert f"{system['raw']['bleu']:.2f}" in text
            assert result["signature"]["normalized"] in text
    assert len(page.findall(".//svg")) == 3
    assert len(re.findall(r"\b[0-9a-f]{64}\b", page.text_content())) == 4
    assert not page.xpath("//script | //link | //*[@src or @href]")


def test_odd_text_stays_text_in_pages(cli, hostile, tmp_path, qapp):
    page = html.parse(report(cli, tmp_path, "r.html", hostile)).getroot()
    assert not page.xpath("//*[@onclick] | //r")
    assert " ".join(HOSTILE).replace("\x07", "␇") in page.text_content()
    printed = " ".join(sheet.extract_text() for sheet in pypdf.PdfReader(report(cli, tmp_path, "r.pdf", hostile)).pages)
    assert all(name in " ".join(printed.split()) for name in HOSTILE[:3])


def test_odd_text_stays_text_in_excel(cli, hostile, tmp_path):
    path = report(cli, tmp_path, "r.xlsx", hostile)
    header, marked, *rest = sheets_of(path)["Segments"]
    assert (header[2:], marked[2], [row[2] for row in rest]) == (HOSTILE[:3], f'"{" ".join(HOSTILE)}"', HOSTILE)
    assert not [
        cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row if cell.data_type == "f"
    ]


def test_odd_text_stays_text_in_tsv_and_markdown():
    table = Table(["Name", "Δ"], [[text, Figure(-1.0, signed=True)] for text in (*HOSTILE[:3], '"Ja", so', "a\tb")])
    assert as_tsv(table).splitlines()[1:] == [
        "'=1+1\t-1.00",
        "<b onclick=x>\t-1.00",
        "a | *b*\t-1.00",
        '"""Ja"", so"\t-1.00',
        "a b\t-1.00",
    ]
    assert as_markdown(table).splitlines()[3:5] == [r"| \<b onclick=x\> | -1.00 |", r"| a \| \*b\* | -1.00 |"]


def test_the_workbook_has_coloured_marks_filters_and_frozen_headers(cli, files, tmp_path):
    book = openpyxl.load_workbook(report(cli, tmp_path, "r.xlsx", *files), rich_text=True)
    assert [block.text for block in book["Segments"]["C2"].value if not isinstance(block, str) and block.font.b] == [
        "„",
        "“",
    ]
    assert (book["Faulty marks"].freeze_panes, book["Faulty marks"].auto_filter.ref) == ("C2", "A1:N6")


def test_what_excel_cannot_hold_is_reported(cli, write, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "ROW_LIMIT", 30)
    text = ["😀" * 20_000, *["Ein ganz kurzer Satz."] * 40]
    outcome = cli("report", "--ref", write("r.txt", text), write("a.txt", text), "-o", tmp_path / "r.xlsx")
    assert "2 cells had to be cut: Segments!B2" in outcome.err
    written = sheets_of(tmp_path / "r.xlsx")
    assert written["Segments"][1][1].endswith("[…cut]")
    assert len(written["Segments"]) + len(written["Segments 2"]) == 43
    assert len(written["Limits"]) == 3


def test_a_pack_sums_up_habits_and_holds_nothing_of_competitors(cli, write, tmp_path):
    ours = [*[f'Er sagte "Wort {n}" dazu.' for n in range(8)], "Nur „auf."]
    files = [
        "--src",
        write("s.txt", ['He said "word".'] * 9),
        write("Acme.txt", ours),
        write("Brio.txt", ["Ganz „eigen“."] * 9),
    ]
    assert cli("report", *files, "--lang", "de", "--vendor-packs", tmp_path / "packs").status == 0
    pack = sheets_of(tmp_path / "packs/Acme.xlsx")
    assert list(pack) == ["Summary", "Findings", "Recurring", "Counts"]
    assert [(row[0], row[2], row[5]) for row in pack["Summary"][9:]] == [
        ("Unclosed", 1, "Findings"),
        ("Inconsistent translation", 0, "Findings"),
        ("Wrong style", 16, "Recurring"),
    ]
    first = dict(zip(*pack["Recurring"][:2], strict=True))
    assert [first[key] for key in ("Line", "Source", "Code point", "Suggested fix")] == [
        1,
        'He said "word".',
        "U+0022",
        "Er sagte „Wort 0“ dazu.",
    ]
    assert not re.search("Brio|eigen", str(pack))
    assert "Acme (2).xlsx" in cli("report", *files, "--lang", "de", "--vendor-packs", tmp_path / "packs").err
    assert len(list((tmp_path / "packs").iterdir())) == 4


def test_a_report_never_overwrites_an_input(cli, write):
    table = write("all.xlsx", data := samples.xlsx(Texts=[["reference", "A"], *zip(REFERENCE, STRAIGHT, strict=True)]))
    assert "input file" in cli("report", table, "-o", table.parent / "." / table.name).err
    assert table.read_bytes() == data


def test_a_report_without_a_reference_has_the_defects(cli, write, tmp_path):
    page = report(cli, tmp_path, "r.html", write("a.txt", STRAIGHT), "--lang", "de").read_text(encoding="utf-8")
    assert "Wrong style" in page


def test_the_wmt22_report_is_small(cli, tmp_path):
    files = ["--ref", wmt_reference("en-de"), "--src", wmt_source("en-de"), *wmt_outputs("en-de").values()]
    assert report(cli, tmp_path, "r.html", *files).stat().st_size < 2_000_000


def pack_of(project, tmp_path):
    warnings = write_packs(Results.first(Comparison(project)), tmp_path)
    sheets = sheets_of(tmp_path / "Acme.xlsx")
    lists = (rows for name, rows in sheets.items() if name in ("Findings", "Recurring", "Hints"))
    listed = [dict(zip(rows[0], row, strict=True)) for rows in lists for row in rows[1:]]
    return str(sheets["Summary"]), listed, warnings


def aligned(project, alignment):
    return project.with_pair(replace(project.pair, alignment=alignment))


BARE = [re.sub("[„“‚‘]", "", text) for text in LONG["Reference"]]
QUOTED = [f"„{text}“" if row % 2 else text for row, text in enumerate(BARE)]


def test_a_pack_reports_nothing_beyond_a_slip(tmp_path):
    output = ['"Falsch"' + QUOTED[0], *QUOTED[1:30], *QUOTED[31:], ""]
    summary, listed, warnings = pack_of(project_of([QUOTED], {"Acme": output}), tmp_path)
    assert {row["Line"] for row in listed} == {1}
    assert "do not line up from line 31" in summary
    assert "line the files up" in warnings[0]


def test_a_pack_names_the_lost_line_and_counts_the_vendors_own_lines(tmp_path):
    output = [*QUOTED[:30], *QUOTED[31:35], f'"{QUOTED[35][1:-1]}"', *QUOTED[36:]]
    project = project_of([QUOTED], {"Acme": output})
    _, listed, _ = pack_of(aligned(project, Alignment().then(project.columns[1].key, Move.GAP, 30)), tmp_path)
    assert [(row["Line"], row["Kind"]) for row in listed] == [(31, "Not translated"), (35, "Wrong style")]


def test_a_pack_suggests_whole_sentences_and_names_unknown_tokens(tmp_path):
    project = project_of([], {"Acme": ['Erst "a", dann "b".', "Ein <unk>Wort“."]}, language="de")
    summary, listed, _ = pack_of(project, tmp_path)
    assert [row["Suggested fix"] for row in listed] == ["Erst „a“, dann „b“."] * 2 + [""]
    assert "<unk> for a mark" in summary
    assert "it has <unk>" in summary


def test_reports_say_what_the_reviewer_changed(cli, tmp_path):
    project = project_of([REFERENCE], {"Acme": [STRAIGHT[0], *STRAIGHT[2:]]})
    project = aligned(project, Alignment(left_out=frozenset({4})).then(project.columns[1].key, Move.GAP, 1))
    results = finished(project)
    [system] = results.systems
    editor, findings = Editor(results.corpus, system), results.findings[system.key]
    first, second = (finding for row in findings.rows for finding in findings.open_at(row) if row != 1)
    edits = editor.decide([first], Status.DISMISSED), editor.note(second, "See the guide"), editor.rewrite({1: "Neu"})
    project = changed(project, *edits)
    saved_file.save(project, path := tmp_path / "work.bleugui")
    page = html.parse(report(cli, tmp_path, "r.html", path)).getroot().text_content()
    about = [detail for what, detail in sheets_of(report(cli, tmp_path, "r.xlsx", path))["About"] if what == "Changed"]
    assert about == [
        "Acme was lined up with the other files before scoring: an empty line was inserted at line 2.",
        "Acme was edited in 1 segment.",
        "Acme's counts leave out 1 finding that the reviewer dismissed.",
        "Lines left out for all vendors: 4.",
    ]
    assert all(sentence in page for sentence in [*about, "Note: See the guide"])


def ends_in_a_chart(sheet):
    drawn = [operator for _, operator in sheet.get_contents().operations if operator in (b"BT", b"Do")]
    return drawn[-2] == b"Do"  # a picture, and then the footer's text


def headings_lost_in_print(cli, tmp_path, *files):
    page = html.parse(report(cli, tmp_path, "r.html", *files)).getroot()
    pdf = pypdf.PdfReader(report(cli, tmp_path, "r.pdf", *files))
    sheets = [sheet.extract_text() for sheet in pdf.pages]
    printed, headings = " ".join(" ".join(sheets).split()), [each.text for each in page.xpath("//h2 | //h3")]
    ending_in_text = (text for text, sheet in zip(sheets, pdf.pages, strict=True) if not ends_in_a_chart(sheet))
    above_footers = [" ".join(text.splitlines()[-2].split()) for text in ending_in_text]
    return [heading for heading in headings if heading not in printed or heading in above_footers]


@pytest.mark.parametrize("systems", [2, 4, 5, 7, 9])
def test_the_pdf_has_every_heading_wherever_its_pages_break(cli, write, tmp_path, qapp, systems):
    outputs = [text for name, text in LONG.items() if name not in ("Reference", "Source")]
    files = [write(f"v{number}.txt", outputs[number % len(outputs)]) for number in range(systems)]
    assert headings_lost_in_print(cli, tmp_path, "--ref", write("ref.txt", LONG["Reference"]), *files) == []


def test_no_heading_is_left_behind_by_its_chart(cli, tmp_path, qapp):
    assert headings_lost_in_print(cli, tmp_path, shared("BLEUGUI_WMT24"), "--pair", "en-de") == []


def test_the_wmt22_pdf_has_every_heading(cli, tmp_path, qapp):
    files = ["--ref", wmt_reference("en-de"), "--src", wmt_source("en-de"), *list(wmt_outputs("en-de").values())[:4]]
    assert headings_lost_in_print(cli, tmp_path, *files) == []
