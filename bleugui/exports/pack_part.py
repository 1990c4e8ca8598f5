"""What a vendor's workbook says about one language."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import date

from bleugui.analysis.findings import Findings
from bleugui.analysis.replies import finding_id, id_prefixes
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import scorecard_of
from bleugui.analysis.word_count import counted_segments, which_words, word_count
from bleugui.exports.defect_list import defect_row
from bleugui.exports.discretion import ANOTHER, Discretion
from bleugui.exports.sheets import Value
from bleugui.formats.tables.replies import ANSWER, COMMENT, ID
from bleugui.grouping import grouped
from bleugui.model.annotation import Ruling, Status
from bleugui.model.column import Column
from bleugui.model.corpus import Document, Place
from bleugui.model.finding import Severity
from bleugui.model.notice import Effect
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.attempts import round_sentence
from bleugui.presentation.coverage import not_checked_for_vendor
from bleugui.presentation.faults import HABIT, first_lines
from bleugui.presentation.overview import pair_title
from bleugui.presentation.places import file_and_line, place_in_words
from bleugui.presentation.scorecard import WEIGHED, headline
from bleugui.presentation.summary import per_thousand
from bleugui.progress import Progress
from bleugui.quotes import kinds
from bleugui.quotes.kinds import mark_of
from bleugui.wording import counted, listed

_HABITUAL = (kinds.WRONG_STYLE, kinds.NESTING, kinds.SPACING, kinds.APOSTROPHE, kinds.ESCAPED)
_LOST = (kinds.MISSING, kinds.UNCLOSED, kinds.UNOPENED)
_ERRORS, _HABITS, _HINTS = "Findings", "Recurring", "Hints"
SHEETS = (_ERRORS, _HABITS, _HINTS)
SUMMARY_HEADERS = ("Finding", "What it is", "Marks", "Segments", "First lines", "Sheet", "Severity", "Findings")
REPLY_HEADERS = (ID, "Ruling", ANSWER, COMMENT)
COUNT_HEADERS = ("Severity", "Findings", "Per 1,000 words")
_UNTRANSLATED = ("Not translated", "The file has no translation of this segment.")
_UNKNOWN = (
    "<unk> for a mark",
    "The engine wrote <unk> where a quotation mark belongs. It must learn these characters. "
    "The list has these as Missing, Unclosed or Unopened.",
)
_ANNOTATED = "The reviewer marked these. Each has its words and any note in the list."
Rows = Sequence[Sequence[Value]]


def _out_of_line(results: Results, system: Column) -> list[range]:
    """Returns each document's rows from its first slip on. They would be held against other sentences' source."""
    corpus, keys = results.corpus, {system.key, *(guide.key for guide in results.corpus.guides)}
    slips = [each.line or 1 for each in results.notices or () if each.code == "misaligned" and each.column in keys]
    starts = {corpus.document_at(row).rows.stop: row for row in sorted(corpus.rows_near(slips), reverse=True)}
    return [range(start, stop) for stop, start in sorted(starts.items())]


def _cause(findings: Findings, found: ReviewedFinding) -> Hashable:
    """Returns what the findings that share a row of the summary have in common."""
    if found.finding is None:
        return found.label
    if not found.text.strip():
        return _UNTRANSLATED
    if found.kind in _LOST and "<unk>" in found.text:
        return _UNKNOWN
    marks = findings.quotes.usage.marks.at(found.row)
    mark = mark_of(found.finding.defects[0], marks) if found.kind in _HABITUAL else None
    return found.kind, mark and mark.family


def _described(cause: Hashable, found: Sequence[ReviewedFinding]) -> tuple[str, str, str]:
    """Returns the sheet for findings with one cause and one severity, their title, and what they are."""
    first = found[0]
    sheet = _HINTS if first.severity is Severity.HINT else _ERRORS
    if cause == _UNTRANSLATED:
        return sheet, *_UNTRANSLATED
    if cause == _UNKNOWN:
        return _HABITS, *_UNKNOWN
    if first.finding is None:
        return sheet, first.label, _ANNOTATED
    if first.kind not in _HABITUAL:
        return sheet, first.label, first.finding.kind.meaning
    messages = Counter(defect.message for each in found if each.finding for defect in each.finding.defects)
    [(commonest, _)] = messages.most_common(1)
    if len(found) >= HABIT and sheet == _ERRORS:
        return _HABITS, first.label, f"{commonest} This recurs, so one change to your process should cure it."
    return sheet, first.label, commonest


class Part:
    """A vendor answers for what they sent, so the findings are those of the text as delivered."""

    def __init__(self, results: Results, system: Column, progress: Progress) -> None:
        self._results, self._system = results, system
        self.language = pair_title(results.comparison.pair)
        self._reviewed = results.known_findings(system)
        self._findings = self._reviewed.delivered
        self.scorecard = scorecard_of(self._reviewed, results.comparison.settings.contract)
        self._discretion = Discretion(results, system)
        self._prefixes = id_prefixes(results.comparison.pair.delivery(system.key))
        self._slips = _out_of_line(results, system)
        self.has_documents = len(results.corpus.documents) > 1
        # A person has read the sentences that they marked, so those are listed even beyond a slip.
        self._found = [
            each
            for each in self._findings.listed(progress, with_ends=True)
            if self._is_in_line(each.row) or each.status is Status.CONFIRMED
        ]
        self._counts = Counter(each.severity for each in self._found if each.starts_here)
        segments = counted_segments(results.corpus, self._findings.system)
        self._words = word_count(segment for row, segment in enumerate(segments) if self._is_in_line(row))
        self._not_checked = list(map(self._discretion.masked, not_checked_for_vendor(results, system)))
        self.summary, self._sheets = self._sorted()

    def _is_in_line(self, row: int) -> bool:
        return not any(row in rows for rows in self._slips)

    def _place(self, row: int) -> Place:
        """Returns the vendor's own file and its line there, whatever the reviewer did to line it up."""
        file, line = file_and_line(self._results.corpus, self._system, row)
        return Place(self._discretion.masked(file), line)

    def _named_line(self, row: int) -> str:
        file, line = self._place(row)
        return f"{file}:{line}" if self.has_documents else str(line)

    def _is_fixed(self, found: ReviewedFinding) -> bool:
        now = self._reviewed.reviewed_at(found.row) if self._system.text.edits else ()
        return any(each.status is Status.FIXED and (each.title, each.span) == (found.title, found.span) for each in now)

    def _row(self, found: ReviewedFinding) -> list[Value]:
        cells = defect_row(self._findings, found)
        file, line = self._place(found.row)
        cells |= {"Line": line, "Note": self._discretion.masked(found.note)}
        if _cause(self._findings, found) == _UNTRANSLATED:
            cells["Kind"] = _UNTRANSLATED[0]
        if self._is_fixed(found):
            cells["Status"] = str(Status.FIXED)
        ruling = found.reply.ruling if found.reply else None
        return [file, *cells.values(), finding_id(self._findings, found, self._prefixes), str(ruling or ""), "", ""]

    def _sorted(self) -> tuple[Rows, dict[str, list[ReviewedFinding]]]:
        """Returns the summary, and the findings of each sheet."""
        causes = grouped(self._found, lambda each: (_cause(self._findings, each), each.severity))
        summaries: dict[str, list[list[Value]]] = {name: [] for name in SHEETS}
        sheets: dict[str, list[ReviewedFinding]] = {name: [] for name in SHEETS}
        for (cause, severity), found in causes.items():
            sheet, title, words = _described(cause, found)
            lines = [self._named_line(row) for row in dict.fromkeys(each.row for each in found)]
            marks = sum(len(each.finding.defects) for each in found if each.finding and each.kind in kinds.KINDS)
            count = sum(each.starts_here for each in found)
            summaries[sheet].append([title, words, marks, len(lines), first_lines(lines), sheet, str(severity), count])
            sheets[sheet] += found
        return [row for name in SHEETS for row in summaries[name]], sheets

    def rows(self, sheet: str, progress: Progress) -> Iterator[list[Value]]:
        """The gravest come first. Each row starts with its file."""
        for found in sorted(self._sheets[sheet], key=lambda each: (each.severity.order, each.row, each.span.start)):
            progress.check_in()
            yield self._row(found)

    def counts(self) -> Rows:
        counts = self._counts
        rows: Rows = [[str(each), counts[each], per_thousand(counts[each], self._words)] for each in WEIGHED]
        return [*rows, [str(Severity.HINT), counts[Severity.HINT], ""]]

    def above_counts(self) -> list[str]:
        return [f"Findings in {counted(self._words, 'word')}.", which_words(self._results.corpus), *self._not_checked]

    def _extent(self) -> list[str]:
        corpus = self._results.corpus
        unchecked = set(corpus.refused_rows(self._system)).union(*self._slips)
        segments = counted(len(corpus) - len(unchecked), "segment")
        counted_ones = [each for each in self._found if each.counts]
        if not counted_ones and self._not_checked:
            return [f"{segments} were checked only in part, with no finding."]
        if not counted_ones:
            return [f"{segments} were checked, with no finding."]
        by_severity = listed(f"{self._counts[severity]:,} {severity}" for severity in WEIGHED)
        sentences = [f"{segments} were checked, with {counted(len(counted_ones), 'finding')}: {by_severity}."]
        if fixed := sum(map(self._is_fixed, counted_ones)):
            sentences.append(f"The reviewer has fixed {fixed:,} of them in their copy.")
        return sentences

    def _rulings(self) -> list[str]:
        """A finding that was withdrawn has no row, so this is where the vendor hears of it."""
        rows, lines = self._reviewed.rows_annotated(lambda each: each.reply), defaultdict[Ruling, list[str]](list)
        for found in (each for row in sorted(rows) for each in self._reviewed.reviewed_at(row)):
            if found.reply and found.reply.ruling:
                lines[found.reply.ruling].append(self._named_line(found.row))
        told = (
            f"{each.verb} {len(lines[each]):,} (line {first_lines(lines[each])})" for each in Ruling if each in lines
        )
        return [f"Of the findings that you replied to, the reviewer {listed(told)}."] if lines else []

    def _has_the_sources_lines(self, document: Document) -> bool:
        corpus, rows = self._results.corpus, slice(document.rows.start, document.rows.stop)
        own_lines = corpus.row_maps[self._system.key].own_lines[rows]
        return bool((own_lines == corpus.lines[rows] - document.lines.start + 1).all())

    def above_summary(self) -> list[str]:
        results, system = self._results, self._system
        attempt = round_sentence(system.name, results.rounds[system.name], results.first_attempts)
        result = f"Scorecard: {headline(self.scorecard)}." if self.scorecard.is_official else ""
        remarks = [result, *self._extent(), *self._not_checked, attempt, *self._rulings()]
        today = date.today().isoformat()
        if self.has_documents:
            remarks.append(f"{counted(len(system.documents), 'file')}, checked on {today}. Lines count within each.")
        else:
            remarks.append(f"File: {self._discretion.masked(system.short_file)}, checked on {today}.")
        if results.style:
            remarks.append(f"Expected marks: {results.style.appearance}")
        for rows in self._slips:
            place = self._discretion.masked(place_in_words(results.corpus, system, rows.start))
            remarks.append(f"The files do not line up from {place} on, so the rest was not checked.")
        for notice in results.notices or ():
            if notice.column == system.key and notice.has(Effect.VENDORS):
                remarks.append(self._discretion.masked(notice.message))
        if not all(map(self._has_the_sources_lines, results.corpus.documents)):
            remarks.append("Line numbers are those of your file, which differ from the source's.")
        return list(filter(None, remarks))

    def warnings(self) -> Iterator[str]:
        """For the reviewer, not for the vendor."""
        vendor = self._system.name
        names = (name for each in self._found if each.note for name in self._discretion.names_in(each.note))
        if named := listed(dict.fromkeys(names)):
            yield (
                f"Your notes for {vendor} mention {named}. The list has “{ANOTHER}” there: "
                "read the notes before you send it."
            )
        for rows in self._slips:
            place = place_in_words(self._results.corpus, self._system, rows.start)
            yield f"The list for {vendor} lacks the rest of a file from {place} on: line the files up and export again."
