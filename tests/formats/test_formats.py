import csv
import gzip
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleugui.formats.base import InputFile
from bleugui.formats.catalog import FORMATS
from bleugui.formats.delimited import Csv
from tests.formats import samples
from tests.support import REFERENCE, ROOT, STRAIGHT, lines, shared, wmt22, wmt_outputs, wmt_reference, wmt_source


@pytest.fixture
def read(cli, write):
    def read(name, content, *flags):
        result = cli("read", write(name, content), "--format", "json", *flags).json
        return {column["name"]: column["segments"] for column in result["columns"]}

    return read


@pytest.mark.parametrize("suffix", [".txt", ".dat"])
@pytest.mark.parametrize(
    ("content", "column", "segments"),
    [
        (samples.TMX, "de-DE", ["Ein „Wort“ mehr.", "Oben unten", ""]),
        (samples.TMX.encode("utf-16"), "en", ["One", "", "Three"]),
        (samples.XLIFF_1, "target", ["Ein neues Wort", "", "Oben unten", ""]),
        (samples.ALL["a.mqxlz"], "source", ["A.", "B.", "C", "D"]),
        (samples.XLIFF_2, "target", ["Oben „unten“", ""]),
        (samples.WMT_XML, "Reference B", ["Eins, zwei, drei."]),
        (samples.WMT_XML, "domain", ["news"]),
        (samples.NIST_XML, "X", ["eins", "zwei"]),
        (samples.SGML, "X", ['A & B < C "so"', ""]),
        (samples.PO, "target", ['Otwórz "żółw"', "", "plik"]),
        (samples.SRT, "text", ["Erste Zeile <<und>> zweite", "", "1984"]),
        (samples.DOCX, "text", ["Ein neues Wort", "Zwei"]),
        *((samples.ALL[name], "A", ["„Ja“", "Nö"]) for name in ("a.csv", "a.tsv", "a.jsonl", "a.ods")),
        (samples.ALL["b.docx"], "de", ["„Ja“", "Nö"]),
        ('{"translation": {"en": "a", "de": "b"}, "n": 1}\n', "translation.de", ["b"]),
        (gzip.compress("Eins „so“\n".encode()), "text", ["Eins „so“"]),
        ("<b>Fett</b> hier\n{a}\n", "text", ["<b>Fett</b> hier", "{a}"]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_each_format_is_known_by_its_content(read, suffix, content, column, segments):
    assert read(f"file{suffix}", content)[column] == segments


@pytest.mark.parametrize(
    ("entry", "targets"),
    [
        ('#note\n#-----\nmsgid "a"\nmsgstr\n"Haus"', ["Haus"]),
        ('msgid\t"a"\nmsgstr"K\\303\\244se \\042 \\\\101"', ['Käse " \\101']),
        ('msgid "a"\nmsgstr "x\u2028y"\n\nmsgid "a"\nmsgstr "z"', ["x\u2028y", "z"]),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "x"\nmsgstr[1] "y"\nmsgstr[2] "z"', ["x"]),
    ],
    ids=range(4),
)
def test_po_as_people_write_it(read, entry, targets):
    header = 'msgid ""\nmsgstr "PO-Revision-Date: soon\\nLanguage: klingon\\n"\n\n'
    assert read("a.po", header + entry)["target"] == targets


@pytest.mark.parametrize("rest", ['msgstr "y"', 'msgid "b"\nmsgstr', 'msgid "b"\nmsgid "c"\nmsgstr "y"'])
def test_po_with_half_an_entry_is_refused(cli, write, rest):
    outcome = cli("read", write("a.po", f'msgid "a"\nmsgstr "x"\n{rest}\n'))
    assert outcome.status == 2
    assert "in line" in outcome.err or "line 3" in outcome.err


def test_srt_keeps_its_numbers_and_its_text(cli, write):
    times = "00:00:01,000 --> 00:00:02,000"
    content = f"7\n{times}\nC:\\Neu\n<b>so</b>\n\n9\n{times}\nIm Jahr\n1984\n"
    result = cli("read", write("a.srt", content), "--format", "json").json
    assert (result["ids"], result["columns"][0]["segments"]) == (["7", "9"], ["C:\\Neu so", "Im Jahr 1984"])


def test_plain_text_loads_no_other_format(write):
    libraries = {"lxml", "python_calamine", "babel", "ftfy"}
    code = "import sys; from bleugui.cli import main; main(); print(*sys.modules)"
    command = [sys.executable, "-X", "utf8", "-c", code, "read", write("a.de.txt", REFERENCE)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert "bleugui.formats.catalog" in done.stdout
    assert libraries.isdisjoint(done.stdout.split())
    readers = {f"bleugui.formats.{format.class_name.partition('.')[0]}" for format in FORMATS}
    assert {*readers, "bleugui.formats.tables.columns"}.intersection(done.stdout.split()) == {"bleugui.formats.text"}


@pytest.mark.parametrize(
    "header",
    ["source,target", "ID;English", '"Source (EN, US)";"Target text"', "#, de-DE", "原文,译文", "source:;target:"],
)
def test_a_header_shows_a_table_under_any_name(read, header):
    separator = ";" if ";" in header else ","
    assert list(read("a.txt", ["", header, f"Ja so{separator}Nein nie"]).values())[-1] == ["Nein nie"]


def test_xls(read):
    assert read("a.xls", (ROOT / "tests/fixtures/table.xls").read_bytes()) == {
        "reference": REFERENCE,
        "Straight": STRAIGHT,
    }


def test_xlsx_cells_are_the_text_that_excel_shows(read):
    cells = [
        2024,
        1.5,
        (0.256, "0.0%"),
        (1234.5, '#,##0.00 "€"'),
        (7, "000"),
        True,
        (date(2024, 3, 5), "dd.mm.yyyy"),
        "a\r\nb",
    ]
    book = samples.xlsx(
        Cover=[["Read me first"]], Texts=[["Project 7"], [], ["SOURCE", "Target"], *(["x", cell] for cell in cells)]
    )
    assert read("a.xlsx", book)["Target"] == ["2024", "1.5", "25.6%", "1,234.50 €", "007", "TRUE", "05.03.2024", "a\nb"]
    assert read("a.xlsx", book, "--sheet", "cover") == {"A": ["Read me first"]}


@pytest.mark.parametrize(
    "content",
    [
        'Reference;A\n"Ja; so";"Er sagte ""ja"""\nNein, nie;x\n',
        'sep=;\r\nREFERENCE;A\r\n"Ja; so";"Er sagte ""ja"""\r\n;\r\n\r\nNein, nie;x\r\n;\r\n',
        'Vendor test, round 2\n\nreference,A,,\nJa; so,"Er sagte ""ja""",,\n"Nein, nie",x,,\n',
        '"reference","A"\n"Ja; so","Er sagte ""ja"""\n"Nein, nie","x"',
        'reference\tA\nJa; so\t"Er sagte ""ja"""\nNein, nie\tx\n',
        'Ja; so\tEr sagte "ja"\nNein, nie\tx\n',
    ],
)
def test_untidy_tables_read_as_the_clean_one(read, content):
    assert list(read("a.csv", content).values()) == [["Ja; so", "Nein, nie"], ['Er sagte "ja"', "x"]]


@pytest.mark.parametrize(
    "rows",
    [
        [["a b", '"Eins.'], ["c d", 'Zwei."']],
        [["a b", '"Ganz zitiert."'], ["c d", "Nicht."]],
        [['"Ja", sagt er.', '"Offen'], ["c d", 'Er sagt "so"']],
    ],
)
def test_raw_tsv_keeps_its_marks(read, rows):
    assert list(read("a.tsv", samples.raw_tsv(rows)).values()) == [list(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    ("name", "content"), [("a.tsv", 'reference;A\n"Ja; so";x y\n'), ("a.csv", 'A, reference\nx y, "Ja; so, ""nie"""\n')]
)
def test_a_header_settles_the_separator(read, name, content):
    columns = read(name, content)
    assert (columns["reference"][0][:6], columns["A"]) == ("Ja; so", ["x y"])


def test_the_users_choices_win(read):
    content = 'x y\t"Ganz zitiert."\nc d\tNicht.\n'
    assert read("a.tsv", content, "--quoted")["B"][0] == "Ganz zitiert."
    assert list(read("a.tsv", content, "--header")) == ["x y", '"Ganz zitiert."']
    assert read("a.txt", content, "--separator", "none") == {"text": content.splitlines()}


@pytest.mark.parametrize(
    "first", [["No", "Nein"], ["The source is here", "Die Quelle ist hier"], ["Original", "Original"]]
)
def test_a_row_is_a_header_only_on_evidence(read, first):
    assert read("a.tsv", samples.raw_tsv([first, ["Yes", "Ja"]]))["A"] == [first[0], "Yes"]


cells = st.text('ab ,;"„', min_size=1, max_size=8).filter(str.strip)


@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_wrote_comes_back(rows, separator, quoting):
    data = samples.delimited([("source", "target"), *rows], separator, quoting=quoting).encode()
    assert [tuple(found.segments) for found in Csv().read(InputFile(data, ".csv")).columns] == list(
        zip(*rows, strict=True)
    )


def test_files_from_real_tools_read_as_their_manifest_says(cli):
    folder = shared("BLEUGUI_FORMATS")
    selectors = {
        "all": "1",
        "ref@translator=A": "A",
        "refset@refid=reference01": "reference01",
        "sheet 1 column B": "B",
    }
    header, *entries = (line.split("\t") for line in lines(folder / "MANIFEST.tsv"))
    assert len(entries) >= 12
    for entry in (dict(zip(header, entry, strict=True)) for entry in entries):
        selector = selectors.get(entry["selector"], entry["selector"])
        [column] = cli("read", f"{folder / entry['file']}#{selector}", "--format", "json").json["columns"]
        segments = [" ".join(segment.split()) for segment in column["segments"]]
        found = str(len(segments)), str(segments.count("")), segments[0], segments[-1]
        assert found == tuple(
            " ".join(entry[key].split()) for key in ("segments", "empty_segments", "first", "last")
        ), entry["file"]


def scores(cli, *arguments):
    return {system.pop("name"): system for system in cli("score", *arguments, "--format", "json").json["systems"]}


def test_wmt22_xml_alone_scores_as_the_text_files(cli):
    from_text = scores(cli, "--ref", wmt_reference("de-fr"), *wmt_outputs("de-fr").values())
    assert scores(cli, wmt22() / "xml/wmttest2022.de-fr.all.xml") == from_text


def test_one_real_comparison_scores_alike_in_every_table_format_and_encoding(cli, write):
    outputs = wmt_outputs("en-de", "Online-[BW]")
    texts = {"source": lines(wmt_source("en-de")), "reference": lines(wmt_reference("en-de"))}
    texts |= {name: lines(path) for name, path in outputs.items()}
    rows = [list(texts), *zip(*texts.values(), strict=True)]
    files = {
        "raw.tsv": samples.raw_tsv(rows),
        "a.jsonl": samples.jsonl(rows),
        "a.xlsx": samples.xlsx(Texts=rows),
        "a.ods": samples.ods(rows),
        "a.docx": samples.docx_table(rows),
        "a.csv.gz": gzip.compress(samples.delimited(rows).encode()),
        "excel.txt": samples.delimited(rows, "\t").encode("utf-16"),
        **{
            f"{codec}.csv": samples.delimited(rows, ";").encode(codec)
            for codec in ("utf-8-sig", "utf-32", "utf-16-be", "gb18030")
        },
    }
    expected = scores(cli, "--ref", wmt_reference("en-de"), *outputs.values())
    for name, content in files.items():
        flags = ["--encoding", "gb18030"] if name.startswith("gb") else []  # nothing suggests Chinese for German text
        assert scores(cli, write(name, content), *flags) == expected, name


@pytest.mark.parametrize(
    ("pair", "codec"),
    [("de-fr", "cp1252"), ("en-de", "cp1250"), ("en-ru", "cp1251"), ("en-ja", "cp932"), ("en-zh", "gb18030")],
)
def test_wmt22_in_legacy_encodings(cli, write, pair, codec):
    for name, path in list(wmt_outputs(pair).items())[:3]:
        data = path.read_text(encoding="utf-8").encode(codec, "ignore")
        twin, legacy = write(f"a/{name}.txt", data.decode(codec)), write(f"b/{name}.txt", data)
        first, second = scores(cli, "--ref", wmt_reference(pair), twin, legacy).values()
        assert first == second


@pytest.mark.parametrize(("header", "languages"), [("reference\tMS", [None, None]), ("EN\tMS", ["EN", "MS"])])
def test_a_vendors_initials_are_no_language(cli, write, header, languages):
    columns = cli("read", write("a.tsv", [header, "a b\tc d"]), "--format", "json").json["columns"]
    assert [column["language"] for column in columns] == languages
