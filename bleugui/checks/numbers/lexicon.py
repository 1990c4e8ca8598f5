"""What a language calls units, currencies and powers of ten, from Unicode CLDR through Babel."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from babel.localedata import LocaleDataDict, exists, load
from rapidfuzz.distance import Postfix

from bleugui.locales import base_of

T = TypeVar("T")
Units = frozenset[str]  # all that one name may mean, such as `mass-pound` and `currency-pound`
NO_UNIT: Units = frozenset()

# CLDR's units, with their sizes in the first of their kind. Babel has their names only.
_SIZES_BY_KIND = {
    "length": "meter=1 kilometer=1e3 decimeter=.1 centimeter=.01 millimeter=1e-3 micrometer=1e-6 nanometer=1e-9 "
    "mile=1609.3 nautical-mile=1852 mile-scandinavian=1e4 yard=.9144 foot=.3048 inch=.0254",
    "area": "square-meter=1 square-kilometer=1e6 square-centimeter=1e-4 hectare=1e4 acre=4047 square-mile=2.59e6 "
    "square-yard=.8361 square-foot=.0929 square-inch=6.45e-4",
    "mass": "gram=1 kilogram=1e3 milligram=1e-3 microgram=1e-6 tonne=1e6 ton=907185 stone=6350 pound=453.6 ounce=28.35",
    "volume": "liter=1 hectoliter=100 deciliter=.1 centiliter=.01 milliliter=1e-3 cubic-meter=1e3 gallon=3.785 "
    "gallon-imperial=4.546 quart=.946 pint=.473 pint-imperial=.568 cup=.24 fluid-ounce=.02957 tablespoon=.015 "
    "teaspoon=.005",
    "speed": "kilometer-per-hour=1 meter-per-second=3.6 mile-per-hour=1.609 knot=1.852",
    "duration": "second=1 millisecond=1e-3 minute=60 hour=3600 day=86400 week=604800 month=2.6e6 year=3.12e7",
    "power": "watt=1 milliwatt=1e-3 kilowatt=1e3 megawatt=1e6 gigawatt=1e9 horsepower=740",
    "pressure": "pascal=1 hectopascal=100 kilopascal=1e3 megapascal=1e6 bar=1e5 millibar=100 "
    "pound-force-per-square-inch=6895",
    "energy": "joule=1 kilojoule=1e3 kilocalorie=4184 kilowatt-hour=3.6e6",
    "frequency": "hertz=1 kilohertz=1e3 megahertz=1e6 gigahertz=1e9",
    "digital": "byte=1 kilobyte=1e3 megabyte=1e6 gigabyte=1e9 terabyte=1e12 kilobit=125 megabit=125e3 gigabit=125e6",
    "torque": "newton-meter=1 pound-force-foot=1.356",
    "electric": "ampere=1 milliampere=1e-3 volt=0 ohm=0",
    "temperature": "celsius=0 fahrenheit=0",
    "concentr": "percent=1 permille=.1",
}
SIZES = {
    f"{kind}-{name}": float(size)
    for kind, sizes in _SIZES_BY_KIND.items()
    for name, size in (each.split("=") for each in sizes.split())
}
# Spellings that are common in many languages, but that CLDR does not prefer.
_FURTHER_NAMES = {
    "l": "volume-liter",
    "mcg": "mass-microgram",
    "lbs": "mass-pound",
    "kgs": "mass-kilogram",
    "yds": "length-yard",
    "hrs": "duration-hour",
    "oz": "volume-fluid-ounce",
}
# CLDR gives a currency a symbol only in the languages that often name it. These are met by their codes everywhere.
_TRADED = frozenset({"CHF", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RUB", "UAH", "ZAR", "THB"})
_GAP = " \u00a0\u202f\u2009\u200e\u200f"
_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "º": "°", "µ": "μ", "\u200e": "", "\u200f": ""})
_UNSPACED = "\u0e00"  # from here on, scripts let the next word touch a name
_SYMBOL = re.compile(r"[A-Z]{3}|[A-Z]{0,2}\W")  # of a currency, which may stand before its number
_STEM = 5  # letters from which a name may take a case ending
_ENDING = re.compile(r"[^\W\d_]{0,3}+(?![\w²³])")
_BOUNDARY = re.compile(r"(?![A-Za-zÀ-ɏͰ-\u0dff\d²³]|['’]\w)")


def kind_of(unit: str) -> str:
    return unit.partition("-")[0]


class _NameFinder(Generic[T]):
    """Finds the longest name that a text starts with. Capitals count only where they tell two names apart."""

    def __init__(self, meanings: Mapping[str, set[T]], has_endings: bool = True) -> None:
        self._after_long_name = _ENDING if has_endings else _BOUNDARY
        self._exact = {name: frozenset(own) for name, own in meanings.items()}
        self._caseless = defaultdict[str, frozenset[T]](frozenset)
        for name, own in meanings.items():
            self._caseless[name.lower()] |= own
        self._by_letter = defaultdict[str, list[str]](list)
        for name in sorted(self._caseless, key=len, reverse=True):
            self._by_letter[name[:1]].append(name)

    def at_start(self, text: str) -> tuple[frozenset[T], int]:
        """Returns what the name may mean, and where it ends."""
        lower = text.lower()
        for name in filter(lower.startswith, self._by_letter.get(lower[:1], ())):
            size, is_word = len(name), name[-1].isalpha() and name[-1] < _UNSPACED
            end = (self._after_long_name if size >= _STEM else _BOUNDARY).match(text, size) if is_word else None
            exact = self._exact.get(text[:size])
            if (end or not is_word) and (exact or size > 1):
                return exact or self._caseless[name], end.end() if end else size
        return frozenset(), 0


def _data(language: str) -> Mapping[str, Any]:
    code = language.replace("-", "_")
    data: Any = load(next((each for each in (code, code.partition("_")[0]) if exists(each)), "root"))
    return LocaleDataDict(data)


def _unit_names(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for unit in SIZES:
        for width, patterns in data["unit_patterns"].get(unit, {}).items():
            for pattern in patterns.values():
                before, _, name = pattern.translate(_PLAIN).partition("{0}")
                name = name.strip().rstrip(".")
                # The narrow names are mostly single letters that nobody writes.
                if name and not before.strip() and (width != "narrow" or len(name) > 1):
                    yield name, unit


def _currency_names(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """All dollars count as one currency, since a translation may say which is meant or leave that out."""
    english, users, found = _data("en"), defaultdict[str, set[str]](set), []
    for code, english_name in english["currency_names"].items():
        unit = "currency-" + english_name.partition(" (")[0].split()[-1].lower()
        unit = re.sub(r"kr[oó]n[ae]|koruna", "crown", unit)
        names = {data["currency_names"].get(code, code), *data["currency_names_plural"].get(code, {}).values()}
        words = {word for name in names for word in re.findall(r"[^\s()-]{3,}", name) if not word.isupper()}
        for word in words:
            users[word.lower()].add(unit)
        symbols = {each["currency_symbols"].get(code, code).translate(_PLAIN).rstrip(".") for each in (data, english)}
        if symbols != {code} or code in _TRADED:  # the others are seldom met, and many are no longer in use
            signs = re.findall(r"[^\w\s.]", "".join(symbols))
            found += [(name, unit) for name in {code, *symbols, *signs, *names, *words}]
    for name, unit in found:
        is_letter = len(name) == 1 and name.isascii() and name.isalpha()
        if not is_letter and len(users[name.lower()]) <= 2:  # which "new" is not
            yield name, unit
    # Where words are not spaced, "dollar" is what the names of two dollars end in.
    american, canadian = (data["currency_names"].get(code, "") for code in ("USD", "CAD"))
    dollar = american[len(american) - Postfix.similarity(american, canadian) :]
    if len(dollar) > 1 and dollar[0] >= _UNSPACED:
        yield dollar, "currency-dollar"


def _scale_words(data: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    for patterns in data["compact_decimal_formats"].get("long", {}).values():
        for number, pattern in patterns.items():
            before, zeros, word = re.split("(0+)", pattern.pattern.translate(_PLAIN) + " 0", maxsplit=1)
            word = word.removesuffix("0").strip().replace("'", "")
            if len(word) > 2 and not before and word[0] < "\u3000" and " " not in word:
                yield word, int(number) // 10 ** (len(zeros) - 1)


@cache
def _names(language: str) -> list[tuple[str, str]]:
    data = _data(language)
    return [*_unit_names(data), *_currency_names(data)]


class Lexicon:
    """Every language also has the English symbols. An unknown one has only those, and the English names."""

    def __init__(self, language: str) -> None:
        own = _data(language or "en")
        units, scales = defaultdict[str, set[str]](set), defaultdict[str, set[int]](set)
        british = _unit_names(_data("en-GB")) if base_of(language) in ("", "en") else ()
        for name, unit in (*_names(language or "en"), *british):
            units[name].add(unit)
        for name, unit in _names("en"):
            is_symbol = _SYMBOL.fullmatch(name) if kind_of(unit) == "currency" else len(name) < 4
            if is_symbol and (name not in units or kind_of(unit) == "currency"):
                units[name].add(unit)
        for name, unit in _FURTHER_NAMES.items():
            units[name].add(unit)
        for word, scale in _scale_words(own) if language else ():
            scales[word].add(scale)
        self._units, self._scales = _NameFinder(units), _NameFinder(scales, has_endings=False)
        self._currencies = {
            name: frozenset(money)
            for name, meanings in units.items()
            if (money := {unit for unit in meanings if kind_of(unit) == "currency"}) and _SYMBOL.fullmatch(name)
        }
        # Spanish and Arabic have both points, and a bare code does not say which.
        is_known = language not in ("", "es", "ar") and exists(base_of(language))
        self.point: str = own["number_symbols"]["latn"]["decimal"] if is_known else ""

    def unit_at(self, text: str) -> tuple[Units, int]:
        """Returns the unit that a text starts with, as it does after a number, and where that ends."""
        name = text.lstrip(_GAP + "-")
        if not name.isascii():
            name = name.replace("\u00a0", " ").replace("\u202f", " ").replace("º", "°").replace("µ", "μ")
        units, size = self._units.at_start(name)
        if name[:size] in ("in", "a", "s", "с") and name[size : size + 1] == " " and text[:1] == " ":
            return NO_UNIT, 0  # a preposition
        return (units, len(text) - len(name) + size) if units else (NO_UNIT, 0)

    def currency_before(self, text: str) -> tuple[Units, int]:
        """Returns the currency whose symbol or code a text ends in, and how far from its end that starts."""
        name = text.rstrip(_GAP)
        if name[-1:].islower():
            return NO_UNIT, 0
        for size in (3, 2, 1):
            money, before = self._currencies.get(name[-size:]), name[-size - 1 : -size]
            if money and not (before.isalpha() and name[-1].isalpha()):
                return money, len(text) - len(name) + min(size, len(name))
        return NO_UNIT, 0

    def scale_at(self, text: str) -> tuple[frozenset[int], int]:
        """Returns what the word such as "million" that a text starts with multiplies by, and where it ends."""
        word = text.lstrip(_GAP)
        scales, size = self._scales.at_start(word)
        return scales, len(text) - len(word) + size


lexicon_of = cache(Lexicon)
