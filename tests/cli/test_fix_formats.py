"""`fix` writes the format that the new file's name says, or refuses."""

import pytest

from tests.formats import samples
from tests.support import from_files, lines

ROWS = [
    ["source", "translation", "note"],
    ['Say "yes" now.', 'Sag jetzt "ja".', "keep"],
    ["Well done.", "Gut gemacht.", "too"],
]
XLIFF = """<xliff version='1.2'><file source-language='en' target-language='de'><body>
<trans-unit id='1'><source>Open "<x id='1'/>" now.</source>
<target state='final'>Öffne "<x id='1'/>" jetzt.</target></trans-unit>
<trans-unit id='2'><source>A <g id='2'>red</g> house</source><target>Ein <g id='2'>rotes</g> Haus</target></trans-unit>
</body></file></xliff>"""
FIXED = XLIFF.replace("""Öffne "<x id='1'/>\"""", "Öffne „<x id='1'/>“")


@pytest.fixture
def fix(cli, tmp_path):
    return lambda path, name, *flags: cli("fix", path, "-o", tmp_path / name, "--lang", "de", *flags)


def columns_of(cli, path):
    return {each["name"]: each["segments"] for each in cli("read", path, "--format", "json").json["columns"]}


@pytest.mark.parametrize("name", ["new.xlf", "new.XLIFF"])
def test_a_file_comes_back_in_its_own_format(fix, write, tmp_path, name):
    assert "1 segment changed" in fix(write("a.xlf", XLIFF), name).err
    assert (tmp_path / name).read_text(encoding="utf-8") == FIXED


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("a.xlf", "new.docx"),
        ("a.xlf", "new.mqxlz"),
        ("a.txt", "new.xlf"),
        ("a.txt", "new.pdf"),
        ("a.xml", "new.xml"),
        ("a.ods", "new.ods"),
    ],
)
def test_no_file_holds_another_format_than_its_name_says(fix, write, tmp_path, given, name):
    path = write(given, samples.ALL[given])
    outcome = fix(f"{path}#3" if given in ("a.xml", "a.ods") else path, name)
    assert (outcome.status, "cannot be written as" in outcome.err, ".xlsx" in outcome.err) == (2, True, True)
    assert list(tmp_path.iterdir()) == [path]


def test_plain_text_can_become_a_real_table(fix, cli, write, tmp_path):
    assert fix(write("a.txt", ['Sag "ja".', "Gut."]), "new.xlsx").status == 0
    assert columns_of(cli, tmp_path / "new.xlsx") == {"id": ["1", "2"], "translation": ["Sag „ja“.", "Gut."]}


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_a_table_with_its_own_suffix_is_a_copy(fix, cli, write, tmp_path, name):
    path = write(name, samples.xlsx(Texts=ROWS) if name == "a.xlsx" else samples.delimited(ROWS))
    fixed = {"translation": ["Sag jetzt „ja“.", "Gut gemacht."]}
    assert fix(f"{path}#translation", "plain.tsv").status == 0
    assert columns_of(cli, tmp_path / "plain.tsv") == {"id": ["1", "2"], **fixed}
    assert fix(f"{path}#translation", f"whole{path.suffix}").status == 0
    assert columns_of(cli, tmp_path / f"whole{path.suffix}") == columns_of(cli, path) | fixed


def test_a_large_file_is_read_again_to_be_corrected(cli, write, tmp_path):
    filler = ["Nichts als Worte. " * 2000] * 30
    path = write("large.de.txt", ['Sag "ja".', *filler])
    assert from_files(path).pair.deliveries[0].column.origin.data is None
    assert cli("fix", path, "-o", tmp_path / "new.txt").status == 0
    assert lines(tmp_path / "new.txt") == ["Sag „ja“.", *filler]


@pytest.mark.parametrize(("text", "is_told"), [(r"\"Ja\"", True), ("„Ja“", False)])
def test_a_corrected_entry_stays_fuzzy_and_that_is_told(cli, write, tmp_path, text, is_told):
    entry = '#, fuzzy\nmsgid "One yes"\nmsgid_plural "Many"\nmsgstr[0] "Ein Ja"\nmsgstr[1] "Viele {}"\n'
    outcome = cli("fix", write("a.po", entry.format(text).encode()), "--lang", "de", "-o", tmp_path / "b.po")
    assert (tmp_path / "b.po").read_text("utf-8") == entry.format("„Ja“")
    assert ("b.po: The copy keeps the fuzzy flag of 1 entry" in outcome.err) == is_told
