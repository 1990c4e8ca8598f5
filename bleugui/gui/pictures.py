"""Pictures as the bytes of a file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
