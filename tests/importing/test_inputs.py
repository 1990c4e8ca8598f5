"""Files as users bring them: each gives its clean twin's result, or a message."""

import codecs
import unicodedata

import pytest
import sacrebleu

from bleugui.alignment.slips import Slip, find_slip
from bleugui.attachments import open_example
from bleugui.formats.cleanup import undo_mojibake, unescape
from bleugui.model.project import Project
from tests.formats import samples
from tests.support import PAIRS, REFERENCE, SOURCE, STRAIGHT, lines, wmt_outputs, wmt_reference

TEXT = "\n".join(REFERENCE) + "\n"
LONG = {column.name: list(column.segments) for column in open_example(Project(), "en-de").columns}


@pytest.fixture
def score(cli, write):
    def score(reference, output, *flags, name="out.txt"):
        result = cli(
            "score", "--ref", write("ref.txt", reference), write(name, output), "--format", "json", *flags
        ).json
        return result["systems"][0]["raw"]["bleu"], {notice["code"]: notice for notice in result["notices"]}, result

    return score


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le")),
        codecs.BOM_UTF32_BE + TEXT.encode("utf-32-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.rstrip(),
        *(TEXT.replace(" ", separator, 1) for separator in "\u2028\x85\f\r"),
    ],
    ids=range(14),
)
def test_as_the_clean_file(score, content):
    assert score(REFERENCE, content)[:2] == (100, {})


def test_an_empty_last_translation_is_a_segment(score):
    assert score(REFERENCE[:2], f"{REFERENCE[0]}\n\n")[2]["segments"] == 2


@pytest.mark.parametrize(("reference", "output"), [(TEXT, TEXT + "\n \n"), (TEXT + "\n\n", TEXT)])
def test_trailing_blank_lines(score, reference, output):
    bleu, notices, result = score(reference, output)
    assert (bleu, list(notices), result["segments"]) == (100, ["trailing_blank_lines"], 4)


def test_unequal_counts_are_refused_with_the_place(cli, write):
    output = LONG["Nuvrel"][:20] + LONG["Nuvrel"][21:]
    outcome = cli("score", "--ref", write("ref.txt", LONG["Reference"]), write("out.txt", output))
    assert outcome.status == 2
    assert all(words in outcome.err for words in ("out.txt", "63 segments", "has 64", "line 21"))


@pytest.mark.parametrize("row", [0, 20, 60])
def test_a_dropped_and_padded_line(score, row):
    output = [*LONG["Nuvrel"][:row], *LONG["Nuvrel"][row + 1 :], ""]
    assert score(LONG["Reference"], output)[1]["misaligned"]["line"] == row + 1


def test_a_blank_line_in_a_second_reference_is_absent(cli, write):
    files = ["--ref", write("a.txt", REFERENCE[:2]), "--ref", write("b.txt", ["", "Das Wetter."])]
    files.append(write("out.txt", ["Sie sagte", "Das Wetter."]))
    result = cli("score", *files, "--format", "json").json
    assert result["systems"][0]["raw"]["bp"] < 0.3
    assert result["signature"]["raw"].startswith("nrefs:var")


def test_a_blank_line_in_the_only_reference(score):
    reference = [REFERENCE[0], "", *REFERENCE[2:]]
    bleu, notices, _ = score(reference, REFERENCE)
    assert bleu == sacrebleu.corpus_bleu(REFERENCE, [reference], tokenize="intl").score
    assert notices["empty_reference"]["line"] == 2


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("cp1252", "El niño pequeño soñó con España esta mañana."),
        ("cp1250", "Příliš žluťoučký kůň úpěl ďábelské ódy."),
        ("cp1251", "Он сказал, что поезд уходит в девять часов."),
        ("shift_jis", "電車は九時に出発すると彼は言いました。"),
        ("gb18030", "他说火车今天上午九点准时出发。"),
        ("big5", "他說火車今天上午九點準時出發。"),
    ],
)
def test_legacy_encodings(score, codec, text):
    bleu, notices, _ = score([text], text.encode(codec))
    assert (bleu, list(notices)) == (100, ["encoding_guessed"])
    bleu, notices, result = score([text], text.encode(codec), "--encoding", codec)
    assert (bleu, notices) == (100, {})
    assert f"|enc:{codec}|" in result["signature"]["raw"]


def test_another_files_letters_do_not_decide_the_encoding(score):
    # Windows-1252's ’ is Mac Roman's í, which the output happens to have.
    reference = "She said, “It’s late.”\nHe didn’t answer María.\n“We’ll take a taxi.”\n"
    output = 'She said, "It is late."\nHe did not answer María.\n"We will take a taxi."\n'
    bleu, notices, _ = score(reference.encode("cp1252"), output)
    assert "windows-1252" in notices["encoding_guessed"]["message"]
    assert bleu == score(reference, output)[0]


def test_a_first_accent_far_into_the_file(cli, write):
    segments = ["Plain words and nothing else."] * 10_000 + ["She said “café”."]
    result = cli("read", write("a.txt", "\n".join(segments).encode("cp1252")), "--format", "json").json
    assert result["columns"][0]["segments"][-1] == segments[-1]


def test_spanish_needs_no_other_file(cli, write):
    text = "El niño pequeño soñó con España. ¿Qué pasó?"
    assert cli("read", write("a.txt", text.encode("cp1252")), "--format", "json").json["columns"][0]["segments"] == [
        text
    ]


def test_damaged_utf8_is_not_taken_for_another_encoding(cli, write):
    assert "line 5" in cli("read", write("a.txt", TEXT.encode() + b"\xe4 x\n")).err
    assert "middle of a character" in cli("read", write("a.txt", TEXT.encode() + "„".encode()[:2])).err


@pytest.mark.parametrize(
    ("code", "flag", "content"),
    [
        ("mojibake", "--fix-mojibake", TEXT.encode().decode("cp1252")),
        ("entities", "--unescape", TEXT.replace("„", "&bdquo;").replace("’", "&#8217;")),
        ("not_nfc", "--nfc", unicodedata.normalize("NFD", TEXT)),
    ],
    ids=range(3),
)
def test_damage_gets_a_notice_and_its_repair_is_recorded(score, code, flag, content):
    bleu, notices, _ = score(REFERENCE, content)
    assert bleu < 100
    assert notices[code]["line"] == 1
    bleu, notices, result = score(REFERENCE, content, flag)
    assert (bleu, notices) == (100, {})
    assert "|repair:" in result["signature"]["normalized"]


@pytest.mark.parametrize(
    "text", ["„Spaß“", "« été\u00a0»", "“MAÇÃ”", "R&D?a=1&copy=2 &nosuch;", "É\u00a0»", "à\u00a0«\u00a0là\u00a0»"]
)
def test_sound_text_is_not_repaired(text):
    assert undo_mojibake(text) == unescape(text) == text


@pytest.mark.parametrize(
    ("garbled", "text"),
    [
        ("FÃ¼r dich", "Für dich"),
        ("coup d'Å“il", "coup d'œil"),
        ("â€œHiâ€ she said", "“Hi” she said"),
        ("Ã¢â‚¬Å“HiÃ¢â‚¬Â\x9d", "“Hi”"),
        ("„Spaß“ und “IRMÃ” &amp; ‘ﬁ’ Ã¤lter", "„Spaß“ und “IRMÃ” &amp; ‘ﬁ’ älter"),
        ("„Spaß“ â€œHiâ€ so", "„Spaß“ “Hi” so"),
        ("„Spaß“ im coup d'Å“il", "„Spaß“ im coup d'œil"),
    ],
)
def test_only_the_garbled_letters_are_decoded_again(garbled, text):
    assert undo_mojibake(garbled) == text


def test_tokenized_output(score):
    assert "tokenized" in score(REFERENCE, [line.replace(".", " .") for line in REFERENCE])[1]


@pytest.mark.parametrize("text", ["他说火车九点出发", "電車は九時に出発します", "รถไฟออกเวลาเก้าโมง"])
def test_scripts_without_spaces(score, text):
    assert score([text], [text])[:2] == (100, {})
    assert list(score([text], [text], "--tokenize", "13a")[1]) == ["tokenizer"]


def test_short_segments(score):
    bleu, notices, _ = score(["Datei öffnen", "OK"], ["Datei öffnen", "OK"])
    assert bleu == 0
    assert "chrF" in notices["short_segments"]["message"]


def test_ids_line_up_a_reordered_and_partial_delivery(cli, write):
    units = list(zip("abcd", SOURCE, REFERENCE, strict=True))
    files = (
        write("ref.xlf", samples.xliff(units)),
        write("A.xlf", samples.xliff(units[::-1])),
        write("B.xlf", samples.xliff(units[1:])),
    )
    result = cli("score", "--ref", *files, "--format", "json").json
    first, second = (system["raw"] for system in result["systems"])
    assert (first["bleu"], second["precisions"]) == (100, [100] * 4)
    assert [(notice["code"], notice["line"]) for notice in result["notices"]] == [("missing_segments", 1)]


def test_ids_that_count_from_elsewhere_shift_nothing(cli, write):
    files = [
        write(f"{start}.xlf", samples.xliff(zip(range(start, start + 4), SOURCE, REFERENCE, strict=True)))
        for start in (0, 1)
    ]
    assert cli("score", "--ref", *files, "--format", "json").json["systems"][0]["raw"]["bleu"] == 100


def test_columns_are_named_after_a_hash_and_an_ambiguous_file_lists_them(cli, write):
    table = write("a#b.tsv", samples.raw_tsv([["Mine", "Theirs"], *zip(REFERENCE, STRAIGHT, strict=True)]))
    result = cli("score", "--ref", f"{table}#mine", f"{table}#Theirs", "--format", "json").json
    assert (result["segments"], result["systems"][0]["name"]) == (4, "Theirs")
    for arguments in ([table], [f"{table}#nope"]):
        outcome = cli("score", "--ref", write("ref.txt", REFERENCE), *arguments)
        assert outcome.status == 2
        assert "Its columns are “A”, “B”" in outcome.err


def test_fix_gives_a_table_with_ids_for_other_formats(cli, write, tmp_path):
    original = write("a.xlf", samples.xliff(zip("abcd", SOURCE, STRAIGHT, strict=True)))
    for name in ("new.tsv", "new.csv", "new.xlsx"):
        assert cli("fix", original, "-o", tmp_path / name).status == 0
        columns = cli("read", tmp_path / name, "--format", "json").json["columns"]
        assert [column["segments"] for column in columns] == [list("abcd"), REFERENCE]


@pytest.mark.parametrize("pair", PAIRS)
def test_no_wmt22_output_seems_misaligned_until_a_line_is_dropped(pair):
    reference = lines(wmt_reference(pair))
    for number, path in enumerate(wmt_outputs(pair).values()):
        output, row = lines(path), 100 + 137 * number
        assert find_slip(reference, output) is None, path.name
        assert abs(find_slip(reference, [*output[:row], *output[row + 1 :], ""]).row - row) <= 1, path.name


def test_a_blank_line_is_taken_for_the_one_too_many():
    anchor = [*LONG["Reference"][:20], "好的。", *LONG["Reference"][20:]]
    assert find_slip(anchor, [*anchor[:20], "行", "", *anchor[21:]]) == Slip(21, 1)


def test_repeated_segments_that_seem_to_slip_only_after_the_last_line_are_no_slip():
    off, on = "Turn it off.", "turn it on"
    source = ["Close", "", on, off, on, "Open", "Turn it on.", "", "Open"]
    output = ["Zu", off, "", "", off, "Open", "Save the file.", "", ""]
    assert find_slip(source, output) is None
