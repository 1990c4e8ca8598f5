"""The locales of Unicode CLDR, with their English names and quotation marks."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bleugui.errors import SettingsError
from bleugui.files import resource
from bleugui.wording import nearest

_ALIASES = {"zh-tw": "zh-hant", "zh-hk": "zh-hant-hk", "zh-mo": "zh-hant-mo", "iw": "he", "tl": "fil"}
# Varieties that CLDR neither has nor maps, under the language whose typography they follow.
_VARIETIES = {
    **dict.fromkeys(("acm", "acq", "aeb", "afb", "apd", "arq", "ars", "ary", "arz", "ayl", "mey"), "ar"),
    **dict.fromkeys(("cdo", "gan", "hak", "hsn", "lzh", "nan", "wuu"), "zh"),
    **{"azb": "az-arab", "fuv": "ff", "hmn": "mww", "pbt": "ps", "quy": "qu"},
}
# As POSIX and .NET name scripts.
_SCRIPTS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "chs": "hans", "cht": "hant"}
_CODE = re.compile(
    r"""(?:b-)? (?:zh-(?=cmn|yue))? (?P<language>[a-z]{2,3})
    (?:-(?P<script>[a-z]{4}|ch[st]))? (?:-r?(?P<region>[a-z]{2}|\d{3}))?
    (?:\.[\w-]+)? (?:(?:@|-+\#)(?P<modifier>\w+))? (?P<rest>-.*)?""",
    re.VERBOSE,
)
# Most codes of three letters are also words, names or abbreviations: cat, fin, may, run. These are not.
_NO_WORDS = (
    "afr amh arb aze bul ces cmn cym cze deu ell eng eus fas fra fre ger gle glg guj heb hrv hun hye isl ita jpn "
    "kaz khm kor lvs mkd mlt mya nld nno npi pes rus slk slv sqi srp swe swh tha tuk uig ukr urd uzb yue zho zsm "
    "zul"
)


class Locale(NamedTuple):
    code: str
    outer: str
    nested: str
    name: str


@cache
def cldr() -> dict[str, Locale]:
    """By code in lower case."""
    lines = resource("styles", "cldr.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {row.code.lower(): row for row in (Locale(*line.split("\t")) for line in lines)}


@cache
def locales() -> Mapping[str, str]:
    return {locale.code: locale.name for locale in cldr().values()}


class _Code(NamedTuple):
    """In lower case. `rest` is what is no part of a locale, such as a variant."""

    language: str
    script: str
    region: str
    rest: str


def _english_names(kind: str) -> dict[str, str]:
    from babel import localedata

    names: dict[str, str] = localedata.load("en")[kind]
    return names


def _parsed(text: str) -> _Code | None:
    """From BCP 47, POSIX (`sr_RS@latin`), Android (`pt-rBR`, `b+sr+Latn`) or Java (`sr_RS_#Latn`)."""
    # Not Babel's `Locale.parse`, which adds a likely region and overrules the script: srp_Latn comes out Cyrillic.
    if not (found := _CODE.fullmatch(re.sub("[_+]", "-", text.strip().lower()))):
        return None
    from babel.core import get_global

    language, script, region, modifier, rest = found.groups("")
    script, modifier = _SCRIPTS.get(script, script), _SCRIPTS.get(modifier, modifier)
    if script and script.title() not in _english_names("scripts"):
        script, rest = "", f"-{script}{rest}"
    if not script and modifier and modifier.title() in _english_names("scripts"):
        script = modifier
    # In this trade, "src" and "ref" name the source and the reference, although the first is a code of Sardinian.
    if len(language) == 3 and language not in cldr() and language not in ("src", "ref"):
        alias = _VARIETIES.get(language) or get_global("language_aliases").get(language, language)
        language, _, implied = alias.lower().replace("_", "-").partition("-")
        script, region = (script or implied, region) if len(implied) == 4 else (script, region or implied)
        # Romanized, a right-to-left language cannot have its usual marks, whose order is mirrored.
        if script == "latn" and scripts_of(language) <= {"Arab", "Hebr"}:
            language = f"{language}-latn"
    return _Code(language, script, region, rest)


def base_of(locale: str) -> str:
    """The language without its script and region."""
    return locale.partition("-")[0]


def usual_scripts(locale: str) -> set[str]:
    """The ISO 15924 code of the script that its language is mostly written in. It is empty if that is not known."""
    from babel.core import get_global

    return {part for part in get_global("likely_subtags").get(base_of(locale), "").split("_") if len(part) == 4}


def scripts_of(locale: str) -> set[str]:
    """The codes of all the scripts that its language is written in."""
    kin = (code for code in locales() if base_of(code) == base_of(locale))
    return usual_scripts(locale) | {part for code in kin for part in code.split("-") if len(part) == 4}


def known_locale(language: str | None) -> str | None:
    """The closest locale there is data for: `de_at` is de-AT, and `de-XX` and `deu` are de."""
    text = (language or "").strip().replace("_", "-").lower()
    tags = [text]
    if len(text) > 2 and text not in cldr() and (code := _parsed(text)):
        base, script, region, rest = code
        closest_first = (
            (script, region, rest[1:]),
            (script, region),
            (script,) if script else (region,),
            (region,),
            (),
        )
        tags = ["-".join(filter(None, (base, *parts))) for parts in closest_first]
    locale = next((cldr()[tag] for tag in (_ALIASES.get(tag, tag) for tag in tags) if tag in cldr()), None)
    return locale.code if locale and locale.code != "und" else None


def is_only_a_code(text: str) -> bool:
    """True of `deu` and `de_CH.utf8`, but not of `de-guillemets`."""
    code = _parsed(text)
    return code is not None and not code.rest


def unmistakable_locale(text: str) -> str | None:
    """For names and headings: a code that no word looks like, such as `deu`, `cat_Latn`, `pt-rBR` or `sr@latin`."""
    code = _parsed(text)
    if code is None or code.rest or ("." in text and "utf" not in text.lower()):
        return None
    first = re.split(r"[\W_]", text)[0]
    has_region = re.fullmatch(r"[a-z]{2}(-r[A-Z]{2}|_[A-Z]{2}[.@].+)|b\+.+", text)
    # Some scripts' codes are words too, as in "new_java" and "run_thai", so they must have their capital.
    has_script = code.script and (code.script.title() in text or "@" in text)
    return known_locale(text) if first.lower() in _NO_WORDS.split() or has_region or has_script else None


def refuse_language_without_marks(language: str) -> None:
    from babel.core import get_global

    code = _parsed(language)
    base = base_of(code.language) if code and not code.rest else "und"
    if base in ("und", "mul", "zxx", "src") or (len(base) == 2 and base in get_global("language_aliases")):
        return
    if base in _english_names("languages") or base in get_global("likely_subtags"):
        name = _english_names("languages").get(base, base)
        raise SettingsError(
            f"No quotation marks are on record for {language!r} ({name}). "
            "Leave the language out, and choose a style with the same marks, such as en for “…” or ru for «…»."
        )


def require_locale(language: str) -> str:
    if locale := known_locale(language):
        return locale
    refuse_language_without_marks(language)
    languages = {code: name for code, name in locales().items() if "-" not in code or "-" in language}
    raise SettingsError(f"Unknown language {language!r}. Did you mean {nearest(language, languages)}?")
