"""Writing 100,000 edited segments back into XLIFF, beside reading them: `python -m tests.benchmarks.writing [SIZE]`."""

import gc
import sys
import tempfile
import time
from html import escape
from pathlib import Path

from bleugui.formats.base import Edit
from bleugui.formats.patching import patch_file
from bleugui.formats.reading import Request, read_data
from tests.benchmarks.data import prepare, spliced

TARGET = 3


def marked_up(text, has_tags):
    words = escape(text, quote=False).split(" ")
    if has_tags:
        words[len(words) // 2] = f'<g id="1">{words[len(words) // 2]}</g>'
    return " ".join(words)


def plain_unit(row, source, target):
    return f'<trans-unit id="{row}">\n<source>{source}</source>\n<target>{target}</target>\n</trans-unit>\n'


def trados_unit(row, source, target):
    marker = f'<mrk mtype="seg" mid="{row}">'
    return (
        f'<trans-unit id="{row}"><source>{source}</source><seg-source>{marker}{source}</mrk></seg-source>'
        f'<target>{marker}{target}</mrk></target><sdl:seg-defs><sdl:seg id="{row}" conf="Translated"/></sdl:seg-defs>'
        "</trans-unit>"
    )


def document(pairs, unit, tags_every):
    units = (
        unit(row, *(marked_up(text, tags_every and row % tags_every == 0) for text in (source, f'Das "{target}".')))
        for row, (source, target) in enumerate(pairs)
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">'
        f'<file original="a" source-language="en" target-language="de"><body>{"".join(units)}</body></file></xliff>'
    )


def cpu_time(work):
    gc.collect()
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def measure(path):
    reading, parsed = cpu_time(lambda: read_data(path.read_bytes(), Request(path)))
    [column] = parsed.translations
    edits = {row: Edit(f"Das „{text[5:-2]}“.") for row, text in enumerate(column.segments)}
    writing, patched = cpu_time(lambda: patch_file(column, edits))
    assert not patched.unplaced and patched.data.count(b">Das \xe2\x80\x9e") >= len(edits) * 0.99
    return reading, writing


def main(size=100_000):
    print(prepare())
    sources, targets, _ = spliced(size)
    pairs = list(zip(sources, targets, strict=True))
    kinds = {
        "No tags": (plain_unit, 0),
        "Tags in every segment": (plain_unit, 1),
        "SDLXLIFF, tags in every fourth segment": (trados_unit, 4),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.xlf")
        for name, (unit, tags_every) in kinds.items():
            path.write_text(document(pairs, unit, tags_every), encoding="utf-8")
            reading, writing = measure(path)
            ratio = writing / reading
            verdict = "met" if ratio <= TARGET else "MISSED"
            print(
                f"{name}: reading {reading:.2f} s, writing {writing:.2f} s, {ratio:.1f} times ({verdict})", flush=True
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
