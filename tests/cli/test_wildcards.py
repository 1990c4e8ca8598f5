"""Patterns reach the program unexpanded here, as they do on Windows."""

import pytest

LINES = ["Der Zug fährt heute um neun Uhr ab."]


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    for name in ("ref-1.txt", "ref-2.txt", "vendor-b.txt", "vendor-A.txt", "~$vendor-b.txt", "job [2] #1/vendor-c.txt"):
        write(name, LINES)
    for name in ("one.tsv", "two.tsv"):
        write(name, ["final?\tdraft", f"{LINES[0]}\tEin Bus kommt."])
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("vendor-*.txt", ["vendor-A.txt", "vendor-b.txt"]),
        ("*vendor-?.txt", ["vendor-A.txt", "vendor-b.txt"]),
        ("job [2] #1/*.txt", ["job [2] #1/vendor-c.txt"]),
        ("*.tsv#final?", ["one.tsv#final?", "two.tsv#final?"]),
    ],
)
@pytest.mark.parametrize("absolute", [False, True])
def test_a_pattern_equals_its_files(cli, tmp_path, pattern, names, absolute):
    flags = ["--format", "json", "--header"]
    expanded = cli("score", "--ref", "ref-*.txt", tmp_path / pattern if absolute else pattern, *flags).json
    typed = cli("score", "--ref", "ref-1.txt", "--ref", "ref-2.txt", *names, *flags).json
    assert (expanded["systems"], expanded["signature"]) == (typed["systems"], typed["signature"])
    assert len(expanded["systems"]) == len(names)


def test_no_match_is_named(cli):
    done = cli("score", "--ref", "ref-1.txt", "vendor-*.xlf")
    assert (done.status, done.err) == (2, "bleugui: vendor-*.xlf: no file matches this name.\n")


def test_where_one_file_is_needed_one_must_match(cli):
    assert cli("read", "*-b.txt").out == cli("read", "vendor-b.txt").out
    done = cli("read", "vendor-*.txt")
    assert done.status == 2
    assert "several match, such as vendor-A.txt and vendor-b.txt" in done.err


def test_glossaries_may_be_a_pattern(cli, write):
    write("source.txt", ["The train leaves today at nine."])
    write("terms-1.csv", ["en,de", "train,Eisenbahn"])
    check = "check", "vendor-b.txt", "--src", "source.txt", "--lang", "de", "--glossary"
    done = cli(*check, "terms-*.csv")
    assert "Eisenbahn" in done.out
    assert done.out == cli(*check, "terms-1.csv").out
