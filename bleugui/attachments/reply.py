"""A vendor's list that has come back with their replies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bleugui.analysis.attempts import in_round
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.replies import finding_id, id_prefixes, with_reply
from bleugui.attachments import Taken
from bleugui.errors import InputError
from bleugui.exports.packs import TITLE
from bleugui.files import safe_name
from bleugui.formats.reading import read_sheets
from bleugui.formats.tables.replies import AGREE, DISAGREE, OUTPUT, Answer, answers_in
from bleugui.importing.given import Given
from bleugui.model.annotation import Reply, Status
from bleugui.model.delivery import Delivery
from bleugui.model.project import Project
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.marked_text import MarkedText
from bleugui.presentation.places import place_in_words
from bleugui.progress import Progress
from bleugui.wording import counted, listed


class _Answered(NamedTuple):
    key: str  # the vendor's column
    round: int
    line: int
    found: ReviewedFinding
    reply: Reply
    output: str  # as the list had it when it was sent
    place: str


def _whose(given: Given, project: Project, prefixes: set[str], title: str) -> list[tuple[int, Delivery]]:
    """Returns the deliveries that the ids are of, each with the place of its pair. All are one vendor's."""
    own = []
    for index, pair in enumerate(project.pairs):
        own += [(index, each) for each in pair.deliveries if prefixes.intersection(id_prefixes(each).values())]
    if not own:
        raise InputError(
            f"{given.path}: this list is about other texts than these, so nothing was changed. "
            "Open the comparison that it was made from, and add it there."
        )
    vendors = list(dict.fromkeys(each.vendor for _, each in own))
    # Vendors who delivered the very same text have the same ids.
    named = [each for each in vendors if safe_name(each) == given.path.stem]
    named = named or [each for each in vendors if title == TITLE.format(vendor=each)] or vendors
    if len(named) > 1:
        raise InputError(
            f"{given.path}: {listed(named)} delivered the same text, and nothing shows whose list this is, "
            "so nothing was changed. Give the file its vendor's name."
        )
    return [(index, each) for index, each in own if each.vendor == named[0]]


def _answered(
    project: Project, delivery: Delivery, answers: Mapping[str, Answer], progress: Progress
) -> Iterator[_Answered]:
    """The list may be of any round, since corrections often come before the replies."""
    latest, prefixes = Comparison(project, progress=progress), id_prefixes(delivery)
    for number in (*(each.number for each in delivery.earlier), delivery.round):
        try:
            comparison = in_round(latest, delivery.key, number, progress)
        except InputError:  # the other files have changed since that round
            continue
        findings = comparison.findings(progress)[delivery.key].delivered
        corpus, system = findings.corpus, findings.system
        for found in findings.listed(progress, with_dismissed=True, with_ends=True):
            if answer := answers.get(name := finding_id(findings, found, prefixes)):
                reply = Reply(name, answer.agrees, answer.comment, found.severity)
                output = MarkedText(found.text, tags=corpus.tags_at(system, found.row)).with_tags_spelled().text
                place = place_in_words(corpus, system, found.row)
                yield _Answered(delivery.key, number, corpus.line(found.row), found, reply, output, place)


def _typed_over(vendor: str, rows: Mapping[str, Answer], known: Sequence[_Answered]) -> list[str]:
    """Returns a warning if translations were changed in the list, which is no file of corrections."""
    # A spreadsheet may spell line breaks its own way.
    sent = {(each.reply.id, *each.output.splitlines()) for each in known}
    changed = {name for name, row in rows.items() for text in row.outputs if (name, *text.splitlines()) not in sent}
    places = dict.fromkeys(each.place for each in known if each.reply.id in changed)
    warning = (
        f"{vendor} changed the text under “{OUTPUT}” in {listed(places, most=5)}, but corrections are not taken from "
        "a list of findings. Make them on the Review page, or ask for a file of corrections."
    )
    return [warning] if places else []


def _with_replies(answered: Sequence[_Answered], project: Project) -> Project:
    for index, pair in enumerate(project.pairs):
        for each in (each for each in answered if pair.has(each.key)):
            delivery = with_reply(pair.delivery(each.key), each.round, each.line, each.found, each.reply)
            pair = pair if delivery == pair.delivery(each.key) else pair.with_delivery(delivery)
        project = project.with_pair(pair, index)
    return project


def _news(vendor: str, answered: Sequence[_Answered]) -> str:
    latest = {each.reply.id: each for each in answered}.values()
    agreed, disputed = (sum(each.reply.agrees is side for each in latest) for side in (True, False))
    counts = {"agreed": agreed, "disputed": disputed, "with a comment only": len(latest) - agreed - disputed}
    told = listed(f"{count:,} {words}" for words, count in counts.items() if count)
    news = f"{vendor} replied to {counted(len(latest), 'finding')}: {told}."
    if any(not each.reply.agrees and each.found.status is not Status.DISMISSED for each in latest):
        news += " Uphold, lower or withdraw each disputed one on the Review page."
    return news


def _lost(vendor: str, ids: set[str]) -> str:
    """Returns words on the replies that fit no finding, or nothing if there are none."""
    some = listed(sorted(name[:20] or "a row with no id" for name in ids), most=3)
    return f"{counted(len(ids), 'reply', 'replies')} fit none of {vendor}’s findings ({some})" if ids else ""


def take(given: Given, project: Project, progress: Progress) -> Taken:
    sheets = read_sheets(given.path, replace(given.options, sheet=None))
    rows = answers_in(sheets.values())
    if not rows:
        raise InputError(f"{given.path}: It is no list with the ids of findings and replies, so nothing was changed.")
    title = next((cells[0][0] for cells in sheets.values() if cells and cells[0]), "")
    deliveries = _whose(given, project, {name.partition("-")[0] for name in rows}, title)
    known, vendor = list[_Answered](), deliveries[0][1].vendor
    for place, (index, delivery) in enumerate(deliveries):
        part = progress.named("Reading the replies").part(place, len(deliveries))
        known += _answered(replace(project, current=index), delivery, rows, part)
    names = {name for name, answer in rows.items() if answer.agrees is not None or answer.comment}
    answered = [each for each in known if each.reply.id in names and each.found.starts_here]
    lost = _lost(vendor, names - {each.reply.id for each in answered})
    warnings = _typed_over(vendor, rows, known)
    if not answered:
        cause = lost or f"It is a list of findings, but no row says “{AGREE}” or “{DISAGREE}” or has a comment"
        raise InputError(" ".join([f"{given.path}: {cause}, so nothing was changed.", *warnings]))
    warnings += [f"{lost}, and had to be left out."] if lost else []
    warnings = [f"{given.path.name}: {warning}" for warning in warnings]
    disputed = next((each.key for each in answered if not each.reply.agrees), "")
    return Taken(partial(_with_replies, answered), _news(vendor, answered), warnings, to_review=disputed)
