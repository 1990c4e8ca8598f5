"""The report as a PDF."""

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

from bleugui.comparison.comparison import Comparison
from bleugui.gui.pictures import chart_image
from bleugui.reports.colours import LIGHT
from bleugui.reports.drawing import Chart
from bleugui.reports.page import report_html

_FOOTER = 22
_UNDER_A_HEADING = 110


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    layout, height, block = document.documentLayout(), document.pageSize().height(), document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            top, below = (layout.blockBoundingRect(each) for each in (block, block.next()))
            if (
                top.top() // height != max(below.bottom(), top.bottom() + _UNDER_A_HEADING) // height
                and below.height() < height / 2
            ):
                look = block.blockFormat()
                look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(look)
        block = block.next()


def report_pdf(comparison: Comparison) -> bytes:
    QEventLoop()  # gives a worker thread the dispatcher that the layout's timers ask for
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle("Translation comparison")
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
    html = report_html(comparison, embed, font.family())
    document.documentLayout().setPaintDevice(writer)
    document.setUseDesignMetrics(True)
    for name, chart in pictures.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), chart_image(chart))
    document.setHtml(html)
    page = QSizeF(writer.width(), writer.height() - _FOOTER)
    document.setPageSize(page)
    _keep_headings_with_their_text(document)
    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            painter.save()
            painter.translate(0, -number * page.height())
            document.drawContents(painter, QRectF(0, number * page.height(), page.width(), page.height()))
            painter.restore()
            painter.setPen(QColor(LIGHT.muted))
            footer = QRectF(0, page.height(), page.width(), _FOOTER)
            painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, f"{number + 1} / {document.pageCount()}")
    return bytes(buffer.data().data())
