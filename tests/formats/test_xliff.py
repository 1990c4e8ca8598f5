"""Reading XLIFF with its tags, and writing edits back. The example texts are model-written."""

import io
import re
import zipfile
from dataclasses import replace

import pytest

from bleugui.analysis.comparison import Comparison
from bleugui.errors import InputError
from bleugui.formats.base import Edit
from bleugui.formats.patching import patch_file
from bleugui.formats.reading import Request, read_file
from bleugui.storage import saved_file
from tests.formats.samples import CASES

SPACES = 'xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" xmlns:sdl="sdl"'
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'
TWO = '<seg-source><g id="9"><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">B.</mrk></g></seg-source>'


def version_1(body, header="", spaces="", language="de"):
    file = f'<file original="a" source-language="en" target-language="{language}">{header}<body>{body}</body></file>'
    return f'<xliff version="1.2" {SPACES} {spaces}>{file}</xliff>'


def unit(target, source="A", more=""):
    return f'<trans-unit id="1"{more}><source>{source}</source><target>{target}</target></trans-unit>'


def bare(content):
    return version_1(f'<trans-unit id="1">{content}</trans-unit>')


def version_2(content, more=""):
    return f'<xliff version="2.0" srcLang="en" trgLang="de"><file id="f"{more}>{content}</file></xliff>'


def segment_2(target):
    return version_2(f'<unit id="u"><segment><source>A</source><target>{target}</target></segment></unit>')


@pytest.fixture
def target(write):
    return lambda content: read_file(Request(write("a.xlf", content))).translations[0]


def written(column, *edits):
    patched = patch_file(column, {row: Edit(e) if isinstance(e, str) else e for row, e in enumerate(edits) if e})
    assert not patched.unplaced
    return patched.data.decode()


def shown(column, row=0):
    text = column.segments[row]
    for offset, label in reversed(column.tags.get(row, ())):
        text = f"{text[:offset]}[{label}]{text[offset:]}"
    return text


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (version_1(unit('Ein <g id="1">Wort</g><x id="2"/>.')), "Ein [1]Wort[/1][2]."),
        (version_1(unit('<bpt id="1">&lt;b></bpt>Ja<ept id="1">&lt;/b></ept>')), "[1]Ja[/1]"),
        (segment_2('<pc id="1">So</pc> <sc id="2"/>ja<ec startRef="2"/>'), "[1]So[/1] [2]ja[/2]"),
        (version_1(unit('Oben<x id="1"/><x id="2" ctype="lb"/>unten')), "Oben[1] [2]unten"),
        (version_1(unit('Das <mrk mtype="x-mq-tc" mq:tctype="del">alte </mrk>Haus')), "Das Haus"),
        (version_1(unit("{1&gt;Start&lt;1} {b&gt;da&lt;b}.{2}"), spaces=PHRASE), "[1]Start[/1] [b]da[/b].[2]"),
        (version_1(unit("Seite {2}")), "Seite {2}"),
        (version_1(unit('<x id="1" equiv-text="«"/>ja<ph id="2">&amp;raquo;</ph>')), "[1]«ja[2]»"),
        (version_1(unit('Datei<x id="1" equiv-text=""/>name <x id="2" equiv-text="{n}"/>!')), "Datei[1]name [2]!"),
        (segment_2('<ph id="1" equiv="„"/>ja'), "[1]„ja"),
        (
            version_1(
                '<trans-unit id="lockTU_1" translate="no"><source>Acme</source></trans-unit>'
                + unit('Du <x id="1"/> <x id="2" xid="lockTU_1"/>.'),
                '<header><tag-defs><tag id="1"><ph equiv-text="amp">&amp;amp;</ph></tag></tag-defs></header>',
            ),
            "Du [1]& [2]Acme.",
        ),
    ],
)
def test_text_and_tags(target, content, expected):
    assert shown(target(content)) == expected


def test_a_file_may_forbid_translation(target):
    segment = "<segment><source>A</source><target>{}</target></segment>"
    units = f'<unit id="1">{segment.format("X")}</unit><unit id="2" translate="yes">{segment.format("Ja")}</unit>'
    assert target(version_2(units, ' translate="no"')).segments == ("Ja",)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ('<mrk mtype="seg" mid="1">Eins.</mrk> Zwei.', ("Eins.", "Zwei.")),
        ('Eins. <mrk mtype="seg" mid="2">Zwei.</mrk>', ("Eins.", "Zwei.")),
        ('<mrk mtype="seg" mid="1">Eins</mrk> da. <mrk mtype="seg" mid="2">Zwei.</mrk>', ("Eins da.", "Zwei.")),
    ],
)
def test_text_outside_the_markers_is_read_and_written(target, inside, expected):
    content = bare(f"<source>A. B.</source>{TWO}<target>{inside}</target>")
    column = target(content)
    assert column.segments == expected
    assert written(column, *(text.replace(".", "!") for text in expected)) == content.replace(
        inside, inside.replace(".", "!")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_only_the_changed_text_differs(target, encoding):
    inside = '\r\n  "Ein <!-- <b> --><g id=\'1\'>Wort</g>" &#38; <mrk mtype="x-sdl-deleted">"alt"</mrk>so\r\n'
    declaration = f"<?xml version='1.0' encoding='{encoding.removesuffix('-sig')}'?>\r\n"
    content = declaration + version_1(unit(inside, more=" approved = 'yes'"))
    patched = patch_file(target(content.encode(encoding)), {0: Edit("„Ein Wort“ & so")})
    assert patched.data == content.replace('"Ein', "„Ein").replace('</g>"', "</g>“").encode(encoding)


def test_phrase_tags_stay_as_they_are_spelled(target):
    content = version_1(unit('"{1&gt;Start&lt;1}" hier{2}'), spaces=PHRASE)
    expected = content.replace('"{1&gt;Start&lt;1}" hier', "„{1&gt;Beginn&lt;1}“ da")
    assert written(target(content), "„Beginn“ da") == expected


@pytest.mark.parametrize(
    "content",
    [
        version_1(unit("Alt", more=' mq:locked="locked" translate="no"')),
        version_1(unit("Alt", more=' m:locked="true"'), spaces=PHRASE),
        version_1(unit('<mrk mtype="protected">Alt</mrk>')),
        segment_2('<mrk id="1" translate="no">Alt</mrk>'),
        segment_2('<sm id="1" translate="no"/>Alt<em startRef="1"/>'),
    ],
)
def test_what_is_locked_is_read_but_not_changed(target, content):
    column = target(content)
    patched = patch_file(column, {0: Edit("Neu")})
    assert (column.segments, patched.data.decode()) == (("Alt",), content)
    assert "locked" in patched.unplaced[0]
    assert column.locked == {0}


def test_trados_locks_one_segment_of_a_unit(target):
    states = '<sdl:seg-defs><sdl:seg id="1" locked="true"/><sdl:seg id="2"/></sdl:seg-defs>'
    marks = '<mrk mtype="seg" mid="1">Eins</mrk><mrk mtype="seg" mid="2">Zwei</mrk>'
    content = bare(f"<source/>{TWO}<target>{marks}</target>{states}")
    patched = patch_file(target(content), {0: Edit("Neu"), 1: Edit("Drei")})
    assert target(content).locked == {0}
    assert (list(patched.unplaced), patched.data.decode()) == ([0], content.replace("Zwei", "Drei"))


@pytest.mark.parametrize(
    ("before", "edits", "added"),
    [
        ("\r\n <source>A</source>", ["<Neu>"], "\r\n <target>&lt;Neu&gt;</target>"),
        ('<source><g id="1">A</g></source>', ["Neu"], '<target><g id="1">Neu</g></target>'),
        ('<source>A <g id="1">B</g></source>', [Edit("X Y", (0, 1))], '<target><g id="1">X</g> Y</target>'),
        (
            f"<source/>{TWO}",
            [None, "Zwei"],
            '<target><g id="9"><mrk mtype="seg" mid="1"></mrk> <mrk mtype="seg" mid="2">Zwei</mrk></g></target>',
        ),
    ],
)
def test_a_missing_target_is_made(target, before, edits, added):
    assert written(target(bare(f"{before}<note/>")), *edits) == bare(f"{before}{added}<note/>")


def test_empty_targets_and_missing_markers_are_filled(target):
    frame = f"<source/>{TWO}<target>{{}}</target>"
    filled = '<mrk mtype="seg" mid="1">Eins</mrk> <mrk mtype="seg" mid="2">Zwei</mrk>'
    column = target(bare(frame.format('<mrk mtype="seg" mid="1"/>')))
    assert written(column, "Eins", "Zwei") == bare(frame.format(filled))


def test_tags_are_never_guessed_into_a_first_translation(target):
    content = bare('<source>Press <g id="1">Start</g> now</source>')
    patched = patch_file(target(content), {0: Edit("Jetzt Start drücken")})
    assert patched.data.decode() == content
    assert "source's tags" in patched.unplaced[0]


def archive(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as made:
        for name, content in members.items():
            made.writestr(name, content)
    return stream.getvalue()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as found:
        return {name: found.read(name).decode() for name in found.namelist()}


def test_a_memoq_archive_keeps_its_other_members(write):
    members = {"document.mqxliff": version_1(unit("Alt")), "skeleton.xml": "<a>Alt</a>"}
    [column] = read_file(Request(write("a.mqxlz", archive(members)))).translations
    patched = patch_file(column, {0: Edit("Neu")})
    assert members_of(patched.data) == members | {"document.mqxliff": version_1(unit("Neu"))}


PACKAGE = {
    "p.sdlproj": "<PackageProject/>",
    "en/a.docx.sdlxliff": re.sub(' target-language="de"', "", version_1(unit(""))),
    "de/a.docx.sdlxliff": version_1(unit("Eins")),
    "de/sub/b.docx.sdlxliff": version_1(unit("Zwei", "B")),
    "fr/sub/b.docx.sdlxliff": version_1(unit("Deux", "B"), language="fr"),
}


def test_each_language_of_a_package_has_its_own_rows(write):
    german, french = read_file(Request(write("a.sdlppx", archive(PACKAGE)))).by_language()
    assert [column.segments for column in german.columns] == [("A", "B"), ("Eins", "Zwei"), ("a.docx", "sub/b.docx")]
    assert [(column.language, column.segments) for column in french.columns] == [("en", ("B",)), ("fr", ("Deux",))]
    patched = patch_file(french.translations[0], {0: Edit("Trois")})
    assert members_of(patched.data) == {name: text.replace("Deux", "Trois") for name, text in PACKAGE.items()}


def test_each_target_language_has_its_own_columns_and_patches_follow_one_another(cli):
    path = CASES / "x12_two_languages.xlf"
    data = path.read_bytes()
    for file, language in zip(read_file(Request(path)).by_language(), ("de", "fr"), strict=True):
        source, column = file.columns
        assert (source.language, column.language, column.ids, column.sources) == (
            "en",
            language,
            ("1",),
            source.segments,
        )
        assert cli("read", f"{path}#{language}", "--format", "json").json["columns"][0]["segments"] == [
            *column.segments
        ]
        edits = {0: Edit(column.segments[0].replace(".", "!"))}
        data = patch_file(replace(column, origin=replace(column.origin, data=data)), edits).data
    assert data == path.read_bytes().replace(b".</target>", b"!</target>")


def in_language(code, text):
    return unit(text).replace("<target>", f'<target xml:lang="{code}">')


@pytest.mark.parametrize(
    ("declared", "codes", "expected"),
    [
        ("", ["de", "DE"], {"de": 3}),
        ("", ["de", "fr", "fr"], {"de": 2, "fr": 2}),
        ("de-CH", ["de", "en"], {"de-CH": 3}),
        ("de", ["fr"], {"fr": 1, "de": 1}),
    ],
)
def test_a_target_may_name_its_language(cli, write, declared, codes, expected):
    body = "".join(in_language(code, "Text") for code in codes) + unit("Text")
    path = write("a.xlf", version_1(body, language=declared))
    assert {column.language: len(column.text) for column in read_file(Request(path)).translations} == expected
    assert cli("read", path, "--format", "tsv").status == 0


def test_the_language_of_the_targets_is_the_files():
    assert read_file(Request(CASES / "x12_target_lang.xlf")).translations[0].language == "de"


@pytest.mark.parametrize("name", ["x12_sub.xlf", "x12_binunit.xlf", "x20_translate_override.xlf", "tmx_sub.tmx"])
def test_text_in_sub_flows_pictures_and_overrides_is_checked_and_written(cli, name):
    path = CASES / name
    assert (
        "The source has 5, but the translation has 7." in cli("check", path, "--checks", "numbers", "--lang", "de").out
    )
    [column] = read_file(Request(path)).translations
    edits = {row: Edit(text.replace("7", "5")) for row, text in enumerate(column.segments) if "7" in text}
    assert patch_file(column, edits).data == path.read_bytes().replace(b"7 ", b"5 ")


def flow(number, text):
    return f'<ph id="{number}">[<sub>{text}</sub>]</ph>'


def test_sub_flows_pair_by_their_codes(target):
    source = f"A{flow(1, 'One')}{flow(2, 'Two' + flow(3, 'Three'))}{flow(4, 'Four')}{flow(5, '')}"
    column = target(version_1(unit(f"B{flow(2, 'Zwei' + flow(3, 'Drei'))}{flow(1, 'Eins')}{flow(5, '')}", source)))
    assert (column.sources, column.segments) == (
        ("A", "One", "Two", "Three", "Four"),
        ("B", "Eins", "Zwei", "Drei", ""),
    )
    assert list(patch_file(column, {1: Edit("Erstens"), 4: Edit("Vier")}).unplaced) == [4]


def test_a_lock_goes_on_through_the_segments_of_its_unit(cli, tmp_path):
    path = CASES / "x20_sm_across.xlf"
    assert read_file(Request(path)).translations[0].locked == {0, 1}
    outcome = cli("fix", path, "-o", tmp_path / "out.xlf", "--lang", "de")
    assert (tmp_path / "out.xlf").read_bytes() == path.read_bytes()
    assert "0 segments changed" in outcome.err and "not written" not in outcome.err


def test_fix_goes_round_what_is_locked(cli, write, tmp_path):
    mixed = '\n  Sag "ja" zu <mrk mtype="protected">Run "a"</mrk> und "<mrk mtype="protected">Start</mrk>".'
    half = 'Sag <x id="1" equiv-text="&quot;"/>nie" dazu.'
    source = 'Say "a" to "b" and "c".'
    content = version_1(unit(mixed, source) + unit('Sag "so".', source, ' mq:locked="locked"') + unit(half, source))
    path = write("a.xlf", content)
    cli("report", path, "-o", tmp_path / "a.bleugui")
    [saved] = Comparison(saved_file.load(tmp_path / "a.bleugui").project).corpus.systems
    assert (saved.locked, [span.of(saved.segments[0]) for span in saved.locked_words[0]]) == ({1}, ['Run "a"', "Start"])
    outcome = cli("fix", path, "-o", tmp_path / "out.xlf", "--lang", "de")
    expected = content.replace('"ja"', "„ja“").replace('und "', "und „").replace('</mrk>"', "</mrk>“")
    assert (tmp_path / "out.xlf").read_text(encoding="utf-8") == expected
    assert "1 segment changed" in outcome.err and "not written" not in outcome.err


def test_fix_gives_each_language_its_own_marks(cli, write, tmp_path):
    right = (CASES / "x12_two_languages.xlf").read_text(encoding="utf-8")
    cli("fix", write("a.xlf", re.sub(r"[„“]|«\s|\s»", '"', right)), "-o", tmp_path / "out.xlf")
    assert (tmp_path / "out.xlf").read_text(encoding="utf-8") == right


def parts_2(*parts, more=""):
    body = "".join(f"<{name}><source>A</source><target{rest}</target></{name}>" for name, rest in parts)
    return version_2(f'<unit id="u"{more}>{body}</unit>')


START, END, FREE = '<sm id="m" translate="no"/>', '<em startRef="m"/>', '<mrk id="n" translate="yes">frei</mrk>'


@pytest.mark.parametrize(
    ("content", "locked"),
    [
        (parts_2(("ignorable", f">{START}"), ("segment", ">a"), ("ignorable", f">{END}"), ("segment", ">b")), {0}),
        (parts_2(("segment", f' order="2">a{END}'), ("segment", f' order="1">b{START}'), ("segment", ">c")), {0}),
        (parts_2(("segment", f">{START}a"), ("segment", f">{FREE}"), ("segment", f">c{END}")), {0, 2}),
        (parts_2(("segment", ">a"), ("segment", f">{FREE}"), more=' translate="no"'), {0}),
    ],
    ids=["between segments", "reordered", "lifted", "unit"],
)
def test_the_innermost_annotation_decides(target, content, locked):
    column = target(content)
    edits = {row: Edit("neu") for row in range(len(column.text))}
    assert column.locked == patch_file(column, edits).unplaced.keys() == locked


@pytest.mark.parametrize(
    "content",
    [
        parts_2(("segment", ">Eins"), ("ignorable", ">Zwei")),
        bare("<source>A</source><target>Eins</target><target>Zwei</target>"),
    ],
    ids=["ignorable", "second target"],
)
def test_words_that_are_in_no_row_get_a_notice(target, content):
    column = target(content)
    assert (column.segments, [notice.code for notice in column.notices]) == (("Eins",), ["unread_parts"])


@pytest.mark.parametrize(
    ("members", "cause"),
    [({"p.sdlproj": "<a/>"}, "holds no SDLXLIFF"), ({"de/a.sdlxliff": "<xliff>" + "<a>" * 150}, "in de/a.sdlxliff")],
)
def test_a_bad_package_is_refused_with_the_cause(write, members, cause):
    with pytest.raises(InputError, match=cause):
        read_file(Request(write("a.sdlrpx", archive(members))))
