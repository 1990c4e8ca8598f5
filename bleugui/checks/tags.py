"""Tags, placeholders and inline code that the translation lost, added or broke."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import TypeVar
from unicodedata import normalize

from rapidfuzz.distance import Indel

from bleugui.checks.base import Checked, Context, SegmentCheck
from bleugui.checks.branches import (
    FORMS,
    Branch,
    blanked,
    may_spell_number,
    numbers_by_selector,
    plurals_in,
    selectors_of,
    unseen,
)
from bleugui.checks.codes import Sort, WrittenCode, codes_in
from bleugui.checks.copies import MOST_SOUGHT, all_shown, damaged_copy, shown
from bleugui.checks.markup import BROKEN, broken_links, markup_faults, without_dates
from bleugui.model.characters import CHARACTERS
from bleugui.model.column import Column, Plural
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import WHOLE_SEGMENT, Span
from bleugui.model.tags import LINE_BREAKS, Tag, Tags, tags_in
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.wording import listed

LOST = Kind("tags", "lost", "Tag lost", "A tag, a placeholder or code of the source is missing.", Severity.MAJOR)
ADDED = Kind("tags", "added", "Tag added", "A tag or a placeholder is not in the source.", Severity.MAJOR)

T = TypeVar("T")
_KEY = attrgetter("key")
_MAY_HOLD_CODE = re.compile(r"[<{`]|%\S|\$[A-Za-z_(]|\]\(|\[/|&[A-Za-z][\w.-]*+;|\*|__|~~")
_UNNUMBERED = re.compile(r"%[-+#0-9.*]*[hlz]*[A-Za-z@]")
_NUMBERED = re.compile(r"%\d+\$")
# These are also a percentage in Turkish, a unit after a percent sign, a currency, or a backtick typed as a mark.
_MAY_BE_PROSE = re.compile(r"%\d+$|%-|\$[A-Za-z]|`|\(")
_MARKS_AND_SPACES = re.compile(rf"[\s{CHARACTERS}]|&quot;")
_TICKER = re.compile(r"\$[a-z]{1,5}")  # a share's symbol, which a translator may put in capitals
_SYMBOL = re.compile(r"\$[A-Za-z]{1,5}(?![A-Za-z\d_])")
_SURE_PLACEHOLDER = re.compile(
    r"\{\w+[,}]|(?<!\d)%(?:\d\$|\(\w+\))?[sd@]\b|\$(?:\w{0,5}_|[A-Za-z]{6}|(?i:name|user|count|file)\b)"
)
_LONG_TEXT = 200  # segments
_COUNT = re.compile(r"(?i)%(?:\d+\$|\(\w+\))?[-+#'0-9]*[hljz]*[diu]$|\W*(?:n|\w*(?:count|num|total)\w*)\b")
_OTHER_BRANCH = re.compile(r"\bother\s*\{")


def _surplus(own: Iterable[T], others: Iterable[T], key: Callable[[T], Hashable], may_repeat: bool = False) -> list[T]:
    """Those of `own` that have no counterpart with the same key among `others`."""
    left, surplus = Counter(map(key, others)), []
    for each in own:
        if not left[key(each)]:
            surplus.append(each)
        elif not may_repeat:
            left[key(each)] -= 1
    return surplus


def _not_copied(codes: list[WrittenCode], own: str, other: str) -> list[WrittenCode]:
    """Without those that stand in the other segment too, where their neighbours hide that they are syntax."""

    def is_copied(code: WrittenCode) -> bool:
        if code.sort is Sort.WORD_IN_ANGLES:
            return sum(map(other.count, ("<", "&lt;", "＜", "〈", "《"))) >= own.count("<") + own.count("&lt;")
        if _TICKER.fullmatch(code.text.lower()) and code.text.swapcase() in other:
            return True
        if _TICKER.fullmatch(code.text) and code.text[1:].upper() in other:
            return True
        if code.text[0] == "$" or code.text[-1].isdigit():  # a longer name or number is another one
            whole = re.compile(re.escape(code.text) + "(?![A-Za-z0-9_])")
            return len(whole.findall(other)) >= len(whole.findall(own))
        if code.text[0] == "{" and other.count(f"{{{code.text}") != own.count(f"{{{code.text}"):
            return False
        return other.count(code.text) >= own.count(code.text)

    return [code for code in codes[:MOST_SOUGHT] if not is_copied(code)]


def _numbered(codes: list[WrittenCode]) -> list[WrittenCode]:
    """`%s %d` as `%1$s %2$d`, which is how a translation reorders them."""
    numbers = count(1)
    return [
        code._replace(key=f"%{next(numbers)}${code.text[1:]}") if _UNNUMBERED.fullmatch(code.text) else code
        for code in codes
    ]


def _changed_form(code: WrittenCode, new: list[WrittenCode]) -> WrittenCode | None:
    alike = [other for other in new if other.sort is code.sort and other.name[:1].count("/") == code.name.count("/")]
    return max(alike, key=lambda other: Indel.normalized_similarity(shown(code.text), shown(other.text)), default=None)


def _broken(code: WrittenCode, span: Span, target: str) -> Defect:
    text = span.of(target)
    is_same = _MARKS_AND_SPACES.sub("", normalize("NFKC", text)) == _MARKS_AND_SPACES.sub("", code.text)
    message = f"The source has {shown(code.text)}, but the translation has {shown(text)}."
    return Defect(BROKEN, *span, message, code.text if is_same else None, code.span)


def _misplaced(codes: list[WrittenCode]) -> WrittenCode | None:
    """The first closing tag that does not close the innermost open element."""
    closed = {code.name[1:] for code in codes if code.name.startswith("/")}
    waiting: list[str] = []
    for code in codes:
        if code.name in closed and not code.text.endswith("/>"):
            waiting.append(code.name)
        elif code.name.startswith("/") and (not waiting or waiting.pop() != code.name[1:]):
            return code
    return None


def _faults_of_structure(
    source: str, target: str, wanted: list[WrittenCode], present: list[WrittenCode]
) -> Iterator[Defect]:
    if (tag := _misplaced(present)) and not _misplaced(wanted):
        yield Defect(BROKEN, *tag.span, f"{shown(tag.text)} does not close the tag that was opened last.")
    elif choice := next((code for code in present if code.sort is Sort.CHOICE), None):
        if target.count("{") - target.count("}") != source.count("{") - source.count("}"):
            yield Defect(BROKEN, *choice.span, "The braces of this plural or select do not pair up.")
        elif _OTHER_BRANCH.search(source) and not _OTHER_BRANCH.search(target):
            yield Defect(BROKEN, *choice.span, "This plural or select lacks the branch named other.")


def _added(new: list[WrittenCode], wanted: list[WrittenCode]) -> Iterator[Defect]:
    signs = {code.text[0] for code in wanted}
    symbols = {code.text for code in wanted if _TICKER.fullmatch(code.text)}  # naming one again breaks nothing
    counts = {f"{{{code.key.partition(',')[0]}}}" for code in wanted if code.sort is Sort.CHOICE}  # as good as #
    for code in new:
        if code.text in counts or code.text in symbols or code.sort is Sort.WORD_IN_ANGLES:
            continue
        if code.text[0] in signs or not _MAY_BE_PROSE.match(code.text):
            yield Defect(ADDED, *code.span, f"{shown(code.text)} has no counterpart in the source.")


def _compared(source: str, target: str, spared: str = "") -> list[Defect]:
    """What the target has lost, added or broken. It may do without the placeholder `spared`."""
    wanted, present = codes_in(source), codes_in(target)
    if bool(_NUMBERED.search(source)) != bool(_NUMBERED.search(target)):
        wanted, present = _numbered(wanted), _numbered(present)
    has_choice = any(code.sort is Sort.CHOICE for code in wanted)  # each language has its own number of branches
    missing = _not_copied(_surplus(wanted, present, _KEY, has_choice), source, target)
    new = _not_copied(_surplus(present, wanted, _KEY, has_choice), target, source)
    if not new and [code.text for code in missing] == [spared]:
        missing = []
    defects, lost = list[Defect](), list[WrittenCode]()
    for code in missing:
        if other := _changed_form(code, new):
            new.remove(other)
            defects.append(_broken(code, other.span, target))
        elif (span := damaged_copy(code.text, target)) and all(span.start != each.start for each in defects):
            new = [other for other in new if not span.start <= other.span.start < span.end]
            defects.append(_broken(code, span, target))
        else:
            lost.append(code)
    if lost:
        message = f"The translation lacks {all_shown(code.text for code in lost)}."
        defects.append(Defect(LOST, *WHOLE_SEGMENT, message, in_source=lost[0].span))
    defects += _added(new, wanted)
    return sorted(defects, key=lambda defect: defect.start) or [*_faults_of_structure(source, target, wanted, present)]


def _counts(source: str, target: str) -> list[str]:
    """The placeholders of the source that may be its number, and that the target could leave out without harm."""
    names = [code.text for code in codes_in(source) if code.sort is Sort.PLACEHOLDER]
    counts = [name for name in names if _COUNT.match(name)] or names
    unnumbered = [name for name in names if _UNNUMBERED.fullmatch(name)]
    if _NUMBERED.search(target):
        return counts
    # `%d files in %s` fills its places in order, so only the last can go.
    return [name for name in counts if name not in unnumbered or name == unnumbered[-1]]


def _fits_one_number(target: str, singular: str, plural: str) -> bool:
    """Whether a form for one number has the codes of either source form, with that number or without."""
    spared = ["", *_counts(plural, target)[:MOST_SOUGHT]]
    return any(not _compared(source, target, name) for source in (singular, plural) for name in spared)


def _form_defects(source: str, target: str, plural: Plural) -> list[Defect]:
    if not plural.is_for_one_number:
        return _compared(plural.plural, target) or markup_faults(plural.plural, target)
    return [] if _fits_one_number(target, plural.singular, plural.plural) else _compared(source, target)


def _selector_fault(target: str, branches: list[Branch], language: str) -> Defect | None:
    end = branches[-1].span.end + 1
    for name, span in branches:
        if name not in FORMS and name[0] != "=":
            start = target.rindex(name, 0, span.start)
            return Defect(
                BROKEN, start, start + len(name), f"“{name}” names no plural form, and must not be translated."
            )
    # The branch `other` can stand in for one form, and a message with no further branch is worded to suit all.
    present = {branch.selector for branch in branches}
    lacking = [each for each, own in numbers_by_selector(language).items() if each not in present and len(own) > 1]
    if "one" in present and len(lacking) > 1 and "selectordinal" not in target:
        message = f"This language also needs the plural forms {listed(lacking)}."
        return Defect(BROKEN, end - 1, end, message)
    return None


def _branch_defects(source: str, target: str, selector: str, language: str) -> list[Defect]:
    """A branch must keep the codes and the number of the source's branch that it serves."""
    theirs = plurals_in(source)
    model, branch = blanked(source, unseen(theirs, selector)), blanked(target, unseen(plurals_in(target), selector))
    lost = [defect for defect in _compared(model, branch) if defect.kind is LOST]
    if may_spell_number(selector, language):
        return [] if _fits_one_number(branch, model, blanked(source, unseen(theirs, "other"))) else lost
    if lost or "#" not in model or "#" in branch:
        return lost
    if branch.count("{") - _forms(target) > model.count("{") - _forms(source):
        return []  # a placeholder stands for the number
    place, message = model.index("#"), f"The form “{selector}” lacks its number, #."
    return [Defect(LOST, *WHOLE_SEGMENT, message, in_source=Span(place, place + 1))]


def _forms(message: str) -> int:
    return sum(map(len, plurals_in(message)))


def _message_defects(source: str, target: str, language: str) -> list[Defect]:
    defects = broken_links(source, target) or _compared(source, target) or markup_faults(source, target)
    own = [branches for branches in plurals_in(target) if branches] if plurals_in(source) else []
    if not own or any(defect.kind is not LOST for defect in defects):
        return defects
    for selector in selectors_of(own)[:MOST_SOUGHT]:
        if lost := _branch_defects(source, target, selector, language):
            return lost
    faults = list(_faults_of_structure(source, target, codes_in(source), codes_in(target)))
    return faults or [fault for branches in own if (fault := _selector_fault(target, branches, language))]


def _unmatched(tags: Tags, others: Tags, is_numbered_alike: bool) -> list[Tag]:
    # A translation has its own lines.
    own, theirs = ([tag for tag in side if tag.label not in LINE_BREAKS] for side in (tags, others))
    return _surplus(own, theirs, lambda tag: tag.label if is_numbered_alike else tag.label.startswith("/"))


def _seen(tags: Tags, hidden: list[Span]) -> Tags:
    return tuple(tag for tag in tags if not any(start <= tag.offset <= end for start, end in hidden))


def _lost_and_added(
    source: str, target: str, wanted: Tags, present: Tags, is_numbered_alike: bool, language: str
) -> tuple[list[Tag], list[Tag]]:
    """The inline tags that have no counterpart. The branches of a plural each have their own copies."""
    theirs, own = plurals_in(source), plurals_in(target)
    if not (theirs and selectors_of(own)):
        return _unmatched(wanted, present, is_numbered_alike), _unmatched(present, wanted, is_numbered_alike)
    lost, added = list[Tag](), list[Tag]()
    for selector in selectors_of(own)[:MOST_SOUGHT]:
        model, branch = _seen(wanted, unseen(theirs, selector)), _seen(present, unseen(own, selector))
        # Some tools number a tag anew in each branch, so a branch that the source lacks can only be counted.
        is_alike = is_numbered_alike and selector in selectors_of(theirs)
        missing = _unmatched(model, branch, is_alike)
        is_number = len(missing) == 1 and may_spell_number(selector, language) and not missing[0].label.startswith("/")
        lost += [] if is_number else missing
        added += _unmatched(branch, wanted, is_alike)
    return list(dict.fromkeys(lost)), sorted(set(added))


def _around(tags: Sequence[Tag], segment: str) -> Span:
    """What stands between these tags, which take no room themselves, or else the character beside them."""
    start = max(min(tags[0].offset, len(segment) - 1), 0)
    return Span(start, min(max(tags[-1].offset, start + 1), len(segment)))


def _format_at(context: Context, column: Column, row: int) -> str:
    own = context.corpus.file_at(column, row)
    return own.origin.format if own and own.origin else ""


def _inline_defects(context: Context, column: Column, row: int, target: str) -> Iterator[Defect]:
    """Of the tags that a file keeps beside the text."""
    source, file_format = context.source.segments[row], _format_at(context, column, row)
    # A translation in another format, such as plain text, has no way to hold the source's tags.
    if not (target.strip() and source.strip()) or file_format != _format_at(context, context.source, row):
        return
    wanted = context.source.tags.get(row, ())
    present = tags_in(target, context.corpus.tags_to_keep(column, row), column.text.delivered.segments[row])
    is_numbered_alike = file_format != "tmx"  # there, each language numbers its own tags
    lost, added = _lost_and_added(source, target, wanted, present, is_numbered_alike, context.language or "")
    if lost:
        message = f"The translation lacks the source's inline {_named(lost)}."
        yield Defect(LOST, *WHOLE_SEGMENT, message, in_source=_around(lost, source))
    if added:
        yield Defect(ADDED, *_around(added, target), f"The source has no counterpart of the inline {_named(added)}.")


def _named(tags: list[Tag]) -> str:
    return f"{'tag' if len(tags) == 1 else 'tags'} {all_shown(f'<{tag.label}>' for tag in tags)}"


def _is_prose(segments: Sequence[str]) -> bool:
    with_signs = (segment for segment in segments if "{" in segment or "%" in segment or "$" in segment)
    return len(segments) >= _LONG_TEXT and not any(map(_SURE_PLACEHOLDER.search, with_signs))


@dataclass(frozen=True, eq=False)
class TagCheck(SegmentCheck):
    kinds = (LOST, ADDED, BROKEN)

    language: str = ""
    is_prose: bool = False  # a long source without placeholders, in which $acme is a share's symbol

    def prepared(self, context: Context, delivered: Text) -> "TagCheck":
        return TagCheck(context.language or "", context.from_source("is prose", _is_prose))

    def check(self, source: str, target: str) -> Iterable[Defect]:
        both = source + target
        # Several times as quick as the pattern, and most segments end here.
        may_hold = "<" in both or "{" in both or "%" in both or "$" in both or "`" in both or "]" in both
        if not (may_hold or "&" in both or "*" in source or "__" in source or "~~" in source):
            return ()
        if not (_MAY_HOLD_CODE.search(both) and source.strip() and target.strip()):
            return ()
        if self.is_prose and "$" in source:
            source, target = (_SYMBOL.sub(lambda symbol: " " * len(symbol[0]), text) for text in (source, target))
        return _message_defects(*without_dates(source, target), self.language)

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        checked, source = super().rerun(context, text, progress, earlier, edited), context.source
        column = context.corpus.column_with(text)
        if column is None or not (source.tags or column.tags or column.plurals):
            return checked

        def check_in_file(row: int) -> Iterable[Defect]:
            target, in_text = text.segments[row], checked.defects.get(row, ())
            if row in column.plurals and target.strip():
                return _form_defects(source.segments[row], target, column.plurals[row])
            return [*_inline_defects(context, column, row, target), *in_text]

        rows = [row for row in edited if row in source.tags or row in column.tags or row in column.plurals]
        return checked.rechecked(rows, check_in_file)
