"""What the names and the texts of two files say about whether they belong to one document."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bleugui.alignment.source_matching import gist
from bleugui.formats.role_words import role_of_heading
from bleugui.importing.name_parts import folded, name_words, plain_name, role_of_name, wmt_name
from bleugui.importing.placement import Placement
from bleugui.model.column import GUIDES
from bleugui.model.text import sample_of

_NUMBERED = re.compile(r"(?i)(?<![a-z])(?:chapter|ch|part|section|page|episode|doc|document|lesson)[\W_]?(\d+)")
FEW_DOCUMENTS = 20  # documents, which can all be compared with each file
SAMPLED = 60  # sentences of a source, by which it is known again


@lru_cache(maxsize=8192)
def telling_words(name: str, is_guide: bool) -> dict[str, str]:
    parts = [part for part in plain_name(name).split(".") if not role_of_name(part)]
    words = name_words(" ".join(parts))
    return {word: spelled for word, spelled in words.items() if not (is_guide and role_of_heading(word) in GUIDES)}


def words_of(placement: Placement) -> dict[str, str]:
    """Returns those of its folders, file and sheet that name no language, round or role, as `name_words` does."""
    if wmt := wmt_name(placement.path):
        return name_words(wmt.test_set)
    words: dict[str, str] = {}
    for name in (*placement.folders, placement.stem, placement.sheet):
        words |= telling_words(name, placement.role in GUIDES)
    return words


def share_source(one: Sequence[str], other: Sequence[str], share: float = 0.5) -> bool:
    """Whether most of the shorter source is in the longer, however each is sorted or split into sentences."""
    if one == other:
        return True
    shorter, longer = sorted((one, other), key=lambda source: sum(map(len, source)))
    whole = gist("".join(longer))
    sample = [gist(sentence)[:40] for sentence in sample_of(shorter, SAMPLED)]
    return sum(len(sentence) for sentence in sample if sentence in whole) > share * sum(map(len, sample))


def _are_numbered_apart(one: Placement, other: Placement) -> bool:
    """True of `chapter 1` and `chapter 2`, but not of `system 1` and `system 2`."""
    numbers = [_NUMBERED.findall(each.stem) for each in (one, other)]
    return all(numbers) and numbers[0] != numbers[1]


def are_rivals(one: Placement, other: Placement) -> bool:
    """For two translations of which at least one has no source of its own."""
    shorter, longer = sorted((len(one.segments), len(other.segments)))
    is_one_format = one.path.suffix == other.path.suffix
    is_namesake = is_one_format and folded(one.stem) == folded(other.stem) and one.sheet == other.sheet
    # A name is not enough: two modules may each have an `intro`, and two newsletters differ in their dates alone.
    if is_namesake and may_be_one_document(one, other):
        return True
    if shorter < 0.8 * longer - 1 or _are_numbered_apart(one, other):
        return False
    if one.sample.is_like(other.sample):
        return True
    is_too_short = is_one_format and one.sample.is_short and other.sample.is_short
    return (shorter == longer and is_too_short) or one.sample.is_parallel_to(other.sample)


def read_alike(one: Placement, other: Placement) -> bool:
    ours, theirs = one.sample, other.sample
    return ours.is_like(theirs) or ours.may_be_like(theirs) or ours.is_parallel_to(theirs)


def may_be_one_document(one: Placement, other: Placement) -> bool:
    """Whether anything in the two texts says so, in whatever roles and languages."""
    if one.own_source and other.own_source:
        return share_source(one.own_source, other.own_source)
    is_too_short = len(one.segments) == len(other.segments) and (one.sample.is_short or other.sample.is_short)
    return is_too_short or read_alike(one, other)
