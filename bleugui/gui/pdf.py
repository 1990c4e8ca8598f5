"""The report as a PDF."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QBuffer, QEventLoop, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from bleugui.analysis.results import Results
from bleugui.exports.decision_page import decision_html
from bleugui.exports.page import report_html
from bleugui.gui.pictures import chart_image
from bleugui.presentation.colours import LIGHT
from bleugui.presentation.drawing import Chart
from bleugui.presentation.overview import Overview

_FOOTER = 22
_UNDER_A_HEADING = 110
_SHORT_SECTION = 0.5  # of a page
_SCALES = (1, 0.93, 0.86, 0.8, 0.74, 0.68)  # to get all on one page. Smaller print could not be read.


def _keep_sections_together(document: QTextDocument) -> None:
    """Start a new page where a short section would be torn, or a long one would leave its heading behind."""
    layout, height = document.documentLayout(), document.pageSize().height()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    headings = [block for block in blocks if block.blockFormat().headingLevel()]
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        last = following.previous() if following else document.lastBlock()
        document.pageCount()  # finishes the layout
        top, end = layout.blockBoundingRect(heading).top(), layout.blockBoundingRect(last).bottom()
        needed = end - top if end - top < _SHORT_SECTION * height else 0
        # A chart is never split, so it may have moved on to the next page without its heading.
        moved_by = heading.next().layout().boundingRect().top()
        first_lines = layout.blockBoundingRect(heading.next()).bottom() + moved_by - top
        if top // height != (top + max(needed, first_lines, _UNDER_A_HEADING)) // height:
            look = heading.blockFormat()
            look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(heading).setBlockFormat(look)
            # Qt's own partial layout leaves later paragraphs unpainted.
            document.markContentsDirty(0, document.characterCount())


def report_pdf(pairs: Iterable[Results]) -> bytes:
    return _pdf("Translation report", partial(report_html, pairs))


def decision_pdf(overview: Overview) -> bytes:
    return _pdf("Choosing a translation vendor", lambda *_: decision_html(overview, on_paper=True), is_one_page=True)


def _pdf(title: str, make_html: Callable[[Callable[[Chart], str], str], str], *, is_one_page: bool = False) -> bytes:
    """`make_html` gets a way to embed a chart, and the font's name."""
    QEventLoop()  # gives a worker thread the dispatcher that the layout's timers ask for
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("bleugui")
    writer.setResolution(96)  # so that the page's pixels are the report's
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(14, 14, 14, 10), QPageLayout.Unit.Millimeter)
    document, pictures = QTextDocument(), dict[str, Chart]()

    def embed(chart: Chart) -> str:
        pictures[name := f"chart{len(pictures)}"] = chart
        return f'<img src="{name}" width="{chart.width}" height="{chart.height}">'

    font = QGuiApplication.font()
    font.setFeature(QFont.Tag("liga"), 0)  # a signature must come out of the PDF letter for letter
    document.setDefaultFont(font)
    html = make_html(embed, font.family())
    document.documentLayout().setPaintDevice(writer)
    document.setUseDesignMetrics(True)
    for name, chart in pictures.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), chart_image(chart))
    document.setHtml(html)
    paper = QSizeF(writer.width(), writer.height() - _FOOTER)
    for scale in _SCALES if is_one_page else (1,):
        document.setPageSize(page := paper / scale)
        if document.pageCount() == 1:
            break
    _keep_sections_together(document)
    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            painter.save()
            painter.scale(scale, scale)
            painter.translate(0, -number * page.height())
            document.drawContents(painter, QRectF(0, number * page.height(), page.width(), page.height()))
            painter.restore()
            painter.setPen(QColor(LIGHT.muted))
            footer = QRectF(0, paper.height(), paper.width(), _FOOTER)
            painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, f"{number + 1} / {document.pageCount()}")
    return bytes(buffer.data().data())
