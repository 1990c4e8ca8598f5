"""A tender's folders give the same comparison in whatever order they arrive."""

from itertools import permutations

import pytest

from tests.intake import ACME, BRIO, CASES, ONE_LINE_SHORT, REFERENCE, one_by_one
from tests.support import from_folder, texts_by_language
from tests.tender import DOCUMENTS, put

NAMES = [
    "documents by vendor",
    "documents by language",
    "a vendor with a document's name in its own",
    "a folder for each document",
    "by language and vendor",
    "an old reference",
    "Ref SA",
    "rivals' chapters, and no reference",
]


def documents_in(project):
    """The texts of each document by their columns' names, whatever the documents are called."""
    found = {}
    for pair in project.pairs:
        for column in pair.columns:
            for each in column.documents:
                found.setdefault((pair.language, each.document), set()).add((column.name, each.segments))
    return {(language, frozenset(texts)) for (language, _), texts in found.items()}


@pytest.mark.parametrize("name", NAMES)
def test_the_order_of_the_folders_changes_nothing(name, tmp_path):
    folder = CASES[name].lay_out(tmp_path)
    expected, orders = documents_in(from_folder(folder)), list(permutations(sorted(folder.iterdir())))
    for order in orders[:: len(orders) // 25 + 1]:
        assert documents_in(one_by_one([each] for each in order)) == expected, [each.name for each in order]


@pytest.fixture
def short(tmp_path):
    """Brio's German `web` lacks a line."""
    return ONE_LINE_SHORT.lay_out(tmp_path)


@pytest.mark.parametrize("second", ["reference", "source"])
def test_a_short_file_that_came_first_is_the_one_that_is_refused(short, second):
    names = dict.fromkeys(["Brio", second, "reference", "source", "Acme"])
    project = one_by_one([short / name] for name in names)
    assert documents_in(project) == documents_in(from_folder(short))
    assert [each.file for pair in project.pairs for each in pair.refusals] == ["Brio"]


@pytest.mark.parametrize("place", ["tender/Brio", "anna/Downloads"])
def test_a_mended_file_finds_its_vendor_under_a_new_name_too(short, tmp_path, place):
    project = from_folder(short).with_vendor_renamed("Brio", "Bidder B")
    project = one_by_one([[put(tmp_path / place / "web_de.txt", BRIO["de"][12:])]], project)
    assert texts_by_language(project)["de"] == {
        "Reference": REFERENCE["de"],
        "Acme": ACME["de"],
        "Bidder B": BRIO["de"],
    }
    assert not project.pair.refusals


def test_a_further_document_of_the_same_length_is_not_scored_as_the_open_one(short):
    names = ["Acme/manual_de.txt", "reference/manual_de.txt", "Acme/web_de.txt"]
    pair = one_by_one([short / name] for name in names).pair
    assert [list(each.column.segments) for each in pair.deliveries] == [ACME["de"][:12]]
    assert "web_de.txt: It reads like a translation of another text" in pair.remarks[-1].message


@pytest.mark.parametrize(
    ("place", "rounds"),
    [
        ("v2", {"Acme": 2}),
        ("corrected", {"Acme": 2}),
        ("Brio", {"Acme": 1, "Brio": 1}),
        ("Brio/Documents", {"Acme": 1, "Brio": 1}),
    ],
)
def test_a_folder_of_other_translations_is_a_rivals_unless_it_is_named_as_a_round(tmp_path, place, rounds):
    for document, rows in DOCUMENTS.items():
        put(tmp_path / "Acme" / f"{document}.txt", ACME["de"][rows])
        put(tmp_path / place / f"{document}.txt", BRIO["de"][rows])
    pair = one_by_one([[tmp_path / "Acme"], [tmp_path / place.partition("/")[0]]]).pair
    assert {each.vendor: each.round for each in pair.deliveries} == rounds
