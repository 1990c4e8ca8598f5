"""Word files, read and written back. The documents are model-written."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from bleugui.errors import InputError
from bleugui.formats.base import Edit
from bleugui.formats.patching import patch_file
from bleugui.formats.reading import Request, read_file
from tests.formats.libreoffice import converted
from tests.formats.samples import zipped
from tests.support import ROOT

OFFICE = "http://schemas.openxmlformats.org"
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
SPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:mc="{OFFICE}/markup-compatibility/2006" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing" xmlns:a="{OFFICE}/drawingml/2006/main" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:w16se="http://schemas.microsoft.com/office/word/2015/wordml/symex" xmlns:v="urn:schemas-microsoft-com:vml"'
)


def relationships(targets):
    links = (f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{name}"/>' for kind, name in targets.items())
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{"".join(links)}</Relationships>'


def document(body, main="document.xml", **parts):
    kind = "application/vnd.openxmlformats"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
            f'<Default Extension="rels" ContentType="{kind}-package.relationships+xml"/>'
            f'<Override PartName="/word/{main}" '
            f'ContentType="{kind}-officedocument.wordprocessingml.document.main+xml"/>'
            "</Types>",
            "_rels/.rels": relationships({"officeDocument": f"/word/{main}"}),
            f"word/_rels/{main}.rels": relationships({name: f"{name}2.xml" for name in parts}),
            f"word/{main}": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
            **{f"word/{name}2.xml": f"<w:{name} {SPACES}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )


def r(text, properties=""):
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}<w:t{space}>{escape(text)}</w:t></w:r>"


def p(*content):
    return f"<w:p>{''.join(each if each.startswith('<w:') else r(each) for each in content)}</w:p>"


def tc(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<w:') else p(content)}</w:tc>"


def tr(*cells):
    return f"<w:tr>{''.join(each if each.startswith(('<w:tc>', '<w:trPr>')) else tc(each) for each in cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{tr('Source', 'Target')}{''.join(rows)}</w:tbl>"


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{r(result)}{end}"


def box(new, old):
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor><wps:wsp><wps:txbx>'
        f"<w:txbxContent>{new}</w:txbxContent></wps:txbx></wps:wsp></wp:anchor></w:drawing></mc:Choice><mc:Fallback>"
        f"<w:pict><v:shape><v:textbox><w:txbxContent>{old}</w:txbxContent></v:textbox></v:shape></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r>"
    )


BOLD, TAG, HIDDEN = "<w:b/>", '<w:rStyle w:val="Tag"/>', "<w:vanish/>"
NOTE = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="2"/></w:r>'
PICTURE, BREAK = "<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "<w:r><w:br/></w:r>"
EMOJI = (
    '<w:r><mc:AlternateContent><mc:Choice Requires="w16se"><w16se:symEx w16se:font="Segoe UI Emoji" '
    'w16se:char="1F60A"/></mc:Choice><mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>'
)
STYLES = (
    f'<w:style w:styleId="Note"><w:rPr>{HIDDEN}</w:rPr></w:style>'
    '<w:style w:styleId="Aside"><w:basedOn w:val="Note"/></w:style>'
    '<w:style w:styleId="a1"><w:name w:val="Tag"/></w:style>'
)
ASIDE, IN_ASIDE = '<w:rStyle w:val="Aside"/>', '<w:pPr><w:pStyle w:val="Aside"/></w:pPr>'


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "a.docx").write_bytes(document(data, styles=STYLES) if isinstance(data, str) else data)
        return read_file(Request(tmp_path / "a.docx")).columns[-1]

    return read


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def written(column, *texts):
    """The new main part, after an edit of each row."""
    patched = patch_file(
        column, {row: text if isinstance(text, Edit) else Edit(text) for row, text in enumerate(texts)}
    )
    assert patched.unplaced == {}
    return members(patched.data)["word/document.xml"]


@pytest.mark.parametrize(
    ("body", "segments", "notices"),
    [
        (p(r("House ", HIDDEN), "Haus"), ["Haus"], ["hidden_text"]),
        (p(r("House ", ASIDE), "Haus"), ["Haus"], ["hidden_text"]),
        (p(IN_ASIDE, "Notiz") + p("Haus"), ["Haus"], ["hidden_text"]),
        (p(IN_ASIDE, r("Haus", '<w:vanish w:val="0"/>'), r("tür", ASIDE)), ["Haustür"], []),
        (p(r("alt ", "<w:strike/>"), r("älter ", "<w:dstrike/>"), "neu"), ["neu"], ["struck_text"]),
        (p(r("neu", '<w:strike w:val="false"/>')), ["neu"], []),
        (p("Danke ", EMOJI), ["Danke 😊"], []),
        (p(r("Guten Tag", TAG)), ["Guten Tag"], []),
        (p("Oben", box(p("Innen") + p(), p("Innen") + p())) + p("Unten"), ["Oben", "Innen", "Unten"], []),
        (p(box(p("Innen"), p("Innen"))), ["Innen"], []),
        (table(tr("House", "Haus"), tr('<w:trPr><w:gridBefore w:val="1"/></w:trPr>', "Baum")), ["Haus", "Baum"], []),
        (table(tr(tc("House", '<w:gridSpan w:val="2"/>'), "Haus")), ["Haus"], []),
        (
            table(tr("A", tc("Eins", '<w:vMerge w:val="restart"/>')), tr("B", tc("Rest", "<w:vMerge/>"))),
            ["Eins", ""],
            ["merged_cells"],
        ),
        (p("Vorwort") + table(tr("House", "Haus")), ["Haus"], ["beside_table"]),
        (table(tr("House", p("Haus", box(p("Innen"), "")))), ["Haus"], ["beside_table"]),
    ],
)
def test_what_is_read_and_what_is_said_to_be_left_out(read, body, segments, notices):
    column = read(body)
    assert (list(column.segments), [notice.code for notice in column.notices]) == (segments, notices)


def test_a_document_that_is_all_hidden_says_so(read):
    with pytest.raises(InputError, match="hidden or struck out"):
        read(p(r("Haus", HIDDEN)))


def note(number, *paragraphs, kind="normal"):
    return f'<w:footnote w:id="{number}" w:type="{kind}">{"".join(paragraphs)}</w:footnote>'


def with_side_parts(a, b):
    number = "<w:r><w:footnoteRef/></w:r>"
    return document(
        p(f"{a}Haus{b}", NOTE) + p("Baum"),
        endnotes=note(1, p(f"{a}Ende{b}")).replace("footnote", "endnote"),
        footnotes=note(0, p("Fortsetzung"), kind="continuationNotice")
        + note(2, p(number, " ", f"{a}Ja{b}"), p(), p("1984"))
        + note(3, p(number, " Nein")),
        footer=p(field("PAGE", "1")) + p("Seite ", field("PAGE", "1")),
        header=f"<w:tbl>{tr(f'{a}Links{b}', 'Rechts')}</w:tbl>",
    )


def test_headers_footers_and_notes_follow_the_body(read):
    column = read(with_side_parts("", ""))
    assert list(zip(column.ids, column.segments, strict=True)) == [
        ("1", "Haus"),
        ("2", "Baum"),
        ("header 1.1", "Links"),
        ("header 1.2", "Rechts"),
        ("footer 1.1", "Seite 1"),
        ("footnote 1.1", "Ja"),
        ("footnote 1.2", "1984"),
        ("footnote 2.1", "Nein"),
        ("endnote 1.1", "Ende"),
    ]
    assert column.notices == ()


def test_headers_and_notes_are_written_back(read):
    column = read(with_side_parts('"', '"'))
    edits = {row: Edit(f"„{text[1:-1]}“") for row, text in enumerate(column.segments) if '"' in text}
    assert members(patch_file(column, edits).data) == members(with_side_parts("„", "“"))


DESCRIBED = '<w:r><w:drawing><wp:inline><wp:docPr descr="{}"/></wp:inline></w:drawing></w:r>'


@pytest.mark.parametrize(
    ("data", "parts"),
    [
        (document(p("Haus"), footnotes=note(1, p("Ja")), comments=p("Warum?"), chart=p("1")), "comments"),
        (document(p("Haus"), header="<w:p>", oleObject=""), "headers and embedded documents"),
        (document(p("Haus", DESCRIBED.format("Ein rotes Haus."))), "descriptions of pictures"),
        (document(table(tr("House", "Haus")), footer=p("Entwurf"), endnotes=p()), "footers"),
        (document(p("Haus", DESCRIBED.format("logo.png"))), None),
    ],
    ids=["comments", "damaged", "picture", "bilingual", "file name"],
)
def test_parts_with_words_that_are_not_read_are_named(read, data, parts):
    said = [notice.message for notice in read(data).notices if notice.code == "unread_parts"]
    assert [f"its {parts} were not read" in message for message in said] == ([True] if parts else [])


def case(name):
    return (ROOT / "tests" / "fixtures" / "office" / f"docx_{name}.docx").read_bytes()


@pytest.mark.parametrize(
    ("name", "segment", "labels"),
    [
        ("nested_field", "Liebe Frau Meier", ["field", "/field"]),
        ("math", "Es gilt  und  bleibt.", ["formula", "formula"]),
        ("softhyphen_ptab", "Links Rechts", ["tab"]),
    ],
)
def test_fields_formulas_and_tabs_read_as_word_shows_them(read, name, segment, labels):
    column = read(case(name))
    assert (column.segments[0], [tag.label for tag in column.tags[0]]) == (segment, labels)
    before, after = members(case(name))["word/document.xml"], written(column, segment + "!")
    assert after.replace("!", "") == before


def test_an_instruction_may_run_over_paragraphs_and_one_that_never_ends_hides_nothing(read):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    body = p("Liebe ", begin, field("X", "x")) + p(field("Y", "y"), separate, "Frau", end) + p(begin, "Gruß")
    assert read(body).segments == ("Liebe Frau", "Gruß")


def test_a_table_in_one_language_is_part_of_the_text(read):
    column = read(case("price_table"))
    assert (column.name, len(column.segments), column.notices) == ("text", 8, ())
    assert "„vier“" in written(column, *(text.replace('"vier"', "„vier“") for text in column.segments))


ENGLISH = ["The ferry leaves at noon from the old harbour.", "Please keep your ticket until you arrive."]
FRENCH = ["Le ferry part à midi du vieux port.", "Veuillez garder votre billet jusqu'à l'arrivée."]
MORE_FRENCH = ["Les chiens voyagent gratuitement avec vous.", "Le café ouvre tous les jours à neuf heures."]


@pytest.mark.parametrize(
    ("first", "second", "is_bilingual"),
    [
        (ENGLISH, FRENCH, True),
        (["Open the file", "Close", "Settings"], ["ファイルを開く", "閉じる", "設定"], True),
        (["en-US", "color"], ["en-GB", "colour"], True),
        (["Source", *ENGLISH], ["Target", "", ""], True),
        (["Source", *ENGLISH], ["Target", *ENGLISH], True),
        (FRENCH, MORE_FRENCH, False),
        (["Source", *FRENCH], ["Cible", *MORE_FRENCH], False),
        (["Premium Support", "Cloud Storage"], MORE_FRENCH, False),
        (FRENCH, ["12,50 €", "8 €"], False),
        (["Source"], ["Target"], False),
    ],
)
def test_a_table_is_bilingual_if_its_columns_differ_in_language(read, first, second, is_bilingual):
    column = read(f"<w:tbl>{''.join(map(tr, first, second))}</w:tbl>")
    assert (column.name != "text") == is_bilingual


def test_a_column_of_any_table_can_be_asked_for_and_written(write):
    path = write("a.docx", document(f"<w:tbl>{''.join(map(tr, FRENCH, MORE_FRENCH))}</w:tbl>"))
    column = read_file(Request(path, wanted=frozenset("b"))).columns[1]
    assert list(column.segments) == MORE_FRENCH
    assert "Bonjour" in written(column, "Bonjour")


def test_the_main_part_may_have_any_name_and_the_others_stay(read):
    data = document(p(r("x", ASIDE), '"Ja"'), main="document2.xml", styles=STYLES, footnotes=p('"Ja"'))
    expected = members(data)
    expected["word/document2.xml"] = expected["word/document2.xml"].replace('"Ja"', "„Ja“")
    assert members(patch_file(read(data), {0: Edit("„Ja“")}).data) == expected


def test_tags_are_no_words(read):
    split = r("<", TAG) + r("5>", TAG)
    column = read(p("Das ", split, "rote", r("</5><6/>", '<w:rStyle w:val="a1"/>'), " Haus", NOTE, PICTURE))
    assert column.segments == ("Das rote Haus",)
    assert column.tags[0] == ((4, "5"), (8, "/5"), (8, "6"), (13, "note"), (13, "picture"))


@pytest.mark.parametrize(
    "shape",
    [
        lambda a, b: p(a, r("Ja", BOLD), b),
        lambda a, b: p(a, f'<w:hyperlink w:anchor="x">{r("Ja")}</w:hyperlink>', b),
        lambda a, b: p(f'<w:ins w:id="1">{r(a)}</w:ins><w:del><w:r><w:delText>"</w:delText></w:r></w:del>', f"Ja{b}"),
        lambda a, b: p(a, field('HYPERLINK "x"', "Ja"), b),
        lambda a, b: p(f"{a}Ja", BREAK, "nein", NOTE, b),
        lambda a, b: p(a, PICTURE, b),
        lambda a, b: p(f"{a}Ja ", EMOJI, b),
        lambda a, b: p(r('"Yes" ', HIDDEN), f"{a}Ja{b}"),
        lambda a, b: p(box(p(f"{a}Ja{b}"), p(a, r("Ja", BOLD), b))),
        lambda a, b: p(f"<w:r><w:pict><v:shape><v:textpath string='{a}Ja{b}'/></v:shape></w:pict></w:r>"),
        lambda a, b: p(
            f"<w:r><w:drawing><a:txBody><a:p><a:r><a:t>{a}Ja{b}</a:t></a:r></a:p></a:txBody></w:drawing></w:r>"
        ),
        lambda a, b: table(tr('"Yes"', p(f"{a}Ja") + p() + p(f"nein{b}"))),
        lambda a, b: table(tr("", ""), tr('"Yes"', p(a, r("<1>", TAG), "Ja", r("</1>", TAG), b))),
    ],
)
def test_only_the_marks_change(read, shape):
    column = read(shape('"', '"'))
    new = column.segments[0].replace('"', "„", 1).replace('"', "“")
    assert written(column, new) == members(document(shape("„", "“")))["word/document.xml"]


def test_a_space_at_the_edge_of_a_run_is_kept(read):
    assert r("Ja, ") + r("gut", BOLD) in written(read(p("Ja,", r("gut", BOLD))), "Ja, gut")


@pytest.mark.parametrize("link", [f'<w:hyperlink w:anchor="x">{r("hier")}</w:hyperlink>', field("REF x", "hier")])
def test_marks_that_are_added_around_a_link_stay_outside_it(read, link):
    before, after = (f'<w:r><w:t xml:space="preserve">{mark}</w:t></w:r>' for mark in "„“")
    assert p(before, link, after) in written(read(p(link)), "„hier“")


def test_tabs_and_hyphens_are_elements(read):
    column = read(p("<w:r><w:t>E</w:t><w:noBreakHyphen/><w:t>Mail an</w:t></w:r>") + p("<w:r><w:tab/></w:r>", "b"))
    xml = written(column, "E-Mail\tan", "a\tb")
    assert "noBreakHyphen" not in xml and "\t" not in xml and xml.count("<w:tab/>") == 2


@pytest.mark.parametrize("empty", ["<w:p/>", "<w:p></w:p>", p("<w:r><w:t/></w:r>"), p(r("Yes", HIDDEN))])
def test_an_empty_cell_is_filled(read, empty):
    assert " A &amp; B<" in written(read(table(tr("Yes", empty))), " A & B")


def test_an_empty_cell_keeps_its_formatting(read):
    xml = written(read(table(tr("Yes", p(f'<w:pPr><w:rPr><w:ins w:id="1"/>{BOLD}</w:rPr></w:pPr>')))), "Ja")
    assert xml.count(BOLD) == 2 and xml.count("<w:ins ") == 1


def test_text_beside_a_tag_does_not_look_like_the_tag(read):
    xml = written(read(p(r("<1/>", TAG), "Ja", NOTE)), Edit("„Ja“", (1, 3)))
    before, after = (f'<w:r><w:t xml:space="preserve">{mark}</w:t></w:r>' for mark in "„“")
    assert p(before, r("<1/>", TAG), "Ja", NOTE, after) in xml


@pytest.mark.parametrize(
    ("body", "text", "reason"),
    [
        (p("Ja", BREAK, "nein"), "Janein", "tag"),
        (p("Ja"), "Ja\nnein", "line break"),
        (p("Ja"), "Ja\x01", "U+0001"),
        (p("Ja"), "", "no longer count"),
        (table(tr("Yes", tc(p(), "<w:vMerge/>"))), "Ja", "merged"),
        (f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{p('Ja')}</w:sdtContent></w:sdt>", "Nö", "locked"),
    ],
)
def test_an_edit_that_has_no_place_is_listed(read, body, text, reason):
    column = read(body)
    patched = patch_file(column, {0: Edit(text)})
    assert reason in patched.unplaced[0]
    assert patched.data == column.origin.data


def test_libreoffice_shows_the_corrected_text(read, tmp_path):
    link = f'<w:hyperlink w:anchor="x">{r("hier")}</w:hyperlink>'
    column = read(
        table(
            tr("Yes", p('"', r("Ja", BOLD), '",', r("sagte er.", BOLD))),
            tr("Here", p('Siehe "', link, '" und ', field("QUOTE dort", "dort"))),
            tr("Empty", "<w:p/>"),
        )
    )
    edits = [Edit("„Ja“, sagte er."), Edit("Siehe „hier“ und dort!", (7, 11, 17, 21)), Edit("„Neu“\t& gut")]
    (tmp_path / "fixed.docx").write_bytes(patch_file(column, dict(enumerate(edits))).data)
    shown = converted(tmp_path / "fixed.docx", "txt:Text (encoded):UTF8").read_text("utf-8-sig")
    assert [edit.text for edit in edits if edit.text not in shown] == []


def test_a_title_that_word_fills_in_is_locked_from_the_start(read):
    bound = f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{r('Titel')}</w:sdtContent></w:sdt>"
    assert read(document(p("Haus"), header=p(bound) + p("Zum ", bound))).locked == {1}


BODY = ["Die Fähre legt mittags im alten Hafen ab.", "Hunde fahren kostenlos mit.", "Das Café öffnet um neun Uhr."]


def delivery(body=BODY, **parts):
    return document("".join(map(p, body)), **parts)


@pytest.mark.parametrize("is_reference", [False, True])
def test_beside_a_plain_text_only_the_body_is_scored(cli, write, is_reference):
    files = [write("a.txt", BODY), write("b.docx", delivery(footer=p("Acme GmbH, vertraulich")))]
    outcome = cli("score", "--ref", *(reversed(files) if is_reference else files), "--format", "json")
    assert outcome.json["systems"][0]["raw"]["bleu"] == pytest.approx(100)
    assert "unread_parts" in outcome.out


def test_notes_are_scored_against_notes_and_a_missing_paragraph_is_not_hidden_by_them(cli, write):
    reference = write("ref.docx", delivery(footnotes=note(1, p("Nur im Sommer."))))
    other = write("a.docx", delivery(header=p("Acme"), footnotes=note(1, p("Nur im Winter."))))
    plain = write("ref.txt", [*BODY, "Nur im Sommer."]), write("a.txt", [*BODY, "Nur im Winter."])
    scores = [cli("score", "--ref", *files, "--format", "json").json for files in ((reference, other), plain)]
    assert scores[0]["systems"][0]["raw"]["bleu"] == scores[1]["systems"][0]["raw"]["bleu"] < 100
    short = write("b.docx", delivery(BODY[1:], header=p("Acme"), footnotes=note(1, p("Nur im Sommer."))))
    assert "it has 2 segments" in cli("score", "--ref", reference, short).err


def test_fix_takes_a_source_that_has_notes_of_its_own(cli, write, tmp_path):
    source, text = write("en.docx", with_side_parts("“", "”")), write("a.docx", with_side_parts('"', '"'))
    assert cli("fix", text, "--src", source, "--lang", "de", "-o", tmp_path / "b.docx").status == 0
    assert members((tmp_path / "b.docx").read_bytes()) == members(with_side_parts("„", "“"))


def test_fix_corrects_the_notes_too(cli, write, tmp_path):
    assert cli("fix", write("a.docx", with_side_parts('"', '"')), "--lang", "de", "-o", tmp_path / "b.docx").status == 0
    assert members((tmp_path / "b.docx").read_bytes()) == members(with_side_parts("„", "“"))
