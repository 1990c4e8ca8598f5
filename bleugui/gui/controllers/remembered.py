"""What the preferences keep between runs: settings, recent comparisons, and where the user left saved work."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

from bleugui.errors import BleuguiError
from bleugui.gui.controllers.base import Controller
from bleugui.gui.main_window import MainWindow
from bleugui.gui.preferences import Preferences, Recent
from bleugui.gui.review.state import QueueState
from bleugui.gui.view_state import ViewState
from bleugui.importing.reloading import reread_project
from bleugui.model.column import Column, Origin, ReadOptions, Role
from bleugui.model.delivery import Delivery, Round
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.rules import name_rules, parse_rules
from bleugui.model.settings import DEFAULT_COMET_MODEL
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.wording import listed

_KEPT_PLACES = 8


def stored_settings(preferences: Preferences) -> Project:
    """An empty project with them. The language and the style are not among them: they belong to one comparison."""
    try:
        return Project().configured(
            tokenize=preferences.get("tokenize", "auto"),
            lowercase=preferences.get("lowercase", False),
            rules=parse_rules(preferences.get("rules", "standard")),
            checks_off=frozenset(preferences.get("checks off", "").split()),
            comet_model=preferences.get("comet model", DEFAULT_COMET_MODEL),
        )
    except BleuguiError:
        return Project()


def keep_settings(preferences: Preferences, project: Project) -> None:
    settings = project.settings
    preferences.set("tokenize", project.pair.tokenize)
    preferences.set("lowercase", settings.lowercase)
    preferences.set("checks off", " ".join(sorted(settings.checks_off)))
    preferences.set("comet model", settings.comet_model)
    preferences.set("rules", name_rules(settings.rules))


def _stored(column: Column) -> Recent:
    assert column.origin
    return {
        "path": str(column.origin.path.absolute()),
        "selector": column.origin.selector,
        "options": asdict(column.origin.options),
        "name": column.name,
        "role": column.role,
        "document": column.document,
    }


def _stored_column(column: Column) -> Recent:
    first, *others = map(_stored, column.documents)
    return first | {"more": others}


def _stored_columns(pair: LanguagePair, place: int) -> Iterator[Recent]:
    for column in pair.columns:
        delivery = pair.delivery(column.key)
        earlier = [_stored_column(each.column) for each in delivery.earlier] if delivery.is_on_disk else []
        yield _stored_column(column) | {"pair": place, "earlier": earlier}


def _stored_pair(pair: LanguagePair) -> Recent:
    refused = [[*at, why] for at, why in pair.refused_files.items()]
    return {"name": pair.name, "language": pair.language, "refused": refused}


def recent_entry(project: Project) -> Recent | None:
    """How to read a project's files again, if each of its texts is whole on disk."""
    documents = [each for column in project.columns for each in column.documents]
    origins = [each.origin for each in documents if each.origin and each.origin.on_disk]
    if not origins or len(origins) < len(documents) or any(each.whole for each in documents):
        return None
    pairs, is_alone = project.pairs, len(project.pairs) == 1
    systems = list(dict.fromkeys(column.name for column in project.columns if column.role is Role.SYSTEM))
    lead = origins[0].path.name if is_alone else listed((pair.name for pair in pairs), most=4)
    return {
        "title": f"{lead}: {', '.join(systems[:3])}{', …' if len(systems) > 3 else ''}".rstrip(": "),
        "paths": sorted({str(origin.path.absolute()) for origin in origins}),
        "pairs": list(map(_stored_pair, pairs)),
        "columns": [stored for place, pair in enumerate(pairs) for stored in _stored_columns(pair, place)],
    }


def _unread(stored: Recent) -> Column:
    origin = Origin(Path(stored["path"]), stored["selector"], "", "", ReadOptions(**stored["options"]))
    first = Column(
        str(stored["name"]), Text(()), Role(stored["role"]), origin=origin, document=stored.get("document", "")
    )
    return first.with_documents(list(map(_unread, stored.get("more", ()))))


def _unread_pair(entry: Recent, own: Recent, place: int) -> LanguagePair:
    deliveries = []
    for stored in (each for each in entry["columns"] if each.get("pair", 0) == place):
        earlier = tuple(Round(number, _unread(each)) for number, each in enumerate(stored.get("earlier", ()), 1))
        deliveries.append(Delivery(_unread(stored), len(earlier) + 1, earlier=earlier))
    pair = LanguagePair(own.get("language") or entry.get("language"), name=str(own.get("name", "")))
    pair = pair.refusing({(str(name), str(document)): str(why) for name, document, why in own.get("refused", ())})
    return reduce(LanguagePair.with_delivery, deliveries, pair.with_columns(each.column for each in deliveries))


def recent_project(entry: Recent, progress: Progress, empty: Project) -> Project:
    try:
        pairs = [_unread_pair(entry, own, place) for place, own in enumerate(entry.get("pairs") or [Recent()])]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise BleuguiError("This entry in the list of recent comparisons is damaged. Add its files again.") from error
    if len(pairs) == 1:
        pairs = [replace(pairs[0], tokenize=empty.pair.tokenize)]
    return reread_project(replace(empty, pairs=tuple(pairs)), progress)


class Places(Controller):
    """A saved file holds the place at which it was saved. The preferences hold a later one, which needs no saving."""

    def __init__(self, window: MainWindow, view_state: ViewState, queue: QueueState) -> None:
        super().__init__(window, view_state)
        self._queue = queue
        self._visited = self._document.identity
        self._document.results_changed.connect(self._return)

    @property
    def current(self) -> dict[str, str | int]:
        return self._view_state.place | self._queue.place

    def _known(self) -> dict[str, Any]:
        return self._preferences.get("places", {})

    def keep(self) -> None:
        if saved := self._document.saved:
            others = [(checksum, place) for checksum, place in self._known().items() if checksum != saved.checksum]
            self._preferences.set("places", dict([*others, (saved.checksum, self.current)][-_KEPT_PLACES:]))

    def _return(self) -> None:
        document = self._document
        if self._visited is not document.identity:
            self._visited = document.identity
            later = self._known().get(document.saved.checksum) if document.saved else None
            place = later if isinstance(later, dict) else document.project.place
            names = [pair.name for pair in document.project.pairs]
            index = names.index(str(place["pair"])) if place.get("pair") in names else document.project.current
            document.turn_to_pair(index, partial(self._return_to, place))

    def _return_to(self, place: Mapping[str, str | int]) -> None:
        self._queue.return_to(place)
        self._view_state.return_to(place)
