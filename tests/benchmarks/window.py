"""How live the window is, small and large. Run: python -m tests.benchmarks.window"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.data import peak_megabytes, prepare, timed, write_files_apart

EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
app, window = QApplication([]), QMainWindow()
window.resize(1440, 900)
window.show()
app.processEvents()
"""
OURS = """
import time
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda self: self.processEvents() or 0
from bleugui.cli import main
main([])
"""
COMPLETE = """
while any(widget.property("busy") for widget in QApplication.topLevelWidgets()):
    QApplication.processEvents()
    time.sleep(0.002)
"""


def start_up():
    """In turns, so that both feel the same load."""

    def start(code):
        command = [sys.executable, "-c", f"{code}\nimport os; os._exit(0)"]
        return timed(lambda: subprocess.run(command, check=True, stderr=subprocess.DEVNULL))[0]

    runs = [[start(code) for code in (EMPTY, OURS, OURS + COMPLETE)] for _ in range(21)]
    empty, ours, complete = map(statistics.median, zip(*runs, strict=True))
    print(
        f"Start: {ours:.2f} s; an empty window {empty:.2f} s ({ours / empty:.2f} times); engine loaded {complete:.2f} s"
    )


class Bench:
    def __init__(self):
        from bleugui.gui.app import application
        from bleugui.gui.main_window import MainWindow

        self.app, self.window = application("light"), MainWindow()
        self.window.resize(1440, 900)
        self.window.show()
        self.app.processEvents()
        self.window.prepare()
        self.start_stall = self.wait()

    def wait(self, done=None):
        """Until `done`, or until no job runs. Returns the longest time that the window did not respond."""
        longest, last = 0, time.perf_counter()
        while not (done() if done else not self.window.jobs.busy):
            self.app.processEvents()
            time.sleep(0.001)
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        return longest

    def cost(self, action, done=None, repeats=7, pick=statistics.median, pause=0):
        """Milliseconds from the action to its repaint."""
        times = []
        for number in range(repeats):
            until = time.perf_counter() + pause
            self.wait(lambda: time.perf_counter() >= until)
            before, start = self.window.contents.view_state.results, time.perf_counter()
            action(number)
            self.wait(done and (lambda: done(before)))
            self.app.processEvents()
            times.append(1000 * (time.perf_counter() - start))
            self.wait()
        return round(pick(times))

    def edit(self, number):
        from bleugui.analysis.editing import Editor

        view_state = self.window.contents.view_state
        self.window.contents.document.change(
            "edit", Editor(view_state.results.corpus, view_state.system).rewrite({view_state.row: f"„Satz {number}“"})
        )

    def shows_defects(self):
        """Whether the scoreboard has caught up with the edited text."""
        view_state = self.window.contents.view_state
        return self.shown_findings is not None and self.shown_findings.system is view_state.system

    def _note_findings(self):
        view_state = self.window.contents.view_state
        self.shown_findings = view_state.results.findings_of(view_state.system)

    def cancel(self, number):
        self.window.contents.document.configure(tokenize="13a")
        until = time.perf_counter() + 0.03 + number * 0.1
        self.wait(lambda: time.perf_counter() > until)
        start = time.perf_counter()
        self.window.jobs.cancel()
        self.wait()
        return round(1000 * (time.perf_counter() - start))

    def run(self, folder):
        from bleugui.analysis.filters import Filter, Order

        window, view_state, start = self.window, self.window.contents.view_state, time.perf_counter()
        window.contents.opener.add_paths([Path(folder)])
        stall = self.wait(lambda: view_state.results)
        results = {"first scores, s": round(time.perf_counter() - start, 1)}
        results["longest stall at the start"] = round(1000 * self.start_stall)
        results["longest stall"] = round(1000 * max(stall, self.wait()))
        results["all stages, s"] = round(time.perf_counter() - start, 1)
        view_state.changed.connect(self._note_findings)
        bar, search = window.contents.workspace.grid.verticalScrollBar(), window.contents.workspace.filters.search

        def page(_):
            bar.setValue(bar.value() + bar.pageStep())

        results["toggle"] = self.cost(lambda _: window.normalize.toggle())
        results["page"] = self.cost(page)
        # Far past the pages that the grid lays out ahead.
        results["page, 60 with no gap"] = self.cost(page, repeats=60)
        results["page, key held"] = self.cost(page, repeats=60, pause=0.02)
        bar.setValue(0)  # or the small comparison would run out of pages
        view_state.colour_matches(True)
        results["matches: toggle"] = self.cost(lambda _: window.normalize.toggle())
        results["matches: page"] = self.cost(page, pause=0.2)
        results["matches: page, 60 with no gap"] = self.cost(page, repeats=60)
        results["matches: page, key held"] = self.cost(page, repeats=60, pause=0.02)
        window.normalize.toggle()
        view_state.colour_matches(False)
        results["edit"] = self.cost(self.edit, lambda before: view_state.results is not before)
        results["edit, to its defects"] = self.cost(
            lambda n: self.edit(n + 10), lambda before: view_state.results is not before and self.shows_defects()
        )
        results["slowest filter"] = self.cost(
            lambda n: view_state.select(filter=list(Filter)[(n + 1) % 5]), repeats=5, pick=max
        )
        results["slowest sort"] = self.cost(
            lambda n: view_state.select(order=list(Order)[(n + 1) % 4]), repeats=4, pick=max
        )
        results["slowest search"] = self.cost(
            lambda n: search.setText(["e", "Kunde", "xyzzy", "„", ""][n]), repeats=5, pick=max
        )
        results["slowest cancel"] = max(map(self.cancel, range(4)))
        results["peak MB"] = peak_megabytes()
        window.shut_down()
        return results


def main():
    print(prepare(), "- times in ms unless stated", flush=True)
    start_up()
    for size in (2000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            write_files_apart(folder, size)
            print(f"{size:,} by 10:", end=" ", flush=True)
            subprocess.run([sys.executable, "-m", "tests.benchmarks.window", folder], check=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLEUGUI_HOME"] = home
        print(Bench().run(sys.argv[1])) if sys.argv[1:] else main()
