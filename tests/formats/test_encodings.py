"""Files are read in their real encoding, and keep every byte outside an edit. The texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleugui.errors import InputError
from bleugui.formats.base import Edit
from bleugui.formats.patching import patch_file
from bleugui.formats.reading import Request, read_file, read_together
from bleugui.model.column import ReadOptions
from tests.formats import samples
from tests.formats.samples import CASES


def catalogue(charset, text):
    return f'msgid ""\nmsgstr "Content-Type: text/plain; char"\n"set={charset}\\n"\nmsgid "a"\nmsgstr "{text}"\n'


def xliff(charset, text):
    return f'<?xml version="1.0" encoding="{charset}"?>{samples.xliff([("1", "a", text)])}'


def test_fix_keeps_the_letters_of_a_mislabelled_catalogue(cli, tmp_path):
    path = CASES / "po_mislabelled.po"
    outcome = cli("fix", path, "-o", tmp_path / "out.po", "--lang", "de")
    assert (tmp_path / "out.po").read_bytes() == path.read_bytes().replace(rb"\"ja\"", "„ja“".encode())
    assert "declares the encoding cp1252" in outcome.err


@pytest.mark.parametrize("make", [catalogue, xliff])
@pytest.mark.parametrize(
    ("charset", "codec", "text", "notices"),
    [
        ("CP1251", "utf-8", "Имя файла", ["encoding_mislabelled"]),
        ("GBK", "utf-8", "保存文件", ["encoding_mislabelled"]),
        ("CP1251", "cp1251", "Имя файла", []),
        ("CP1252", "cp1252", "Name", []),
        ("ISO-8859-7", "iso8859-7", "Άλλο αρχείο", []),
        ("ISO-8859-15", "iso8859-15", "Un œuf à 2 €", []),
        ("CHARSET", "utf-8", "Größe", []),
        ("UTF-16", "utf-8", "Größe", []),
        ("UTF-8", "utf-16", "Größe", []),
        ("CP1251", "utf-8-sig", "Имя", []),
    ],
)
def test_the_bytes_outweigh_a_declaration(write, make, charset, codec, text, notices):
    [column] = read_file(Request(write("a", make(charset, text).encode(codec)))).translations
    assert (column.segments, [notice.code for notice in column.notices]) == ((text,), notices)
    assert patch_file(column, {0: Edit(f"«{text}»")}).data == make(charset, f"«{text}»").encode(codec)


@pytest.mark.parametrize("make", [catalogue, xliff])
def test_a_file_in_two_encodings_is_refused(write, make):
    data = make("CP1251", "Имя файла ?").encode().replace(b" ?", b" \xab")
    with pytest.raises(InputError, match="is not valid utf-8"):
        read_file(Request(write("a", data)))


def test_fix_keeps_the_bytes_of_other_lines(cli, tmp_path):
    path = CASES / "cp932.txt"
    cli("fix", path, "-o", tmp_path / "out.txt", "--lang", "ja", "--encoding", "cp932")
    expected = path.read_bytes().replace('"はい"'.encode("cp932"), "「はい」".encode("cp932"))
    assert (tmp_path / "out.txt").read_bytes() == expected != path.read_bytes()


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.txt", "#\r\n{}\r\n"),
        ("a.tsv", "source\ttarget\n#\t{}\n"),
        ("a.jsonl", '{"source": "#", "target": "{}"}\n'),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n{}\n"),
        ("a.po", catalogue("CP932", "{}")),
        ("a.xlf", xliff("cp932", "{}")),
    ],
    ids=lambda value: value if value.startswith("a.") else "",
)
def test_a_character_with_two_spellings_keeps_its_own(write, name, frame):
    def stored(text):
        return frame.replace("{}", text).encode("cp932").replace(b"#", b"\xfb\xfc")

    [column] = read_file(Request(write(name, stored("#橋と髙橋 はい")), ReadOptions("cp932"))).translations
    assert patch_file(column, {len(column.text) - 1: Edit("「髙橋と髙橋」 ええ")}).data == stored("「#橋と髙橋」 ええ")


@given(
    st.lists(st.sampled_from(["a\n", "b\r\n", "\n", "\ufeffc\n"]), max_size=4),
    st.sampled_from(["z", "z\n", "z\r\n\x1a"]),
    st.sampled_from(["", "„neu“"]),
    st.integers(0, 4),
)
def test_a_line_of_plain_text_reads_back(tmp_path, lines, last, new, row):
    (tmp_path / "a.txt").write_bytes("".join(["first\n", *lines, last]).encode())
    [column] = read_file(Request(tmp_path / "a.txt")).columns
    row = 1 + row % (len(column.text) - 1)
    patched = patch_file(column, {row: Edit(new)})
    old = [*lines, last][row - 1]
    changed = old.replace(column.segments[row], new, 1) if old != "z" or new else "\n"
    expected = "".join(["first\n", *lines[: row - 1], changed, *[*lines, last][row:]])
    assert not patched.unplaced
    assert patched.data.decode().removesuffix("\n").removesuffix("\r") == expected.removesuffix("\n").removesuffix("\r")


def test_an_encoding_for_several_files_applies_to_those_that_need_one(write):
    paths = [write(f"{codec}.txt", "Größe".encode(codec)) for codec in ("utf-8", "cp850")]
    read = read_together([Request(path, ReadOptions("cp850")) for path in paths])
    assert [(request.options.encoding, file.columns[0].segments) for request, file in read] == [
        (None, ("Größe",)),
        ("cp850", ("Größe",)),
    ]


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("chosen", [None, "utf-8", "utf-16-be", "cp1252"])
def test_a_byte_order_mark_settles_the_encoding_of_a_file_and_its_copy(write, codec, chosen):
    [column] = read_file(Request(write("a.txt", "\ufeffGröße\nja\n".encode(codec)), ReadOptions(chosen))).columns
    assert (column.segments, column.notices) == (("Größe", "ja"), ())
    assert patch_file(column, {1: Edit("„ja“")}).data == "\ufeffGröße\n„ja“\n".encode(codec)


@pytest.mark.parametrize("control", "\x01\x0b\x0c\x1b\x7f")
def test_a_control_character_does_not_make_english_text_a_legacy_file(write, control):
    data = ("A line of plain words.\n" * 9 + f"Page{control}two\n").encode()
    [column] = read_file(Request(write("a.txt", data))).columns
    assert column.notices == ()
    assert patch_file(column, {0: Edit("“A”")}).data.startswith("“A”".encode())


@pytest.mark.parametrize(("codec", "damage"), [("utf-8", b"\xff"), ("utf-16-le", b"\0\xd8"), ("utf-16-be", b"\xd8\0")])
def test_a_damaged_file_with_a_byte_order_mark_is_not_read_in_another_encoding(write, codec, damage):
    data = "\ufeffone\ntwo ".encode(codec) + damage + " three\n".encode(codec)
    with pytest.raises(InputError, match="damaged"):
        read_file(Request(write("a.txt", data)))
