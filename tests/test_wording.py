import pytest

from bleugui.wording import excerpt


@pytest.mark.parametrize(
    ("text", "start", "end", "shown"),
    [
        ("one two three four five", 6, 15, "…two three four…"),
        ("one two three four five", 4, 13, "…two three…"),
        ("one two three", 2, 9, "one two three"),
        ("one two three", -5, 99, "one two three"),
        ("天" * 20 + "地" * 4 + "人" * 20, 20, 24, "…地地地地…"),
    ],
)
def test_an_excerpt_keeps_words_whole_and_shows_its_cuts(text, start, end, shown):
    assert excerpt(text, start, end) == shown
