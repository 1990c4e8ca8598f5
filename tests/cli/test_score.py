import os
import subprocess
import sys

import pytest

import bleugui
from bleugui.metrics import sacre
from tests.support import REFERENCE, ROOT, STRAIGHT, TYPESET


@pytest.fixture
def files(write):
    return ["--ref", write("ref.de", REFERENCE), write("t.hyp.B.de", STRAIGHT), write("t.hyp.A.de", TYPESET)]


def process(*arguments, prelude="", **environment):
    kept = {k: v for k, v in os.environ.items() if k not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")}
    code = f"import sys\n{prelude}\nfrom bleugui.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=kept | environment, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120)


def test_json_contract(cli, files):
    result = cli("score", *files, "--format", "json").json
    assert (result["segments"], result["tokenizer"]) == (4, "intl")
    assert result["notices"] == []
    assert result["signature"]["raw"].endswith("|quotes:none")
    assert result["signature"]["normalized"].endswith("|quotes:standard")
    straight, typeset = result["systems"]
    assert (straight["name"], typeset["name"]) == ("B", "A")
    assert straight["raw"].keys() == {
        "bleu",
        "rank",
        "precisions",
        "matches",
        "totals",
        "bp",
        "hyp_len",
        "ref_len",
    }
    assert (straight["raw"]["rank"], straight["normalized"]["rank"], straight["normalized"]["bleu"]) == (
        2,
        1,
        100,
    )
    assert straight["delta"] == 100 - straight["raw"]["bleu"]


def test_table_and_tsv(cli, files):
    assert "closest to the reference: A as delivered, but B normalized" in cli("score", *files).out
    header, first, _ = (line.split("\t") for line in cli("score", *files, "--format", "tsv").out.splitlines())
    assert dict(zip(header, first, strict=True))["normalized_bleu"] == "100.000000"


def test_equal_scores_share_a_rank(cli, write, files):
    systems = cli("score", *files, write("t.hyp.C.de", TYPESET), "--format", "json").json["systems"]
    assert [system["raw"]["rank"] for system in systems] == [3, 1, 1]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["x.hyp.Online-A.de"], ["x.hyp.Online-A"]),
        (["x.Online-A.de", "x.Online-B.de"], ["Online-A", "Online-B"]),
        (["one/out.txt", "two/out.txt"], ["one", "two"]),
        (["one/de/out.txt", "two/de/out.txt"], ["one", "two"]),
        (["a.txt", "a.txt"], ["a", "a (2)"]),
        (["a.txt", "a.v2.txt"], ["a", "v2"]),
    ],
)
def test_names(cli, write, paths, names):
    outputs = [write(path, STRAIGHT) for path in paths]
    result = cli("score", "--ref", write("ref.txt", REFERENCE), *outputs, "--format", "json").json
    assert [system["name"] for system in result["systems"]] == names


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "binary"),
        (STRAIGHT[:3], "3 segments"),
        (None, "cannot be read"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(cli, write, tmp_path, files, content, cause):
    bad = tmp_path / "bad.txt" if content is None else write("bad.txt", content)
    outcome = cli("score", *files, bad)
    assert (outcome.status, outcome.out) == (2, "")
    assert "bad.txt" in outcome.err
    assert cause in outcome.err


def test_marks_that_the_rules_leave_alone_get_a_notice(cli, write):
    files = [
        "--ref",
        write("r.txt", ["彼は「はい」と言った。"]),
        write("a.txt", ['彼は"はい"と言った。']),
        "--format",
        "json",
    ]
    assert [notice["code"] for notice in cli("score", *files).json["notices"]] == ["marks_remain"]
    extended = cli("score", *files, "--rules", "extended").json
    assert (extended["notices"], extended["systems"][0]["normalized"]["bleu"]) == ([], 100)


@pytest.mark.parametrize("output", ["Ein Satz.```  Noch ein Satz.", "Ein Satz,,, und noch ein Satz."])
def test_a_sign_that_no_rule_would_change_gets_no_notice(cli, write, output):
    scored = cli("score", "--ref", write("r.txt", ["Ein Satz."]), write("a.txt", [output]), "--format", "json")
    assert "marks_remain" not in [notice["code"] for notice in scored.json["notices"]]


def test_a_missing_extra_says_how_to_get_it(files):
    done = process("score", *files, "--tokenize", "ja-mecab", prelude="sys.modules['MeCab'] = None")
    assert done.returncode == 2
    assert "MeCab" in done.stderr
    assert f'{sys.executable} -m pip install "sacrebleu[ja]"' in done.stderr


def test_an_installed_copy_is_not_sent_to_a_pip_that_it_lacks(files):
    prelude = "sys.modules['MeCab'] = sys.modules['pip'] = None"
    done = process("score", *files, "--tokenize", "ja-mecab", prelude=prelude)
    assert done.returncode == 2
    assert done.stderr.endswith("Choose another, such as char.\n")


def test_a_copy_without_pip_is_not_told_to_use_it(files):
    done = process("score", *files, "--tokenize", "ko-mecab", prelude="sys.modules.update(mecab_ko=None, pip=None)")
    assert done.returncode == 2
    assert done.stderr.endswith("this copy of bleugui lacks. Choose another, such as char.\n")


def test_scoring_needs_neither_qt_nor_a_utf8_console(files):
    done = process("score", *files, prelude="sys.modules['PySide6'] = None", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "Δ" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize("name", ["en-de", "en-fr"])
def test_without_a_display_the_example_is_printed(name):
    done = process("--example", name)
    assert done.returncode == 0
    assert "no display" in done.stderr
    assert "Quotation marks decide who is closest" in done.stdout


def test_screenshot(tmp_path, home):
    done = process("--example", "--screenshot", tmp_path / "window.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "window.png").read_bytes().startswith(b"\x89PNG")
    assert not list(home.glob("*.ini"))


def test_the_api_agrees_with_the_command(cli, files):
    result = bleugui.compare(files[1], files[2:])
    printed = cli("score", *files, "--format", "json").json["systems"]
    assert [(system.name, system.raw.bleu) for system in result.systems] == [
        (s["name"], s["raw"]["bleu"]) for s in printed
    ]
    assert sacre.version() in result["A"].raw.signature


@pytest.mark.parametrize(
    ("references", "systems"),
    [([], {"a": ["x"]}), ([["x"]], {}), ([["x"]], {"a": ["x", "y"]}), ([[]], {"a": []})],
)
def test_the_api_refuses_what_it_cannot_score(references, systems):
    with pytest.raises(bleugui.BleuguiError):
        bleugui.compare(references, systems)
