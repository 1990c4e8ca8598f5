"""Putting right the roles that names gave, where the texts say otherwise."""

from collections.abc import Sequence
from itertools import pairwise

from bleugui.formats.role_words import words_in
from bleugui.grouping import grouped
from bleugui.importing.language_pairs import take_languages_from_names
from bleugui.importing.likeness import may_be_one_document, words_of
from bleugui.importing.name_parts import mentions_in
from bleugui.importing.placement import Placement
from bleugui.locales import base_of
from bleugui.model.column import GUIDES, Column, Role

_HELD_AGAINST = 8  # translations, so that hundreds of documents are not all compared
_TRANSLATED = {"translated", "translation", "target"}
_READS_AS_TRANSLATION = "It is named as the source, but it reads like a translation, so it was taken for a vendor's."
_SEEMS_SOURCE = "It is the only text in {language}, so it was taken for the source."
_SEEMS_ORIGINAL = "A file beside it is named as its translation, so it was taken for the source, as were any like it."
_ONLY_ITS_TITLE = (
    "It is named as the {role}, but it belongs to none of the other files, so it was taken for a document."
)
_BACKGROUND = "It lies in a folder for the {role}, but it belongs to none of the other files, so it was left out."
_BLANK_ORIGINAL = "It lies in the folder of the source language, and holds no translation."
_COPY_OF_SOURCE = "It is a copy of the source, {other}."
_MENTIONS_ROLE = "Its name says more than “reference”, so it was taken for a vendor's."


def _take_lone_source(placements: Sequence[Placement]) -> None:
    """As `en.txt` or `en/manual.txt` is, beside the translations into other languages."""
    if any(each.role is Role.SOURCE or each.own_source or each.languages.source for each in placements):
        return
    english = [each for each in placements if each.languages.base == "en" and not each.given.role]
    others = [each for each in placements if each not in english and each.is_translation and each.languages.target]
    folders, lengths = {each.folders for each in english}, {len(each.segments) for each in english}
    is_one_text = len(folders) == 1 and len(lengths) == len(english)
    if english and is_one_text and any(each.role is english[0].role for each in others):
        for placement in english:
            placement.role = Role.SOURCE
        english[0].doubt = _SEEMS_SOURCE.format(language=english[0].languages.title)


def _is_named_as_translation(text: Placement) -> bool:
    return bool(text.languages.target or words_of(text).keys() & _TRANSLATED)


def _is_translation_of(text: Placement, original: Placement) -> bool:
    """As `Letter_DE.docx` and `Letter translated.docx` are of `Letter.docx`, if it reads as another language."""
    if not _is_named_as_translation(text) or text.path.suffix != original.path.suffix or text.own_source:
        return False
    return text.sample.language != original.sample.language and not text.sample.is_like(original.sample)


def _originals_among(texts: Sequence[Placement]) -> list[Placement]:
    namesakes = grouped(texts, lambda each: (each.path.parent, frozenset(words_of(each).keys() - _TRANSLATED)))
    originals = []
    for own in namesakes.values():
        plain = [each for each in own if not _is_named_as_translation(each)]
        if len(plain) == 1 and not plain[0].own_source and any(_is_translation_of(each, plain[0]) for each in own):
            originals += plain
    # Otherwise they are rivals in a language that their names leave out.
    return [] if any(one.sample.may_be_like(other.sample) for one, other in pairwise(originals)) else originals


def _take_originals(placements: Sequence[Placement]) -> None:
    """A client's file names no language, and its translation lies beside it."""
    texts = [each for each in placements if each.role and each.column and not each.given.role]
    if any(each.role in GUIDES for each in placements) or not (originals := _originals_among(texts)):
        return
    folders = {(each.path.parent, each.path.suffix) for each in originals}
    for placement in (each for each in texts if each not in originals and not each.languages.target):
        is_beside = (placement.path.parent, placement.path.suffix) in folders and not placement.own_source
        if is_beside and placement.sample.sure_language == originals[0].sample.language:
            originals.append(placement)  # its translation is yet to come
    for placement in originals:
        placement.role, placement.doubt = Role.SOURCE, ""
    originals[0].doubt = _SEEMS_ORIGINAL


def _in_other_languages(placements: Sequence[Placement], texts: Sequence[Placement]) -> list[Placement]:
    """Returns the outputs that are named for a language in which none of these texts is a reference."""
    referenced = {each.languages.base for each in texts if each.role is Role.REFERENCE}
    outputs = (each for each in placements if each.role is Role.SYSTEM and not each.given.role)
    return [each for each in outputs if each.languages.base not in ("", *referenced)]


def _leave_out_copies_of_source(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """A vendor may send it back beside their work. One that is named for another language is untranslated instead."""
    texts = [each for each in (*placements, *loaded) if each.column]
    if not (suspects := _in_other_languages(placements, texts)):
        return  # before whole texts are hashed, which a large tender would wait for
    sources = {each.segments: each for each in texts if each.role is Role.SOURCE}
    # A text that is adapted within its language may need no change.
    targets = {each.languages.base for each in texts if each.is_translation and each.segments not in sources}
    for placement in suspects:
        source, named = sources.get(placement.segments), placement.languages.base
        if source is None or named in targets:
            continue
        is_adapted = placement.languages.target not in (named, source.languages.target)
        if not is_adapted and named == base_of(placement.sample.sure_language):
            placement.role, placement.remark = None, _COPY_OF_SOURCE.format(other=source.title)


def _leave_out_blank_originals(placements: Sequence[Placement]) -> None:
    """Trados keeps each bilingual file once more, untranslated, in a folder for the source language."""
    outputs = [each for each in placements if each.role is Role.SYSTEM and each.column and not each.given.role]
    translated = {each.path.name for each in outputs if any(each.segments)}
    for placement in (each for each in outputs if each.path.name in translated and not any(each.segments)):
        folders = {base_of(mention.target) for name in placement.folders for mention in mentions_in(name)}
        if placement.languages.source in folders:
            placement.role, placement.remark = None, _BLANK_ORIGINAL


def _translation_in(source: Placement) -> Column | None:
    """A bilingual file that is named as the source may hold one."""
    texts = source.incoming.parsed.translations if source.incoming.parsed else []
    return texts[0] if len(texts) == 1 and any(texts[0].segments) and texts[0].segments != source.segments else None


def _strangers(role: Role, outputs: Sequence[Placement], placements: Sequence[Placement]) -> list[Placement]:
    """Returns the texts that have this role by their names alone, if none belongs to any of the outputs."""
    guides = [each for each in placements if each.role is role and each.column]
    if len(guides) >= len(outputs) or any(each.given.role or each.heading for each in guides):
        return []
    if any(may_be_one_document(guide, output) for guide in guides for output in outputs):
        return []
    plain_sources = (each for each in guides if role is Role.SOURCE and not _translation_in(each))
    return [] if any(each.sample.language != outputs[0].sample.language for each in plain_sources) else guides


def _free_strangers(placements: Sequence[Placement]) -> list[Placement]:
    """In a job, a chapter may be called References or Sources. Returns the texts that lost such a role."""
    outputs = [each for each in placements if each.role is Role.SYSTEM and each.column]
    if all(may_be_one_document(outputs[0], each) for each in outputs[1:]):
        return []
    roles = {guide: role for role in GUIDES for guide in _strangers(role, outputs, placements)}
    for guide, role in roles.items():
        if role is Role.SOURCE and (text := _translation_in(guide)):
            guide.turn_to(text)
            take_languages_from_names([guide])
        if any(guide.folders == each.folders for each in outputs):
            guide.role, guide.doubt = Role.SYSTEM, _ONLY_ITS_TITLE.format(role=role)
        else:
            guide.leave_out(_BACKGROUND.format(role=role))
    return list(roles)


def _reads_as_translation(source: Placement, others: Sequence[Placement]) -> bool:
    """A vendor's text shows it only if that was translated, and so is in its pair's language."""
    sample = source.sample
    as_long = [each for each in others if each.is_translation and len(each.segments) == len(source.segments)]
    for other in (each for each in as_long[:_HELD_AGAINST] if sample.is_like(each.sample)):
        # Most sources are English, and a vendor may edit one or send it back.
        if other.role is Role.SYSTEM and (sample.language == "en" or other.segments == source.segments):
            continue
        if sample.language == (other.sample.language if other.role is Role.REFERENCE else other.languages.base):
            return True
    return False


def _doubt_name(output: Placement) -> None:
    """Where there is no reference, `Reference Ltd` may be meant as one."""
    mentions_role = words_in(" ".join(output.names)) & {"ref", "reference", "references"}
    is_rated = output.column is not None and bool(output.column.review)  # as any vendor is
    if mentions_role and not is_rated:
        output.doubt = _MENTIONS_ROLE


def hold_roles_to_texts(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """The text has the last word: a source is in another language than the translations, and rivals have the same."""
    if not any(each.role is Role.REFERENCE or each.languages.base == "en" for each in loaded):
        _take_lone_source(placements)
        _take_originals(placements)
    freed = [] if loaded else _free_strangers(placements)
    _leave_out_copies_of_source(placements, loaded)
    _leave_out_blank_originals(placements)
    references = [each for each in (*placements, *loaded) if each.role is Role.REFERENCE]
    for placement in (each for each in placements if not each.given.role):
        if placement.role is Role.SOURCE and not (placement.heading or placement.sample.is_short):
            if _reads_as_translation(placement, [*references, *loaded]):
                placement.role, placement.doubt = Role.SYSTEM, _READS_AS_TRANSLATION
        elif placement.role is Role.SYSTEM and not (references or placement in freed):
            _doubt_name(placement)
