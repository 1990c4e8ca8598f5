"""Warnings about the input."""

from dataclasses import dataclass
from enum import Flag, auto


class Effect(Flag):
    """What a kind of notice means for the results."""

    NONE = 0  # it tells how a file was read, or how to read its scores
    GRAVE = auto()  # a score may be wrong
    NO_VERDICT = auto()  # the scores cannot be compared at all
    UNCHECKED = auto()  # some text was not checked, so there can be no all-clear
    LEFT_OUT = auto()  # a whole file or document was not used
    VENDORS = auto()  # it is a fault of the delivery, so its vendor is told
    GUESS = auto()  # the reader had to guess, so the window asks


# Any other kind is grave.
_EFFECTS = {
    "beside_table": Effect.UNCHECKED,
    "column_left_out": Effect.GRAVE | Effect.GUESS,
    "column_role": Effect.GRAVE | Effect.GUESS,
    "corrections_only": Effect.NONE,
    "corrections_unplaced": Effect.GRAVE | Effect.VENDORS,
    "document_left_out": Effect.GRAVE | Effect.LEFT_OUT | Effect.UNCHECKED,
    "document_refused": Effect.GRAVE | Effect.NO_VERDICT,
    "encoding_guessed": Effect.GRAVE | Effect.GUESS | Effect.VENDORS,
    "encoding_mislabelled": Effect.VENDORS,
    "entities": Effect.VENDORS,
    "extra_segments": Effect.GRAVE | Effect.UNCHECKED,
    "file_in_doubt": Effect.NONE,
    "file_left_out": Effect.NONE,
    "file_passed_over": Effect.NONE,
    "file_refused": Effect.LEFT_OUT | Effect.UNCHECKED,
    "file_unread": Effect.GRAVE | Effect.LEFT_OUT | Effect.UNCHECKED,
    "formulas": Effect.GRAVE | Effect.GUESS,
    "header_guessed": Effect.GRAVE | Effect.GUESS,
    "header_rows": Effect.NONE,
    "hidden_columns": Effect.GRAVE | Effect.GUESS,
    "hidden_text": Effect.NONE,
    "invisible": Effect.GRAVE | Effect.VENDORS,
    "lined_up_by_source": Effect.NONE,
    "marks_remain": Effect.NONE,
    "misaligned": Effect.GRAVE | Effect.NO_VERDICT | Effect.VENDORS,
    "mixed_reference": Effect.NONE,
    "mojibake": Effect.GRAVE | Effect.VENDORS,
    "no_source": Effect.UNCHECKED,
    "not_nfc": Effect.GRAVE | Effect.VENDORS,
    "other_language": Effect.GRAVE | Effect.NO_VERDICT,
    "quoting": Effect.GRAVE | Effect.GUESS,
    "reference_typography": Effect.NONE,
    "rows_joined": Effect.NONE,
    "rules_change_rank": Effect.NONE,
    "second_variants": Effect.UNCHECKED,
    "section_rows": Effect.NONE,
    "several_references": Effect.GRAVE | Effect.GUESS,
    "several_sheets": Effect.GRAVE | Effect.GUESS | Effect.UNCHECKED,
    "title_rows": Effect.NONE,
    "tokenized": Effect.GRAVE | Effect.VENDORS,
    "tokenizer": Effect.GRAVE | Effect.NO_VERDICT,
    "total_rows": Effect.NONE,
    "trailing_blank_lines": Effect.NONE,
    "translation_left_out": Effect.LEFT_OUT | Effect.UNCHECKED,
    "unknown_tokens": Effect.VENDORS,
    "unread_parts": Effect.UNCHECKED,
}


@dataclass(frozen=True)
class Notice:
    """Something about the input that the user should know before trusting a score."""

    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: str | None = None  # the key of the column that it is about
    minor: bool = False  # it hardly moves a score, so it comes after the others

    def has(self, effect: Effect) -> bool:
        return bool(effect & _EFFECTS.get(self.code, Effect.GRAVE))

    @property
    def is_grave(self) -> bool:
        return not self.minor and self.has(Effect.GRAVE)
