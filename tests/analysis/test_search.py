import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleugui.analysis import search
from bleugui.cache import Cache
from bleugui.model.text import Text

letters = st.text("aAbß„ \u00a0😀", max_size=9)


@given(st.lists(st.tuples(letters, letters, st.booleans()), min_size=1, max_size=7), letters.filter(bool), letters)
def test_a_search_finds_the_rows_that_hold_the_query(rows, query, edit):
    def folded(text):
        return text.replace("\u00a0", " ").casefold()

    first, second, among = zip(*rows, strict=True)
    texts = [Text(first).with_edits({0: edit}), Text(second)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_BLOCK", 3)
        found = search.rows_containing(texts, query[:5], np.array(among), search.index_of(texts, Cache()))
    holds = [any(folded(query[:5]) in folded(text.segments[row]) for text in texts) for row in range(len(rows))]
    assert found.tolist() == [wanted and hit for wanted, hit in zip(among, holds, strict=True)]
