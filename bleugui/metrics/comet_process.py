"""COMET, run in a process and an environment of its own, because it pins NumPy below 2."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from bleugui.errors import CometError, DownloadNeeded
from bleugui.files import data_folder
from bleugui.metrics.comet import Triple, key_of
from bleugui.progress import Progress

REQUIREMENTS = ("unbabel-comet>=2.2.7,<3", "setuptools<81")


def environment() -> Path:
    return data_folder() / "comet"


def interpreter_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _interpreter() -> Path:
    python = Path(os.environ.get("BLEUGUI_COMET_PYTHON") or interpreter_in(environment()))
    if not python.exists():
        raise CometError("COMET is not installed. To set it up (a download of several GB), run: bleugui setup-comet")
    return python


def _identity(model: str) -> str:
    """A checkpoint that is trained further keeps its path, but is another model."""
    if not Path(model).is_file():
        if model.endswith(".ckpt") or Path(model).is_absolute():
            raise CometError(f"{model}: there is no such COMET checkpoint.")
        return model
    status = Path(model).stat()
    return f"{Path(model).resolve()}|{status.st_size}|{status.st_mtime_ns}"


def _replies(request: dict[str, Any]) -> Generator[dict[str, Any] | None, None, None]:
    """The worker's replies, and `None` while waiting. Leaving the loop ends the process."""
    offline = {"HF_HUB_OFFLINE": "0" if request["download"] else "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [str(_interpreter()), "-I", str(Path(__file__).with_name("comet_worker.py"))]
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as log:
        given.write(json.dumps(request).encode())
        given.seek(0)
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        try:
            process = subprocess.Popen(
                command, stdin=given, stdout=subprocess.PIPE, stderr=log, env=os.environ | offline, creationflags=flags
            )
        except OSError as error:
            raise CometError(f"{command[0]}: COMET's Python cannot be started: {error.strerror}.") from error
        lines: SimpleQueue[bytes] = SimpleQueue()

        def listen() -> None:
            for line in process.stdout or ():
                lines.put(line)
            lines.put(b"")

        listener = Thread(target=listen, name="bleugui comet")
        listener.start()
        try:
            while True:
                try:
                    line = lines.get(timeout=0.05)
                except Empty:
                    yield None
                    continue
                if not line:
                    break
                with suppress(ValueError):
                    yield json.loads(line)
            if process.wait():
                log.seek(0)
                last = log.read().decode(errors="replace").strip().rpartition("\n")[2][-300:]
                raise CometError(
                    f"COMET stopped with status {process.returncode}. {last or 'It may have run out of memory.'}"
                )
        finally:
            process.kill()
            process.wait()
            listener.join()
            if process.stdout:
                process.stdout.close()


def _run(
    triples: Sequence[Triple], model: str, download: bool, progress: Progress
) -> Generator[list[float], None, None]:
    done = 0
    with closing(_replies({"model": model, "download": download, "triples": triples})) as replies:
        for reply in replies:
            progress.named("Computing COMET" if done else "Loading COMET's model").report(done / len(triples))
            if reply and reply.get("error") == "download":
                raise DownloadNeeded(
                    f"The COMET model {model} must first be downloaded from huggingface.co (about 2 GB)."
                )
            if reply and "error" in reply:
                raise CometError(f"COMET failed: {reply['error']}")
            if reply:
                done += len(reply["scores"])
                yield reply["scores"]
    if done != len(triples):
        raise CometError("COMET ended before it had scored every segment.")


def _store() -> sqlite3.Connection:
    """Holds hashes and scores, never text. If it cannot be opened, scores are just not kept."""
    table = "CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, score REAL) WITHOUT ROWID"
    with suppress(OSError, sqlite3.Error):
        data_folder().mkdir(parents=True, exist_ok=True)
        return sqlite3.connect(data_folder() / "comet-scores.sqlite").execute(table).connection
    return sqlite3.connect(":memory:").execute(table).connection


def comet_scores(triples: Sequence[Triple], model: str, download: bool, progress: Progress) -> list[float]:
    """Each distinct triple is scored once, ever."""
    identity = _identity(model) if triples else ""
    known: dict[Triple, float] = {}
    distinct, missing = list(dict.fromkeys(triples)), list[tuple[Triple, str]]()
    with closing(_store()) as store:
        for chunk in progress.chunks(len(distinct), 500):
            for triple in distinct[chunk]:
                key = key_of(identity, triple)
                if found := store.execute("SELECT score FROM scores WHERE key = ?", [key]).fetchone():
                    known[triple] = found[0]
                else:
                    missing.append((triple, key))
        # Sentences of like length make full batches.
        missing.sort(key=lambda entry: len(entry[0][2]))
        waiting = iter(missing)
        if missing:
            with closing(_run([triple for triple, _ in missing], model, download, progress)) as batches:
                for scores in batches:
                    batch = list(zip(scores, waiting, strict=False))
                    known.update((triple, score) for score, (triple, _) in batch)
                    with suppress(sqlite3.Error), store:
                        store.executemany(
                            "REPLACE INTO scores VALUES (?, ?)", [(key, score) for score, (_, key) in batch]
                        )
    return [known[triple] for triple in triples]
