"""Sentences with their word differences and findings, as HTML. A line's number links to `#LINE`."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from functools import partial

from bleugui.analysis.changes import Changes, Fate
from bleugui.analysis.words import Difference, word_differences
from bleugui.model.column import Column
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.colours import Colours, mix
from bleugui.presentation.markup import chip_style, is_right_to_left
from bleugui.presentation.places import short_place
from bleugui.wording import excerpt, plain, whole_words

_CONTEXT = 70  # characters that stay on each side of a change or a finding
_LONGEST = 1500  # of a stretch that was added or dropped
_MOST_FINDINGS = 4  # under one sentence
_FIRST_STAND_IN = 0x100000  # of Unicode's private characters


class Shown(Enum):
    CHANGED = "Changed segments"
    FIXED = "Fixed"
    REMAINING = "Remaining"
    NEW = "New"


def _cut(text: str, *, is_first: bool = False, is_last: bool = False) -> str:
    """Without the words that are far from any change."""
    if len(text) < 3 * _CONTEXT:
        return text
    head = "" if is_first else text[: whole_words(text, 0, _CONTEXT)[1]]
    tail = "" if is_last else text[whole_words(text, len(text) - _CONTEXT, len(text))[0] :]
    return " ".join(filter(None, (head, "[…]", tail)))


class Listing:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._old, self._new = changes.results.systems
        self._stand_ins: dict[str, str] = {}  # by the label of a tag
        self._direction = "rtl" if is_right_to_left(self._new.segments) else "ltr"
        self.findings = {Shown[fate.name]: changes.to_check(fate) for fate in Fate}
        self._by_row = defaultdict[int, list[tuple[Shown, ReviewedFinding]]](list)
        for fate in (Shown.NEW, Shown.REMAINING, Shown.FIXED):
            for each in self.findings[fate]:
                self._by_row[each.row].append((fate, each))

    def rows(self, shown: Shown) -> list[int]:
        """Of findings, those with the gravest come first."""
        if shown is Shown.CHANGED:
            return self._changes.rows
        return list(dict.fromkeys(each.row for each in self.findings[shown]))

    def _with_tags(self, column: Column, row: int, start: int = 0, end: int | None = None) -> str:
        """With a character for each inline tag, which is compared and cut like a word until `html` draws it."""
        text = column.segments[row][start:end]
        for offset, name in reversed(self._changes.results.corpus.tags_at(column, row)):
            if start <= offset and (end is None or offset < end):
                stand_in = self._stand_ins.setdefault(name, chr(_FIRST_STAND_IN + len(self._stand_ins)))
                text = text[: offset - start] + stand_in + text[offset - start :]
        return text

    def _version(self, row: int, own: Difference, ink: str, colours: Colours) -> str:
        """The old text or the new, each on a line of its own: a line through a quotation mark would hide it."""
        look = f"background-color:{mix(colours.surface, ink, 0.2)};color:{ink};font-weight:bold;"
        pieces, html = word_differences(self._with_tags(self._new, row), [self._with_tags(self._old, row)]), ""
        for place, (text, kind) in enumerate(pieces):
            if kind is Difference.SAME:
                html += plain(_cut(text, is_first=place == 0, is_last=place == len(pieces) - 1))
            elif kind is own:
                words = text.strip(" ") or text  # a space is tinted only where it is all that changed
                shown = plain(_cut(words) if len(words) > _LONGEST else words)
                html += text.replace(words, f'<span style="{look}">{shown}</span>', 1)
        return html

    def _texts(
        self, row: int, found: Sequence[tuple[Shown, ReviewedFinding]], colours: Colours
    ) -> list[tuple[str, str]]:
        """Each with a word for what it is."""
        text = self._new.segments[row]
        if text != self._old.segments[row]:
            was = self._version(row, Difference.DROPPED, colours.bad, colours)
            now = self._version(row, Difference.ADDED, colours.good, colours)
            return [("was", f'<span style="color:{colours.muted};">{was}</span>'), ("now", now)]
        start, end = found[0][1].span
        part = partial(self._with_tags, self._new, row)
        before, words, after = (
            _cut(part(0, start), is_first=True),
            _cut(part(start, end)),
            _cut(part(end), is_last=True),
        )
        tint = colours.tint(found[0][1].severity)
        marked = f'<span style="background-color:{tint};text-decoration:underline;">{plain(words)}</span>'
        return [("still", f"{plain(before)}{marked}{plain(after)}" if end else plain(excerpt(part(), 0, 3 * _CONTEXT)))]

    def _remarks(self, row: int, found: Sequence[tuple[Shown, ReviewedFinding]], colours: Colours) -> list[str]:
        inks = {Shown.FIXED: colours.good, Shown.REMAINING: colours.ink, Shown.NEW: colours.bad}
        findings, remarks = self._changes.results.known_findings(self._new), []
        for fate, each in found[:_MOST_FINDINGS]:
            words = each.title if fate is Shown.FIXED or each.finding is None else findings.advice(each)
            if each.note:
                words = f"{words} Your note: {each.note}" if words != each.title else f"{words}: {each.note}"
            state = "To look at again" if each.has_changed and fate is not Shown.FIXED else fate.value
            remarks.append(f'<b style="color:{inks[fate]};">{state}</b> · {each.severity} · {plain(words)}')
        return [*remarks, f"and {len(found) - _MOST_FINDINGS} more"] if found[_MOST_FINDINGS:] else remarks

    def _table_rows(self, row: int, shown: Shown, colours: Colours) -> str:
        found = sorted(self._by_row.get(row, ()), key=lambda each: each[0] is not shown)
        line, texts = self._changes.results.corpus.line(row), self._texts(row, found, colours)
        where = plain(short_place(self._changes.results.corpus, self._new, row))
        link = f'<a href="#{line}" style="color:{colours.accent};text-decoration:none;">{where}</a>'
        muted, remarks, html = f"color:{colours.muted};", "<br>".join(self._remarks(row, found, colours)), ""
        for place, (word, text) in enumerate(texts):
            top = f"border-top:1px solid {colours.line};padding:6px 6px 0;" if place == 0 else "padding:1px 6px 0;"
            cell = top + ("padding-bottom:6px;" if place == len(texts) - 1 else "")
            html += (
                f'<tr><td width="4%" align="right" style="{cell}white-space:pre;">{"" if place else link}</td>'
                f'<td width="3%" style="{cell}{muted}white-space:pre;">{word}</td><td width="63%" style="{cell}">'
                f'<div dir="{self._direction}" style="white-space:pre-wrap;">{text}</div></td>'
            )
            if place == 0:
                html += f'<td width="30%" rowspan="{len(texts)}" style="{top}{muted}padding-bottom:6px;">{remarks}</td>'
            html += "</tr>"
        return html

    def html(self, rows: Sequence[int], shown: Shown, colours: Colours) -> str:
        body = "".join(self._table_rows(row, shown, colours) for row in rows)
        for name, stand_in in self._stand_ins.items():
            body = body.replace(stand_in, f'<span style="{chip_style(colours)}">\u202f{plain(name)}\u202f</span>')
        return f'<table width="100%" cellspacing="0" style="border-collapse:collapse;">{body}</table>'
