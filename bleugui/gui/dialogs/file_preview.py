"""How one file was read: its first rows, and the choices that the reader made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from bleugui.formats.base import ParsedFile
from bleugui.formats.decoding import LEGACY
from bleugui.formats.delimited import SEPARATORS
from bleugui.gui.widgets.makers import STRETCH, card, choice, column, label, offer, row
from bleugui.gui.widgets.text_page import TextPage
from bleugui.importing.incoming import Incoming
from bleugui.importing.placement import Placement
from bleugui.model.column import ReadOptions
from bleugui.presentation.colours import Colours
from bleugui.presentation.highlights import show_alone
from bleugui.presentation.markup import is_right_to_left, marked
from bleugui.wording import plain

_ROWS, _COLUMNS = 12, 8
_LONGEST = 300  # characters of a segment
_ENCODINGS = [
    ("UTF-8", "utf-8"),
    ("UTF-16", "utf-16"),
    *((f"{about}: {codec}", codec) for codec, about in LEGACY.items()),
]
_OPTIONS: dict[str, tuple[str, Sequence[tuple[str, object]]]] = {
    "encoding": ("Encoding", _ENCODINGS),
    "sheet": ("Sheet", []),
    "separator": ("Separator", [(name, name) for name in SEPARATORS]),
    "quoted": ("Marks around cells", [("are CSV quoting", True), ("are text", False)]),
    "header": ("First row", [("is a header", True), ("is text", False)]),
}


def _telling_rows(texts: Sequence[Placement]) -> list[int]:
    """Returns the first rows, and then some that show the marks and letters which a wrong choice would spoil."""
    count = min(2000, *(len(each.segments) for each in texts))
    if count <= _ROWS:
        return list(range(count))
    rows = [0, 1, 2, 3]
    for at in range(4, count):
        if len(rows) < 4 + _ROWS and any('"' in each.segments[at] or not each.segments[at].isascii() for each in texts):
            rows.append(at)
    return rows


class FilePreview(QWidget):
    options_changed = Signal(object, object)  # the file, and its new options

    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._colours = colours
        self._file: Incoming | None = None
        self.options = {name: choice(title) for name, (title, _) in _OPTIONS.items()}
        self._labels = {name: label(title, "muted") for name, (title, _) in _OPTIONS.items()}
        for name, box in self.options.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(30 if name == "encoding" else 14)
            box.currentIndexChanged.connect(partial(self._override, name))
        self.page = TextPage("Preview")
        choices = row(*(column(self._labels[name], box, spacing=1) for name, box in self.options.items()), STRETCH)
        self.setLayout(column(choices, card(self.page)))

    def _override(self, name: str, _: int) -> None:
        if self._file:
            options = replace(self._file.given.options, **{name: self.options[name].currentData()})
            self.options_changed.emit(self._file, options)

    def _offer(self, name: str, file: Incoming) -> None:
        parsed = file.parsed
        made, chosen = getattr(parsed.choices if parsed else ReadOptions(), name), getattr(file.given.options, name)
        known = [(sheet, sheet) for sheet in parsed.sheets] if parsed and name == "sheet" else _OPTIONS[name][1]
        found = next((text for text, value in known if value == made), made)
        automatic = "Automatic" if made is None or chosen is not None else f"{found} (automatic)"
        offer(self.options[name], [(automatic, None), *known], chosen)
        if parsed:
            applies = made is not None or (name == "separator" and parsed.format == "text")
        else:
            applies = name != "sheet" and file.result is not None
        self.options[name].setVisible(applies)
        self._labels[name].setVisible(applies)

    def _table(self, texts: Sequence[Placement]) -> str:
        headings = []
        for each in texts:
            role = each.role.label if each.role else "left out"
            headings.append(f"{each.name or each.heading or each.path.name} ({role})")
        html = "<tr><td></td>" + "".join(f'<th align="left">{plain(heading)}</th>' for heading in headings)
        directions = ["rtl" if is_right_to_left(each.segments) else "ltr" for each in texts]
        for at in _telling_rows(texts):
            html += f'</tr><tr><td style="color:{self._colours.muted};white-space:pre;">{at + 1}</td>'
            for each, direction in zip(texts, directions, strict=True):
                text = each.segments[at]
                words = marked(show_alone(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"), self._colours)
                html += f'<td><div dir="{direction}">{words}</div></td>'
        return f'<table cellpadding="3">{html}</tr></table>'

    def present(self, file: Incoming, texts: Sequence[Placement]) -> None:
        self._file = file
        for name in self.options:
            self._offer(name, file)
        if isinstance(file.result, ParsedFile):
            warnings = [notice.message for notice in file.result.notices]
        else:
            warnings = [str(file.result or file.given.passed_over)]
        html = "".join(f'<p style="color:{self._colours.bad};">{plain(text)}</p>' for text in warnings)
        readable = [each for each in texts if each.column][:_COLUMNS]
        self.page.show_html(html + (self._table(readable) if readable else ""), keep_place=False)
