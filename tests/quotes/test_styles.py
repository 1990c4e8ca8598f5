"""Which marks a text is held to. The texts are model-written."""

from xml.sax.saxutils import escape

import pytest

from bleugui.analysis.comparison import Comparison
from bleugui.checks.repair import repair
from bleugui.formats.base import InputFile
from bleugui.formats.docx import Docx
from bleugui.model.column import Column, Role
from bleugui.model.project import Project
from bleugui.model.text import Text
from tests.formats.samples import zipped
from tests.support import import_columns

GERMAN = 'Die Ministerin nannte den Vorschlag "einen wichtigen Schritt" und will ihn noch in dieser Woche prüfen. '
ENGLISH = 'The minister called the proposal "an important step" and said that she would look at it this week. '
SPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def compared(text, language=None, tag=None):
    column = Column("out", Text((text,)), Role.SYSTEM, proofing_language=tag)
    return Comparison(import_columns(Project().configured(language=language), [column]))


def fixed(text, language):
    comparison = compared(text, language)
    return repair(comparison.context(), comparison.systems[0].text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *((language, "a “b” c “d” e") for language in ("ca", "eu", "kk", "bs", "yue", "ur")),
        *((language, "a „b“ c") for language in ("sr", "sr@latin", "he")),
        *((language, "a «b» c") for language in ("km", "ug")),
        ("ko", "그는 ‘혁신’을 “중요하다”고 말했다."),
    ],
)
def test_an_accepted_style_is_left_alone(language, text):
    result = fixed(text, language)
    assert (result.changed, result.left) == ({}, {})


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("sr@latin", 'Rekao je "da".', "Rekao je „da”."),
        ("ug", 'a "b" c', "a «b» c"),
        ("de", '»a« und "b"', "»a« und »b«"),
        ("de", "“a” und «b»", "„a“ und „b“"),
        ("en", 'The ‘term’ and "speech"', "The ‘term’ and “speech”"),
        ("ca", "“a” " * 9 + '"b"', "“a” " * 9 + "“b”"),
        ("fr", "Il dit «oui».", "Il dit «\u00a0oui\u00a0»."),
        ("he", 'a "b" c', "a ”b” c"),
        ("ko", "그는 ‘혁신'을 말했다.", "그는 ‘혁신’을 말했다."),
    ],
)
def test_other_marks_are_repaired(language, text, expected):
    assert fixed(text, language).text.segments == (expected,)


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def word_file(runs, default='w:val="en-US" w:eastAsia="zh-CN" w:bidi="ar-SA"'):
    styles = (
        f"<w:docDefaults><w:rPrDefault><w:rPr><w:lang {default}/></w:rPr></w:rPrDefault></w:docDefaults>"
        '<w:style w:styleId="Swiss"><w:basedOn w:val="Body"/><w:rPr><w:lang w:val="de-CH"/></w:rPr></w:style>'
        '<w:style w:styleId="Body"><w:basedOn w:val="Swiss"/></w:style>'
    )
    body = f"<w:document {SPACE}><w:body><w:p>{runs}</w:p></w:body></w:document>"
    return zipped({"word/document.xml": body, "word/styles.xml": f"<w:styles {SPACE}>{styles}</w:styles>"})


@pytest.mark.parametrize(
    ("runs", "tag"),
    [
        (run("Hello"), "en-US"),
        (run("a") + run("b") + run("Guten Tag", '<w:lang w:val="de-DE"/>'), "de-DE"),
        ('<w:pPr><w:pStyle w:val="Body"/></w:pPr>' + run("Grüezi"), "de-CH"),
        (f"<w:del>{run('A long deleted text')}</w:del>" + run("Oui", '<w:lang w:val="fr-FR"/>'), "fr-FR"),
        (run("这是一个 Word 文件"), "zh-CN"),
        (run("これは日本語の文書です", '<w:lang w:eastAsia="ja-JP"/>'), "ja-JP"),
        (run("שלום עולם", '<w:lang w:bidi="he-IL"/>'), "he-IL"),
        *((run(text), None) for text in ("Привет, мир", "שלום עולם", "これは日本語の文書です", "123")),
    ],
)
def test_the_tag_of_a_word_file(runs, tag):
    assert Docx().read(InputFile(word_file(runs))).columns[0].proofing_language == tag


@pytest.mark.parametrize(
    ("text", "tag", "language"),
    [
        (GERMAN, "de-DE", "de"),
        (ENGLISH, "en-US", "en"),
        (GERMAN * 3 + "“Ja”", "de-DE", "de"),
        (GERMAN, "en-US", "de"),
        ("Er sagte „ja“.", "en-US", None),
        ("Er sagte „ja“.", "fr-FR", None),
        (ENGLISH * 3, "de-DE", "en"),
        ('Die Maschine darf nur im Zustand "Aus" geöffnet werden.', "fr-FR", "de"),
    ],
)
def test_a_tag_is_used_only_if_the_text_bears_it_out(text, tag, language):
    found = compared(text, tag=tag).language
    assert (found and found.split("-")[0]) == language


def test_a_tag_does_not_choose_the_tokenizer():
    text = "Das Wort heißt 東京都庁舎展望室"
    assert compared(text, tag="de-DE").tokenizer == compared(text).tokenizer == "zh"


ACCEPTED = [
    ("es", "«a “b” c»", "“d”"),
    ("de", "»a ›b‹ c«", "„d“"),
    ("en", "‘Yes, “b” it is.’", "“d”"),
    ("it", "“a”", "«d»"),
    ("pt", "«a»", "“d”"),
    ("nl", "„a”", "‘d’"),
    ("da", "»a«", "“d”"),
    ("fi", "»a»", "”d”"),
    ("tr", "«a»", "“d”"),
    ("zh", "「a」", "“d”"),
    ("ru", "«a “b” c»", "«d „e“ f»"),
]


@pytest.mark.parametrize(("language", "text", "reference"), ACCEPTED)
def test_an_accepted_style_that_the_reference_lacks_is_a_hint(cli, write, language, text, reference):
    output, guide = write("out.txt", [f"Ab {text} cd."]), ["--ref", write("ref.txt", [f"Ab {reference} cd."])]
    result = cli("check", output, *guide, "--lang", language, "--strict", "--format", "json")
    assert [defect["kind"] for defect in result.json["systems"][0]["defects"]] == ["other_style"] * 2
    assert result.status == 0
    fixed = output.with_name("fixed.txt")
    cli("fix", output, *guide, "--lang", language, "-o", fixed)
    assert fixed.read_bytes() == output.read_bytes()


def test_a_style_that_the_user_chose_repairs_the_others(cli, write, tmp_path):
    cli("fix", write("out.txt", ["Dijo «hola»."]), "--lang", "es", "--style", "es", "-o", tmp_path / "fixed.txt")
    assert (tmp_path / "fixed.txt").read_text(encoding="utf-8") == "Dijo “hola”.\n"


def test_what_another_style_encloses_is_held_to_that_style():
    assert fixed("„a“ „b“ »c 'Dd' e«", "de").text.segments == ("„a“ „b“ »c ›Dd‹ e«",)
