"""The letters that a language is written with."""

from functools import cache

import regex

from bleugui.checks.gross.words import size_of
from bleugui.locales import scripts_of, usual_scripts

# The codes of ISO 15924 that stand for several of Unicode's scripts, or for a form of one.
_PARTS = {
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang", "Hani"),
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Aran": ("Arab",),
}
_OTHER_THAN_LETTERS = regex.compile(r"\P{L}+")


class Script:
    """The letters of the scripts with these codes. Any letter, if none is known."""

    def __init__(self, codes: set[str]) -> None:
        self.codes = codes
        parts = sorted({part for code in codes for part in _PARTS.get(code, (code,))})
        try:
            self.letters = regex.compile("[{}]+".format("".join(rf"\p{{scx={part}}}" for part in parts) or r"\p{L}"))
        except regex.error:  # a script that Unicode does not have
            self.letters = regex.compile(r"\p{L}+")

    def share_of(self, text: str) -> float:
        """How much of the text's letters are its own."""
        letters = _OTHER_THAN_LETTERS.sub("", text)
        return size_of("".join(self.letters.findall(letters))) / size_of(letters) if letters else 1.0


@cache
def script_of(locale: str) -> Script:
    """All the scripts of its language, since a code seldom says which is meant."""
    return Script(scripts_of(locale))


@cache
def usual_script_of(locale: str) -> Script:
    return Script(usual_scripts(locale))


@cache
def _only_in(script: str) -> frozenset[str]:
    """Returns the common characters that the other Chinese script lacks, as the national encodings list them."""

    def listed(codec: str, leads: range) -> set[str]:
        pairs = (bytes((lead, trail)) for lead in leads for trail in range(0x40, 0xFF))
        return {each for pair in pairs if len(each := pair.decode(codec, "ignore")) == 1 and each >= "\u4e00"}

    if script == "Hans":
        return frozenset(listed("gb2312", range(0xB0, 0xD8)) - listed("big5", range(0xA4, 0xFA)))
    return frozenset(listed("big5", range(0xA4, 0xC7)) - listed("gb2312", range(0xB0, 0xF8)))


def stray_characters(source: str, target: str, script: str, share: float = 0.5) -> list[str]:
    """Returns those of the other Chinese script, if they are several, and more than this share of the telling ones.

    A name may be written in either, and so may what the source has.
    """
    other = _only_in("Hans" if script == "Hant" else "Hant")
    if other.isdisjoint(target):
        return []
    strays = [each for each in dict.fromkeys(target) if each in other and each not in source]
    own = _only_in(script).intersection(target)
    return strays if len(strays) >= 2 and len(strays) > share * (len(strays) + len(own)) else []
