"""Cleaning up damaged text. It changes scores, so it is never done unless it is asked for."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable

from bleugui.model.settings import Cleanup
from bleugui.model.sieve import Block, Sieve

# How the later bytes of a character look when UTF-8 is mistaken for Windows-1252 or Latin-1.
_TAILS = bytes(range(0x80, 0xC0)).decode("latin-1") + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")
_TAIL = f"[{_TAILS}]"
_SEQUENCE = f"(?:[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|[ð-ô]{_TAIL}{{3}})"
# One sequence alone can be innocent, as in „Spaß“ or « été ». These are not.
_TELLING = re.compile(
    f"â[€\x80‚„]{_TAIL}?|ðŸ{_TAIL}{{2}}|{_SEQUENCE}{{2,}}"
    f"|(?<![A-ZÀ-Þ])[ÃÂ]{_TAIL}|(?<=[a-z])[ÄÅ]{_TAIL}|[Ã-Å](?!’|\xa0){_TAIL}[a-z]"
)
_LEADS = bytes(range(0xC2, 0xF5)).decode("latin-1")
_SUSPECT, _SUSPECT_SIEVE = re.compile(f"[{_LEADS}]{_TAIL}"), Sieve(pairs=[(_LEADS, _TAILS)])
# The last byte of ” has no character in Windows-1252, so it is often lost. ftfy would make a dagger of the rest.
_CUT_MARK = re.compile(f"â€(?!{_TAIL})")
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
# Soft hyphens, zero-width spaces and word joiners. ZWNJ, ZWJ and direction marks are spelling, and so not among them.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
# Thai, Lao, Tibetan, Myanmar, Khmer, the Tai scripts, Balinese and Javanese part their words with zero-width spaces.
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u109f\u1780-\u17ff\u1950-\u19ff\u1a20-\u1aaf\u1b00-\u1b7f\ua980-\ua9ff]")


def _tells_of_mojibake(text: str, suspects: Iterable[int]) -> bool:
    # The telling signs are slow to search for, so only near a suspect pair.
    return any(_TELLING.search(text, max(start - 1, 0), start + 10) for start in suspects)


def may_hold_mojibake(block: Block) -> bool:
    return _tells_of_mojibake(block.text, _SUSPECT_SIEVE.places(block).tolist())


def may_be_mojibake(text: str) -> bool:
    """ftfy is slow, and takes sound text such as “IRMÃ” for damage, so it sees only what passes here."""
    return _tells_of_mojibake(text, (pair.start() for pair in _SUSPECT.finditer(text)))


def _decoded_again(text: str) -> str:
    if not may_be_mojibake(text):
        return text
    import ftfy

    whole = _CUT_MARK.sub("â€\x9d", text)
    fixed = ftfy.fix_encoding(
        whole, decode_inconsistent_utf8=False, fix_c1_controls=False, replace_lossy_sequences=False
    )
    return text if fixed == whole else fixed


def undo_mojibake(segment: str) -> str:
    if not may_be_mojibake(segment):
        return segment
    if (whole := _decoded_again(segment)) != segment:
        return whole
    # Damage in one place says nothing of the rest.
    return _TELLING.sub(lambda match: _decoded_again(match[0]), segment)


def _character(entity: re.Match[str]) -> str:
    return html.entities.html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])


def unescape(segment: str) -> str:
    """Only entities that end in a semicolon: `R&D` and `?a=1&copy=2` stay."""
    return ENTITY.sub(_character, segment) if "&" in segment else segment


def has_invisible(text: str) -> bool:
    return "\u00ad" in text or "\u200b" in text or "\u2060" in text or "\ufeff" in text  # far quicker than a search


def without_invisible(segment: str) -> str:
    if not has_invisible(segment):
        return segment
    kept = "\u200b" if _UNSPACED_SCRIPT.search(segment) else None
    return _INVISIBLE.sub(lambda match: match[0] if match[0] == kept else "", segment)


CLEANERS: dict[Cleanup, Callable[[str], str]] = {
    Cleanup.MOJIBAKE: undo_mojibake,
    Cleanup.ENTITIES: unescape,
    Cleanup.INVISIBLE: without_invisible,
    Cleanup.NFC: lambda segment: unicodedata.normalize("NFC", segment),
}


def cleaned(segment: str, cleanups: Collection[Cleanup]) -> str:
    for cleanup in Cleanup:
        if cleanup in cleanups:
            segment = CLEANERS[cleanup](segment)
    return segment
