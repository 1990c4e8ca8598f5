"""One language pair: its source, its references and what the vendors delivered."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bleugui.errors import SettingsError
from bleugui.grouping import grouped
from bleugui.locales import require_locale
from bleugui.model.alignment import Alignment
from bleugui.model.column import Column, Role
from bleugui.model.delivery import Delivery
from bleugui.model.judging import Judging
from bleugui.model.notice import Notice
from bleugui.model.review import NO_REVIEW, Review
from bleugui.model.settings import TOKENIZERS
from bleugui.model.style import Style
from bleugui.wording import distinct


def _may_join(document: Column, column: Column, taken: Container[str]) -> bool:
    """`taken` are the names of the documents that the column has."""
    if document.role is not column.role:
        return False
    is_namesake = column.role is Role.REFERENCE or document.name == column.name or document.key == column.key
    return column.role is Role.SOURCE or (is_namesake and document.document not in taken)


@dataclass(frozen=True)
class LanguagePair:
    """Its columns are as they were read, before alignment."""

    language: str | None = None  # otherwise the files decide
    style: Style | None = None  # otherwise the language and the reference decide
    tokenize: str = "auto"
    source: Column | None = None
    references: tuple[Column, ...] = ()
    deliveries: tuple[Delivery, ...] = ()
    labels: tuple[Column, ...] = ()
    alignment: Alignment = field(default_factory=Alignment)
    # By key, the deliveries that now serve in another role. Their work comes back if that is changed again.
    set_aside: Mapping[str, Delivery] = field(default_factory=dict)
    name: str = ""  # such as en-de. It tells the pairs of one project apart, so a pair on its own needs none.
    # Why a file is not here, by the names of the column and of the document that it was meant for.
    refused_files: Mapping[tuple[str, str], str] = field(default_factory=dict)
    remarks: tuple[Notice, ...] = ()  # on the files that were doubted or left out
    judging: Judging = field(default_factory=Judging)
    # Where each document began when the work on it was last given its lines.
    first_lines: Mapping[str, int] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if self.tokenize not in ("auto", *TOKENIZERS):
            raise SettingsError(f"Unknown tokenizer {self.tokenize!r}. Use auto, {', '.join(TOKENIZERS)}.")
        if self.language is not None:
            object.__setattr__(self, "language", require_locale(self.language))

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        outputs = (delivery.column for delivery in self.deliveries)
        return (*self.references, *filter(None, [self.source]), *outputs, *self.labels)

    @property
    def all_columns(self) -> tuple[Column, ...]:
        """With those of earlier rounds."""
        earlier = (each.column for column in self.columns for each in self.delivery(column.key).earlier)
        return (*self.columns, *earlier)

    @cached_property
    def hidden(self) -> frozenset[str]:
        return frozenset(delivery.key for delivery in self.deliveries if delivery.hidden)

    @property
    def holds_work(self) -> bool:
        """Whether it has anything that reading its files again would not bring back."""
        return bool(self.alignment or self.judging) or any(
            self.delivery(column.key).is_only_here for column in self.columns
        )

    @property
    def refused(self) -> dict[str, str]:
        """Why no file at all could be used, by the name that its column would have."""
        names = {column.name for column in self.columns}
        causes = grouped((each for each in self.refused_files if each[0] not in names), lambda each: each[0])
        return {name: " ".join(self.refused_files[each] for each in own) for name, own in causes.items()}

    @property
    def refusals(self) -> list[Notice]:
        """One for each file that could not be read, or did not line up."""
        keys, notices = {column.name: column.key for column in self.columns}, []
        for (name, _), why in self.refused_files.items():
            if name in keys:
                message = f"{why} It was not added to {name}."
            else:
                message = f"{why} It was left out." if name in why else f"{name}: {why} It was left out."
            notices.append(Notice("file_refused", message, name, column=keys.get(name)))
        return notices

    def refusing(self, causes: Mapping[tuple[str, str], str]) -> "LanguagePair":
        return replace(self, refused_files={**self.refused_files, **causes})

    def without_refusals(self, is_over: Callable[[str, str], bool]) -> "LanguagePair":
        """`is_over` is given the names of the column and of the document."""
        return replace(self, refused_files={at: why for at, why in self.refused_files.items() if not is_over(*at)})

    def forgetting(self, notice: Notice) -> "LanguagePair":
        """Without this remark, or this refusal."""
        gone = [at for at, refusal in zip(self.refused_files, self.refusals, strict=True) if refusal == notice]
        pair = self.without_refusals(lambda *at: at in gone)
        return replace(pair, remarks=tuple(each for each in self.remarks if each != notice))

    def has(self, key: str) -> bool:
        return any(column.key == key for column in self.columns)

    def column(self, key: str) -> Column:
        return next(column for column in self.columns if column.key == key)

    @cached_property
    def _by_key(self) -> dict[str, Delivery]:
        return {**self.set_aside, **{delivery.key: delivery for delivery in self.deliveries}}

    def delivery(self, key: str) -> Delivery:
        """A column that never was a system counts as a first round with no work on it."""
        return self._by_key.get(key) or Delivery(self.column(key))

    def review_of(self, key: str) -> Review:
        return self._by_key[key].review if key in self._by_key else NO_REVIEW

    def with_columns(self, columns: Iterable[Column]) -> "LanguagePair":
        """With exactly these, each in the place for its role. A column that keeps its key keeps its work."""
        columns = list(columns)

        def having(role: Role) -> tuple[Column, ...]:
            return tuple(column for column in columns if column.role is role)

        def delivery_of(column: Column) -> Delivery:
            return replace(self._by_key.get(column.key) or Delivery.first(column), column=column)

        if len(having(Role.SOURCE)) > 1:
            raise SettingsError("There can be only one source. Remove the present one first.")
        others = (delivery_of(column) for column in columns if column.role is not Role.SYSTEM)
        alignment, names = self.alignment, {column.key: column.name for column in columns}
        for gone in alignment.steps.keys() - names.keys():
            alignment = alignment.forgetting(gone)
        # A refusal follows its column to a new name, and goes with it.
        now = {old.name: names.get(old.key) for old in self.columns}
        refused = {(new, at): why for (old, at), why in self.refused_files.items() if (new := now.get(old, old))}
        return replace(
            self,
            source=next(iter(having(Role.SOURCE)), None),
            references=having(Role.REFERENCE),
            deliveries=tuple(map(delivery_of, having(Role.SYSTEM))),
            labels=having(Role.LABEL),
            alignment=alignment,
            set_aside={each.key: replace(each, hidden=False) for each in others if each.holds_work},
            refused_files=refused,
        )

    def adding(self, columns: Iterable[Column]) -> "LanguagePair":
        """With these documents too. Each joins a column of its role and name that lacks it, or else starts one.

        A new source takes the place of the old one.
        """
        homes = {column.key: column for column in self.columns}
        documents = {key: {each.document: each for each in column.documents} for key, column in homes.items()}
        filled = set()
        for new in (each for column in columns for each in column.documents):
            home = next((old for old in homes.values() if _may_join(new, old, documents[old.key])), None)
            if home is None:
                [name] = distinct([new.name], [each.name for each in homes.values()])
                home = homes[new.key] = replace(new, name=name)
            documents.setdefault(home.key, {})[new.document] = new
            filled |= {(home.name, new.document), (home.name, new.file_name)}  # one that was unread has no document
        pair = self.without_refusals(lambda name, document: (name, document.rpartition("/")[2]) in filled)
        pair = pair.without_refusals(lambda *at: at in filled)
        for key, home in homes.items():
            own = list(documents[key].values())
            if not self.has(key) or own != list(home.documents):
                homes[key] = home.made_of(own)
                replaced = [each.document for each in home.documents if documents[key][each.document] is not each]
                pair = replace(pair, alignment=pair.alignment.forgetting(key, replaced if self.has(key) else []))
        return pair.with_columns(homes.values())

    def replacing(self, column: Column) -> "LanguagePair":
        return self.with_columns(column if old.key == column.key else old for old in self.columns)

    def reloaded(self, key: str, documents: Sequence[Column]) -> "LanguagePair":
        """With these in place of a column's own. Gaps and joins were made for the old texts, so they go with them."""
        old = self.column(key)
        # Corrections go into the rows that are there, so those still line up.
        files = [each.whole.text for each in documents if each.whole]
        kept = [each.document for each in old.documents if each.as_in_file.text in files]
        alignment = self.alignment.forgetting(key, [each.document for each in documents if each.document not in kept])
        pair = self.without_refusals(lambda *at: any(at == (old.name, each.document) for each in documents))
        return replace(pair.replacing(old.with_documents(documents)), alignment=alignment)

    def redelivered(self, key: str, documents: Sequence[Column], *, is_new_round: bool) -> "LanguagePair":
        """With these texts in a vendor's place, under the same key and name. A new round keeps the old texts too."""
        if not self.has(key):
            return self
        pair = self.reloaded(key, documents)
        if not is_new_round:
            return pair
        return pair.with_delivery(self.delivery(key).followed_by(pair.column(key), self.alignment.steps.get(key, ())))

    def with_round_from(self, before: "LanguagePair", key: str) -> "LanguagePair":
        """After a text has replaced the one that `before` had: as if it had come as a new round."""
        old = before.delivery(key)
        if not self.has(key) or self.delivery(key).round != old.round:
            return self
        now, new = self.delivery(key), old.followed_by(self.column(key), before.alignment.steps.get(key, ()))
        # Work on the sentences that changed is no longer stranded, since it stays with its own round.
        texts = {own.delivered for own in old.review.segments.values()}
        stranded = tuple(each for each in now.review.stranded if each[1].delivered not in texts)
        return self.with_delivery(replace(new, review=replace(now.review, stranded=stranded), hidden=now.hidden))

    def without(self, key: str) -> "LanguagePair":
        return self.with_columns(column for column in self.columns if column.key != key)

    def without_document(self, name: str, key: str | None = None) -> "LanguagePair":
        """It goes from every column, or from the one with this key, with the work on it."""
        columns, alignment = [], self.alignment
        for column in self.columns:
            gone = [name] if key in (None, column.key) else []
            alignment = alignment.forgetting(column.key, gone)
            if kept := [each for each in column.documents if each.document not in gone]:
                columns.append(column if len(kept) == len(column.documents) else column.made_of(kept))
        pair = self if key else self.without_refusals(lambda _, document: document == name)
        return replace(pair, alignment=alignment).with_columns(columns)

    def renamed(self, key: str, name: str) -> "LanguagePair":
        name = " ".join(name.split())
        if not name:
            raise SettingsError("A name cannot be empty.")
        if any(column.name == name and column.key != key for column in self.columns):
            raise SettingsError(f"The name “{name}” is already in use.")
        return self.replacing(replace(self.column(key), name=name)) if self.has(key) else self

    def with_role(self, key: str, role: Role) -> "LanguagePair":
        return self.replacing(replace(self.column(key), role=role)) if self.has(key) else self

    def reviewed(self, key: str, review: Review) -> "LanguagePair":
        if review is self.review_of(key) or not self.has(key):
            return self
        return self.with_delivery(replace(self.delivery(key), review=review))

    def with_delivery(self, delivery: Delivery) -> "LanguagePair":
        """In place of the one that has the same column."""
        if delivery.column.role is Role.SYSTEM:
            deliveries = (delivery if each.key == delivery.key else each for each in self.deliveries)
            return replace(self, deliveries=tuple(deliveries))
        aside = {**self.set_aside, delivery.key: delivery}
        return replace(self, set_aside={key: each for key, each in aside.items() if each.holds_work})

    def hiding(self, keys: Iterable[str]) -> "LanguagePair":
        hidden = frozenset(keys)
        return replace(self, deliveries=tuple(replace(each, hidden=each.key in hidden) for each in self.deliveries))

    def has_texts_of(self, other: "LanguagePair") -> bool:
        """Whether the two have the same texts in the same roles, lined up alike."""
        texts = [[(column.key, column.role, column.text) for column in pair.columns] for pair in (self, other)]
        return texts[0] == texts[1] and self.alignment == other.alignment

    def with_work_of(self, other: "LanguagePair") -> "LanguagePair":
        """These texts, with the reviews, names and hidden systems that `other` has for them."""
        names = distinct(other.column(own.key).name if other.has(own.key) else own.name for own in self.columns)
        pair = self.with_columns(replace(own, name=name) for own, name in zip(self.columns, names, strict=True))
        for key in (column.key for column in other.columns if pair.has(column.key)):
            pair = pair.with_delivery(pair.delivery(key).with_work_of(other.delivery(key)))
        pair = replace(pair, first_lines=other.first_lines, judging=other.judging)
        return pair.hiding(other.hidden | {key for key in self.hidden if not other.has(key)})
