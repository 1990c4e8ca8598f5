"""A tender's folders give the same comparison in whatever order they arrive."""

from itertools import permutations

import pytest

from bleugui.importing.assembly import assemble
from bleugui.importing.given import Given
from bleugui.importing.incoming import read_incoming
from bleugui.importing.sorting import sort_out
from bleugui.model.project import Project
from tests.intake import CASES
from tests.support import from_folder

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


def one_by_one(folders):
    project = Project()
    for folder in folders:
        project = assemble(project, sort_out(read_incoming([Given(folder)]), project)).added_to(project)
    return project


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
        assert documents_in(one_by_one(order)) == expected, [each.name for each in order]
