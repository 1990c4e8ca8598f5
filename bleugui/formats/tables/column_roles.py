"""Each column's role, by its content as well as its heading."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from statistics import StatisticsError, correlation, fmean, pstdev

from bleugui.formats.base import FileColumn
from bleugui.formats.role_words import is_post_edit_heading, is_remark_heading, role_of_heading
from bleugui.formats.tables.cell_texts import are_sentences, cell_size, is_value, shared_wording
from bleugui.model.column import Role
from bleugui.wording import listed

_SAMPLE = 30  # filled cells from each end of a column
_ALIKE = 0.3  # the least share of wording that two translations into one language have in common
_KEY = re.compile(r"(?:[a-z0-9-]*+[._/\\:]++)++[a-z0-9-]++")  # such as app.py:12 or menu_file_open
_YES_OR_NO = frozenset(
    "yes no y n x ok true false ja nein j nee nej oui non sí si sì sim não tak nie да нет 是 否 はい いいえ".split()  # noqa: SIM905
)
_NOTICES = {
    "values": "the column “{name}” holds numbers, dates or signs, not translations, so it is not scored.",
    "keys": "the column “{name}” holds keys or paths, not translations, so it is not scored.",
    "choices": "the column “{name}” repeats a few answers or names, not translations, so it is not scored.",
    "remarks": "the column “{name}” seems to hold names or remarks, not translations, so it is not scored.",
    "hidden": "the column “{name}” is hidden, so it is not scored.",
    "label": "the column “{name}” reads like a translation, but its heading says otherwise, so it is not scored.",
    "source": "the column “{name}” is headed as a second source, so it is not used.",
    "output": "the column “{name}” reads like a translation, so it is taken as a vendor's.",
    "post_edit": "the column “{name}” counts as a vendor's, not as a second reference.",
}


def _sample(column: FileColumn) -> list[int]:
    cells, rows = column.segments, range(len(column.segments))
    ends = (islice((row for row in order if cells[row].strip()), _SAMPLE) for order in (rows, reversed(rows)))
    return sorted({row for end in ends for row in end})


def _at(column: FileColumn, rows: Sequence[int]) -> list[str]:
    return [column.segments[row].strip().casefold() for row in rows]


def _likeness(column: FileColumn, others: Sequence[FileColumn]) -> float:
    rows = _sample(column)
    return shared_wording(_at(column, rows), (cell for other in others[:3] for cell in _at(other, rows)))


def _yardstick(texts: Sequence[FileColumn]) -> FileColumn:
    """The column that is surest to hold the segments: the source, the reference, or the first with varied words."""
    variety = [len({cell for cell in _at(column, _sample(column)) if not is_value(cell)}) for column in texts]
    varied = [column for column, count in zip(texts, variety, strict=True) if count >= 0.6 * max(variety)]
    return min(varied, key=lambda column: (Role.SOURCE, Role.REFERENCE, Role.SYSTEM, None).index(column.role))


def _kind_of_values(column: FileColumn, yardstick: FileColumn) -> str | None:
    """A translation is a number where its source is one, and repeats itself where its source does."""
    rows = _sample(column)
    cells, beside = _at(column, rows), _at(yardstick, rows)
    if not rows or 2 * sum(map(str.__eq__, cells, beside)) >= len(rows):
        return None
    if sum(map(is_value, cells)) >= 0.8 * len(rows) and 2 * sum(map(is_value, beside)) < len(rows):
        return "values"
    if all(map(_KEY.fullmatch, cells)) and not any(map(_KEY.fullmatch, beside)):
        return "keys"
    kinds, kinds_beside = len(set(cells)), len(set(beside))
    if set(cells) <= _YES_OR_NO and kinds < kinds_beside and _YES_OR_NO.isdisjoint(beside):
        return "choices"
    return "choices" if kinds_beside >= 4 and 2 * kinds <= kinds_beside and not are_sentences(cells) else None


def _lengths_are_unrelated(sizes: Sequence[int], beside: Sequence[int]) -> bool:
    try:
        return len(sizes) >= 8 and pstdev(beside) > 0.2 * fmean(beside) and correlation(sizes, beside) < 0.4
    except StatisticsError:  # all are of one length
        return True


def _holds_remarks(column: FileColumn, yardstick: FileColumn, others: Sequence[FileColumn]) -> bool:
    """A slipped or partial delivery is no such column: it shares its wording with the other translations."""
    rows = _sample(column)
    if not rows or column.language or column.role is Role.SOURCE or role_of_heading(column.name, strict=True):
        return False
    cells, beside = _at(column, rows), _at(yardstick, rows)
    sizes, sizes_beside = list(map(cell_size, cells)), list(map(cell_size, beside))
    is_prose, is_named = are_sentences(beside), is_remark_heading(column.name)
    if is_prose and 4 * sum(sizes) < sum(sizes_beside):
        return is_named or _likeness(column, others) < 2 * _ALIKE or len(set(cells)) < len(set(beside))
    is_sparse = 2 * sum(map(bool, column.segments)) <= sum(map(bool, yardstick.segments))
    repeats_itself = len(set(cells)) <= 0.7 * len(set(beside))
    is_odd = is_sparse or (is_prose and (repeats_itself or _lengths_are_unrelated(sizes, sizes_beside)))
    return (is_named or is_odd) and _likeness(column, others) < (1.5 * _ALIKE if is_named else _ALIKE)


def _remark_columns(rest: Sequence[FileColumn], yardstick: FileColumn, first: FileColumn) -> list[str]:
    """The letters of those that hold remarks. Each is held against the others that may be translations."""
    letters: list[str] = []
    for column in reversed(rest):
        others = [other for other in (*rest, yardstick) if other is not column and other.letter not in letters]
        others.sort(key=lambda other: (other.role is not Role.REFERENCE, other.role is Role.SOURCE))
        may_be_source = column is first and yardstick.role is not Role.SOURCE
        has_peer = len(others) > 1 or yardstick.role in (Role.REFERENCE, Role.SYSTEM)
        if has_peer and not may_be_source and _holds_remarks(column, yardstick, others):
            letters.append(column.letter)
    return letters


def _not_translations(texts: Sequence[FileColumn]) -> dict[str, str]:
    """By letter, the kind of each column that holds something else."""
    yardstick = _yardstick(texts)
    rest = [column for column in texts if column is not yardstick]
    kinds = {column.letter: kind for column in rest if (kind := _kind_of_values(column, yardstick))}
    rest = [column for column in rest if column.letter not in kinds]
    kinds |= dict.fromkeys(_remark_columns(rest, yardstick, texts[0]), "remarks")
    kept_roles = {column.role for column in texts if column.letter not in kinds}
    if kept_roles <= {Role.SOURCE}:
        return {}
    if kept_roles <= {Role.SOURCE, Role.REFERENCE}:  # the only output, however poor
        for column in texts:
            if role_of_heading(column.name, strict=True) is Role.SYSTEM:
                kinds.pop(column.letter, None)
    return kinds


def _hidden_spares(texts: Sequence[FileColumn], hidden: Collection[str]) -> list[FileColumn]:
    """A hidden column is used only if no visible one can take its place."""
    visible = {column.role or Role.SYSTEM for column in texts if column.letter not in hidden}
    return [column for column in texts if column.letter in hidden and (column.role or Role.SYSTEM) in visible]


def _outputs_headed_as_source(texts: Sequence[FileColumn]) -> list[FileColumn]:
    """As "Original" is, beside "Revised": it reads like the translations, and the true source does not."""
    sources = [column for column in texts if column.role is Role.SOURCE]
    translations = [column for column in texts if column.role in (Role.REFERENCE, Role.SYSTEM)]
    translations = translations or [column for column in texts[1:] if column.role is None]
    if not translations or sources in ([], [texts[0]]):
        return []
    rivals = sources if len(sources) > 1 else [texts[0], *sources] if texts[0].role is None else []
    likeness = [_likeness(column, translations) for column in rivals]
    least = max(_ALIKE, 2 * min(likeness, default=0))
    return [column for column, like in zip(rivals, likeness, strict=True) if like > least and column.role]


class _Roles:
    """The columns while their roles are settled, with the notices of what was decided."""

    def __init__(self, columns: Sequence[FileColumn], wanted: Collection[str]) -> None:
        self.by_letter, self._wanted = {column.letter: column for column in columns}, wanted
        self.left_out: dict[str, str] = {}  # by letter, the reason
        self.notices: list[tuple[str, str]] = []

    def having(self, *roles: Role | None) -> list[FileColumn]:
        return [each for each in self.by_letter.values() if each.role in roles and each.letter not in self.left_out]

    @property
    def texts(self) -> list[FileColumn]:
        return self.having(None, Role.SOURCE, Role.REFERENCE, Role.SYSTEM)

    def _assign(self, column: FileColumn, role: Role) -> None:
        self.by_letter[column.letter] = replace(column, role=role)

    def _is_asked_for(self, column: FileColumn) -> bool:
        return column.name.casefold() in self._wanted or column.letter.casefold() in self._wanted

    def _tell(self, code: str, kind: str, column: FileColumn) -> None:
        self.notices.append((code, _NOTICES[kind].format(name=column.name)))

    def settle_sources(self, hidden: Collection[str]) -> None:
        for column in _outputs_headed_as_source(self.texts):
            self._assign(column, Role.SYSTEM)
            self._tell("column_role", "output", column)
            if not self.having(Role.SOURCE):
                self._assign(self.texts[0], Role.SOURCE)
        self.left_out |= {column.letter: "hidden" for column in _hidden_spares(self.texts, hidden)}
        self.left_out |= {column.letter: "source" for column in self.having(Role.SOURCE)[1:] if not column.language}

    def settle_references(self) -> None:
        post_edits = [column for column in self.having(Role.REFERENCE) if is_post_edit_heading(column.name)]
        if len(post_edits) < len(self.having(Role.REFERENCE)):
            for column in post_edits:
                self._assign(column, Role.SYSTEM)
                if not self._is_asked_for(column):
                    self._tell("column_role", "post_edit", column)
        references = self.having(Role.REFERENCE)
        if len(references) > 1 and not any(map(self._is_asked_for, references)):
            cause = f"the columns {_names(references)} are all references. Each one raises the scores."
            self.notices.append(("several_references", cause))

    def settle_labels(self) -> None:
        for column in self.having(Role.LABEL):
            rows = _sample(column)
            is_full = len(rows) >= min(2 * _SAMPLE, len(column.segments)) and are_sentences(_at(column, rows))
            if is_full and _likeness(column, self.having(Role.REFERENCE, Role.SYSTEM)) > 1.5 * _ALIKE:
                self.left_out[column.letter] = "label"
        for column in list(self.by_letter.values()):
            if kind := self.left_out.get(column.letter):
                self._assign(column, Role.SOURCE if kind == "source" else Role.LABEL)
                if not self._is_asked_for(column):
                    self._tell("column_left_out", kind, column)


def _names(columns: Sequence[FileColumn]) -> str:
    return listed((f"“{column.name}”" for column in columns), most=4)


def with_roles_by_content(
    columns: Sequence[FileColumn], hidden: Collection[str], wanted: Collection[str]
) -> tuple[list[FileColumn], list[tuple[str, str]]]:
    """The columns, and notices. One that is left out becomes a label, so that the user can still choose it."""
    roles = _Roles(columns, wanted)
    if len(roles.texts) < 2:
        return list(columns), []
    roles.left_out |= _not_translations(roles.texts)
    roles.settle_sources(hidden)
    roles.settle_references()
    roles.settle_labels()
    if unseen := [column for column in roles.texts if column.letter in hidden]:
        roles.notices.append(("hidden_columns", f"hidden columns were read like the others: {_names(unseen)}."))
    return list(roles.by_letter.values()), roles.notices
