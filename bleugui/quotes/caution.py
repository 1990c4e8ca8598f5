"""Taking back the suggestions that could do harm. Their defects stay, and say why repair leaves them."""

import re

import regex

from bleugui.model.characters import CHARACTERS
from bleugui.model.finding import Defect, Defects
from bleugui.model.style import Style
from bleugui.quotes.evidence import Neighbour, kind_of
from bleugui.quotes.kinds import ABOUT_A_PAIR, mark_of
from bleugui.quotes.lookalikes import stands_between_sentences
from bleugui.quotes.marks import Link, Mark, Purpose, is_single
from bleugui.quotes.runs import ColumnMarks
from bleugui.quotes.syntax.possible import possible_syntax

_MAY_BE_SYNTAX = "The mark {mark} may belong to code or to an ICU message, so repair leaves it."
_MAY_OPEN = "The mark {mark} may close a quotation or open the next one, so repair leaves it."
_MAY_PAIR_OTHERWISE = "It is not certain which mark is the partner of {mark}, so repair leaves it."
_MAY_QUOTE = "The mark {mark} may be a quotation mark or an apostrophe, so repair leaves it."
_MAY_QUOTE_SPACE = "The space inside {mark} may be part of what is quoted, so repair leaves it."

_ENDS_A_NAME = (".", ",", ";", "!", "?", "…", " –", " —", " -")
_CLAUSE_END = re.compile(r"[。！？，、；：]|[.!?,;:]\s|[.!?]$")
_NEXT_WORD = regex.compile(r"\w|\s[\p{Lu}\p{Lo}]")
_PARTICLE = re.compile(
    "を|[とのにがはでもへや](?![ぁ-ん])|という"
)  # Japanese ties a quotation to its sentence with one
_STARTS_AS_CODE = re.compile(r"""["'$\\]|<[^<>/]{1,40}>["']""")
_STARTS_AS_ARGUMENT = re.compile(r"[%/]|-(?! )")
_NEVER = {Purpose.OPENING: "」』", Purpose.CLOSING: "„‚「『"}
_SEPARATOR = re.compile(r" [-–—|/·•>:;+&]{1,2} ")
_SEPARATES = re.compile(r"\b(?:sépar|délimit|joi[gn]n?|reli[eé]|concatén|assembl)", re.IGNORECASE)
_ENDS_AS_PROMPT = re.compile(r"[:=>$#%] $")
# How a mark stands where nobody would doubt its purpose. Each is matched at the mark.
_CLEAR_OPENING = regex.compile(rf"(?<![\w.,;!?%=\\)\]}}]).[{CHARACTERS}]*+(?:[^\s.,;:!?)\]]|\.\.)|(?<=\b[ובכלמשה]+).\w")
_CLEAR_CLOSING = regex.compile(r"(?<=[^\s(\[]).(?![\w%$])|(?<=[\w.!?]\s).(?:[.,](?!\w)|$)")
_CLEAR_SPACED_OPENING = regex.compile(r"(?<![^\s(\['’]).\s[^\s,;:!?]")
_CLEAR_SPACED_CLOSING = regex.compile(r"(?<=\s).\s?(?:[.,;:!?…)\]–—-]|$)|(?<=[.,!?…]\s).(?!\S)")


def shares_closing(column: ColumnMarks, row: int, mark: Mark, source: ColumnMarks | None, style: Style | None) -> bool:
    """In Russian, «a «b» is complete when both quotations end at the same place."""
    if not (style and style.shares_closing and mark.purpose is Purpose.OPENING):
        return False
    later = [other for other in column.quotations(row) if other.start > mark.start]
    if len(later) < 2 or later[-2].text != mark.text or later[-1].link is not Link.PAIRED:
        return False
    if source is not None:
        # Then the inner quotation is a name that the translator quoted, and not one of the source's.
        in_source = [other for other in source.quotations(row) if other.purpose is Purpose.OPENING and not other.depth]
        if len(in_source) >= sum(other.purpose is Purpose.OPENING for other in column.quotations(row)):
            return False
    rest = column.segments[row][later[-1].end :]
    return not rest or rest.startswith(_ENDS_A_NAME)


class Caution:
    """Judges the suggestions for one segment."""

    def __init__(self, column: ColumnMarks, row: int, source: ColumnMarks | None, style: Style | None) -> None:
        self._column, self._row, self._source, self._style = column, row, source, style
        self._segment, self._marks = column.segments[row], column.at(row)
        self._source_segment = source.segments[row] if source else ""
        self._quoting = column.quotations(row)
        self._lone = {mark.text for mark in self._quoting if mark.mate_at is None}
        is_sound = all(mark.mate and not (mark.is_doubtful or mark.is_mismatched) for mark in self._quoting)
        self._is_tangled = not is_sound and (any(map(self._is_stray, self._quoting)) or self._has_odd_pair())

    def _is_stray(self, mark: Mark) -> bool:
        if mark.is_doubtful:
            return True
        return mark.link is Link.LONE and not shares_closing(self._column, self._row, mark, self._source, self._style)

    def _has_odd_pair(self) -> bool:
        """Whether a pair mixes a single and a double mark, or is one of several and has a mark that is out of place."""
        quoting = self._quoting
        ends = {mark.end for mark in quoting if mark.purpose is Purpose.CLOSING}
        abut = any(mark.start in ends for mark in quoting if mark.purpose is Purpose.OPENING)
        for mark in quoting:
            if mark.is_mismatched:
                is_out_of_place = abut or mark.text in _NEVER[mark.purpose] or not self._stands_clearly(mark)
                if is_single(mark.text) != is_single(mark.mate) or (len(quoting) > 2 and is_out_of_place):
                    return True
        return False

    def _is_clear_pair(self, mark: Mark) -> bool:
        """Whether it is a quotation however the marks around it are read."""
        assert mark.mate_start is not None
        first, last = sorted((mark.start, mark.mate_start))
        loose = [other.start for other in self._quoting if other.mate_start is None or other.is_mismatched]
        # With a loose mark on each side, each may be the partner of one of these.
        if loose and min(loose) <= last and max(loose) >= first:
            return False
        return last > first + 1 and self._stands_clearly(mark)

    def safe(self, defects: list[Defect], language: str) -> list[Defect]:
        """The same defects, without the suggestions that are in doubt."""
        syntax = possible_syntax(self._segment, self._source_segment, language)
        unsure = {place for span in syntax for place in range(*span)}
        kept = []
        for defect in defects:
            mark = mark_of(defect, self._marks) if defect.suggestion is not None else None
            if mark and (reason := _MAY_BE_SYNTAX if mark.start in unsure else self._doubt_about(mark, defect)):
                kept.append(Defect(defect.kind, mark.start, mark.end, reason.format(mark=mark.text)))
            else:
                kept.append(defect)
        return kept

    def _doubt_about(self, mark: Mark, defect: Defect) -> str:
        """Why repair must leave the mark. Empty if it need not."""
        if not mark.is_quotation:
            return _MAY_QUOTE if self._may_be_partner(mark) else ""
        if defect.kind not in ABOUT_A_PAIR:
            return ""
        if mark.mate_start is None:
            if mark.link is Link.LONE:  # it shares its closing mark
                return _MAY_PAIR_OTHERWISE if self._is_tangled else ""
            return "" if self._surely_runs_over(mark) and self._has_sure_partner(mark) else _MAY_PAIR_OTHERWISE
        if mark.text == mark.mate and self._may_face_either_way(mark):
            return _MAY_OPEN
        is_hollow = mark.is_mismatched and not mark.inside(self._segment).strip()
        if is_hollow or (self._is_tangled and not self._is_clear_pair(mark)):
            return _MAY_PAIR_OTHERWISE
        if mark.depth and self._is_string_in_quoted_code(mark):
            return _MAY_BE_SYNTAX
        changes_space = defect.end - defect.start > len(mark.text)
        return _MAY_QUOTE_SPACE if changes_space and self._may_quote_space(mark) else ""

    def _may_be_partner(self, apostrophe: Mark) -> bool:
        """Whether an apostrophe at a word's edge may belong to a single mark that is left alone."""
        before, after = self._segment[apostrophe.start - 1 : apostrophe.start], self._segment[apostrophe.end :][:1]
        if before.isalnum() and after.isalnum():
            return False
        if self._is_tangled and not (before.isalnum() or after.isalnum()):
            return True
        return apostrophe.text == "`" or any(map(is_single, self._lone))

    def _surely_runs_over(self, mark: Mark) -> bool:
        """Of a mark with no partner in its segment. In a catalogue of messages, the next row is unrelated."""
        if self._is_tangled or (mark.link is Link.REOPENED and self._column.is_never_closed(self._row)):
            return False
        if mark.link is Link.EXCUSED and (is_single(mark.text) or mark.text == "''"):
            return False
        if mark.is_mismatched and (is_single(mark.text) or mark.text in _NEVER[mark.purpose]):
            return False
        starts_as_code = mark.purpose is Purpose.OPENING and _STARTS_AS_ARGUMENT.match(self._segment, mark.end)
        return not starts_as_code and (self._stands_clearly(mark) or self._runs_over_like_source(mark))

    def _runs_over_like_source(self, mark: Mark) -> bool:
        theirs = self._source.quotations(self._row) if self._source and not is_single(mark.text) else []
        return any(other.purpose is mark.purpose and other.mate and other.mate_start is None for other in theirs)

    def _has_sure_partner(self, mark: Mark) -> bool:
        """Whether its partner in another segment, if it has one, is beyond doubt too."""
        if mark.mate_at is None:
            return True
        there = Caution(self._column, self._row + mark.mate_at[0], self._source, self._style)
        return all(there._surely_runs_over(other) for other in there._marks if other.start == mark.mate_at[1])

    def _stands_clearly(self, mark: Mark) -> bool:
        """Whether its neighbours alone bear out its purpose."""
        segment, opens = self._segment, mark.purpose is Purpose.OPENING
        before, after = segment[mark.start - 1 : mark.start], segment[mark.end : mark.end + 1]
        if mark.text in self._lone and mark.text in (before, after):
            return False
        outside, inside = (before, after) if opens else (after, before)
        if outside and kind_of(outside) is Neighbour.UNSPACED:  # such a script sets no space beside a quotation
            return bool(inside.strip())
        near = f"{segment[max(mark.start - 4, 0) : mark.start]}\0{segment[mark.end : mark.end + 6]}"
        patterns = [_CLEAR_OPENING if opens else _CLEAR_CLOSING]
        if mark.text not in ("'", "`", "''") and (mark.text in "«»" or (self._style and self._style.space)):
            patterns.append(_CLEAR_SPACED_OPENING if opens else _CLEAR_SPACED_CLOSING)
        return any(pattern.match(near, min(mark.start, 4)) for pattern in patterns)

    def _may_face_either_way(self, mark: Mark) -> bool:
        """Of a mark that looks like its partner."""
        segment, outer = self._segment, self._style.outer if self._style else '""'
        if mark.text == '"':
            is_lone = (other.text == '"' and other.is_quotation and other.link is Link.LONE for other in self._marks)
            return stands_between_sentences(segment, mark.start) and any(is_lone)
        only_opens = mark.text in "「『" or mark.text == outer[0] != outer[1]
        if mark.purpose is not Purpose.CLOSING or not only_opens or not _NEXT_WORD.match(segment, mark.end):
            return False
        # 「a。「b may be two quotations that were never closed, where 「a「b is one with a slip.
        if _CLAUSE_END.search(mark.inside(self._segment)):
            return True
        return segment[mark.end].isalnum() and not (_PARTICLE.match(segment, mark.end) or self._pairs_like_source())

    def _pairs_like_source(self) -> bool:
        """Whether the source has as many quotation marks, and closes each quotation within the segment."""
        theirs = self._source.quotations(self._row) if self._source else []
        is_closed = all(mark.mate_start is not None for mark in theirs)
        return is_closed and len(theirs) == len(self._quoting)

    def _is_string_in_quoted_code(self, mark: Mark) -> bool:
        """As the inner marks of 'echo "$HOME"' and 'msgid ""', which a reader is to type as they are."""
        if mark.mate_start is None or mark.text != mark.mate or mark.text not in "\"'":
            return False
        start, end = mark.quotation
        if _STARTS_AS_CODE.match(self._segment, start + 1):
            return True
        fills_quotation = self._segment[start - 1] == self._segment[end : end + 1] == "'"
        return fills_quotation and self._segment[start + 1] in "%{"

    def _may_quote_space(self, mark: Mark) -> bool:
        """As in "Re: ", where the space is what the reader needs to know."""
        inside, is_spaced = mark.inside(self._segment), bool(self._style and self._style.space)
        if mark.text in "«»‹›" or len(mark.text) > 1:
            return False
        if inside.startswith(" ") == inside.endswith(" "):
            # French spaces any quoted sign, so it takes the source or the words to show that a separator is meant.
            is_meant = inside in self._source_segment if self._source else _SEPARATES.search(self._segment)
            return is_spaced and bool(is_meant and _SEPARATOR.fullmatch(inside))
        source, quoted = self._source_segment, rf"[`{CHARACTERS}]{re.escape(inside)}[{CHARACTERS}]"
        if _ENDS_AS_PROMPT.search(inside) or (inside in source and re.search(quoted, source)):
            return True
        is_typed = mark.pair in (('"', '"'), ("'", "'"), ("`", "'"))
        return is_typed and inside.isascii() and len(inside.split()) == 1 and inside.islower()


def in_whole_pairs(found: Defects, column: ColumnMarks) -> Defects:
    """Without the suggestions for marks whose partner is left. Repairing one alone would only make them mismatch."""
    partners: dict[int, set[int]] = {}
    for row, defects in found.items():
        for defect in defects:
            is_left = defect.suggestion is None and defect.kind in ABOUT_A_PAIR
            if is_left and (mark := mark_of(defect, column.at(row))) and mark.mate_at:
                partners.setdefault(row + mark.mate_at[0], set()).add(mark.mate_at[1])
    whole = dict(found)
    for row in partners.keys() & found.keys():
        defects = ()
        for defect in found[row]:
            mark = mark_of(defect, column.at(row))
            is_partner = defect.kind in ABOUT_A_PAIR and mark is not None and mark.start in partners[row]
            defects += (defect._replace(suggestion=None) if is_partner else defect,)
        whole[row] = defects
    return whole
