"""What the name of a file, a folder, a sheet or a column says of roles, languages and rounds."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from bleugui.formats.catalog import FORMATS
from bleugui.formats.role_words import role_of_heading
from bleugui.locales import base_of, known_locale, locales, unmistakable_locale
from bleugui.model.column import Role

_BEFORE, _AFTER = r"(?<![^\W_])", r"(?![^\W_])"
_SCRIPT = r"(?:[-_](?i:hans|hant|latn|cyrl|arab|deva))?"
_WITH_REGION = rf"[A-Za-z]{{2,3}}{_SCRIPT}(?:[-_](?:r?[A-Za-z]{{2}}|419))?"
_CODES = re.compile(rf"{_BEFORE}(?=({_WITH_REGION}){_AFTER})")
_WORDS = re.compile(rf"{_BEFORE}[^\W\d_]+{_SCRIPT}{_AFTER}")
_JOINED = re.compile(rf"{_BEFORE}([A-Za-z]{{2}})2([A-Za-z]{{2}}){_AFTER}")
_JOINT = re.compile(r"(?i)[-_]|[-_ ]to[-_ ]| ?(?:->|[>→–]) ?")
_ROUND = re.compile(
    rf"""(?ix) {_BEFORE} (?: (?:v|ver|version|r|rev|revision|round|delivery)[-_. ]?\d+(?:\.\d+)*
    | (?:\d+(?:st|nd|rd|th)|second|third)[-_ ](?:round|delivery)
    | (?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d | \d\d?[-_.]\d\d?[-_.](?:19|20)\d\d
    | (?:copy|kopie|copie)(?:\ \d+)? | final | revised | corrected | fixed | updated
    | (?:corrections?|fixes)(?:[-_ ]only)?(?:[-_ ]?\d+)? | korrekturen ) {_AFTER} | \(\d+\)"""
)
_SUFFIXES = frozenset({".txt", ".zip", ".xls", ".xml", ".json"}).union(*(each.suffixes for each in FORMATS))
_EDGES = " ._-–,"
_ALSO_WORDS = frozenset(
    ["am", "an", "as", "be", "do", "go", "he", "hi", "id", "is", "it", "me", "my", "no", "or", "so", "to"]
)
_CODES_AND_WORDS = frozenset(
    ["ara", "ben", "cat", "dan", "est", "hin", "lav", "lit", "nob", "pol", "por", "ron", "spa", "tam", "tur", "vie"]
)
_CONTENTS = re.compile(r"(?i)^(ref|reference|src|source)[-_ ](?:translations|files|texts|documents)\b")
_ROLE_NUMBER = re.compile(r"(?:[-_. ]?\d+|[-_. ][A-Za-z]|(?<=[a-z])[A-Z])$")  # as in reference2, ref.A and refB
_GLOSSARY = re.compile(
    r"(?i)glossa[ri]|glos+[aá]rio|term[-_ ]?(?:base|bank|list)|terminolog|глоссарий|用語集|术语表"
    r"|do[-_ ]?not[-_ ]?translate|(?<![a-z])(?:dnt|terms)(?![a-z])"
)
_WMT = re.compile(r"(.*?)\.?\b[a-z]{2,3}(?:_\w+)?-[a-z]{2,3}(?:_\w+)?\.(ref|src|hyp)(?:\.(.+))?\.[^.]+(?:\.gz)?")
_WMT_ROLES = {"ref": Role.REFERENCE, "src": Role.SOURCE, "hyp": Role.SYSTEM}


class Mention(NamedTuple):
    """A language, or two, at one place in a name."""

    start: int
    end: int
    target: str
    source: str | None = None
    is_sure: bool = True  # false of two letters inside a name, which may as well be a word or somebody's initials


class WmtName(NamedTuple):
    test_set: str
    role: Role
    system: str | None


def wmt_name(path: Path) -> WmtName | None:
    """Of a file such as `test.en-de.hyp.Online-B.de`."""
    match = _WMT.fullmatch(path.name)
    return WmtName(match[1], _WMT_ROLES[match[2]], match[3]) if match else None


def folder_names(parts: Iterable[str]) -> tuple[str, ...]:
    """An archive is named like the folder that it would unpack to."""
    return tuple(part[:-4] if part.lower().endswith(".zip") else part for part in parts)


def stem_of(path: Path) -> str:
    """The name less its format's suffix. That of `ref.de` is a language, and stays."""
    name = Path(path.name.removesuffix(".gz"))
    return name.stem if name.suffix.lower() in _SUFFIXES else name.name


@cache
def _language_names() -> dict[str, str]:
    return {name.casefold(): code for code, name in locales().items() if len(code) == 2}


def _is_region(language: str, region: str) -> bool:
    """Whether `pt-br` is one locale, as opposed to two languages such as `de-en`."""
    from babel.core import get_global
    from babel.languages import get_official_languages

    spoken = get_global("territory_languages")
    if region.upper() not in spoken:
        return region == "419"
    if (language.islower() and region.isupper()) or not known_locale(region) or language.lower() == region.lower():
        return language.lower() != "en" or not known_locale(region) or region.isupper()
    official = {code.split("_")[0] for code in get_official_languages(region.upper(), de_facto=True)}
    return language.lower() in official - {"en"}


def _stands_out(name: str, start: int, end: int) -> bool:
    """Whether a language's code or name is set off from the rest, as in `de`, `Acme.de` or `Acme_DE_v2`."""
    word, before, after = name[start:end], without_round(name[:start]), without_round(name[end:]).strip(")]")
    if not word.isalpha():  # `pt_BR` is a locale, and `my_MT` is not
        return word[:2].casefold() not in _ALSO_WORDS or word[2].isalpha() or "-" in (known_locale(word) or "")
    if not (before or after) or (name[:start][-1:] in ("", ".") and name[end:][:1] in ("", ".")):
        return True
    if word.casefold() in _language_names():
        return word.istitle() and (not after or " " not in name[max(start - 1, 0) : end + 1])
    return not after and name[start - 1] != " " and word.casefold() not in _ALSO_WORDS


def _single_mentions(name: str) -> Iterator[Mention]:
    end = 0
    regional = {match.start(): match[1] for match in _CODES.finditer(name)}
    for match in _WORDS.finditer(name):
        word = match[0]
        if match.start() < end:
            continue
        longer = regional.get(match.start(), word)
        language, *_, region = [*re.split("[-_]", longer), ""][: None if longer == word else -1]
        has_region = longer != word and (len(language) == 2 or (region.isupper() and unmistakable_locale(language)))
        if has_region and _is_region(language, region[-3 if region == "419" else -2 :]):
            word = longer
        is_code = len(language) == 2 and word.casefold() != "mt"
        locale = known_locale(word) if is_code else _language_names().get(word.casefold()) or unmistakable_locale(word)
        if word in _CODES_AND_WORDS and name[end : match.start()] in ("-", "_") and end:
            locale = known_locale(word)  # after `eng`, `spa` is Spanish
        if locale:
            end = match.start() + len(word)
            yield Mention(match.start(), end, locale, is_sure=_stands_out(name, match.start(), end))


@lru_cache(maxsize=4096)
def mentions_in(name: str) -> tuple[Mention, ...]:
    """As in `en-de`, `Acme_RU`, `pt_BR`, `en-US_de-DE` or `English to German`."""
    found: list[Mention] = []
    for mention in _single_mentions(name):
        last = found[-1] if found else None
        if last and last.end == mention.start - 1 and name[mention.start : mention.end] == "to":
            continue
        if last and not last.source and _JOINT.fullmatch(name[last.end : mention.start]):
            are_words = {last.target, mention.target} <= _ALSO_WORDS  # as in `as-is`
            found[-1] = Mention(last.start, mention.end, mention.target, last.target, is_sure=not are_words)
        else:
            found.append(mention)
    for match in _JOINED.finditer(name):
        if (source := known_locale(match[1])) and (target := known_locale(match[2])):
            found.append(Mention(*match.span(), target, source))
    return tuple(sorted(found))


def _tidy(name: str) -> str:
    """Without the separators and brackets that are left where \\0 stands for something that was cut out."""
    name = re.sub(r"[(\[][\0 ]*[)\]]", "\0", name)
    parts = [part.strip(_EDGES) for part in name.split("\0")]
    return ".".join(filter(None, parts))


def language_in(name: str) -> str | None:
    """Returns the target language that a file's name gives beyond doubt."""
    sure = [mention for mention in mentions_in(stem_of(Path(name))) if mention.is_sure]
    return max(reversed(sure), key=lambda mention: bool(mention.source)).target if sure else None


def without_mentions(name: str, mentions: Sequence[Mention]) -> str:
    for mention in reversed(mentions):
        name = f"{name[: mention.start]}\0{name[mention.end :]}"
    return _tidy(name)


@lru_cache(maxsize=8192)
def plain_name(name: str) -> str:
    """Returns it without languages, versions and dates."""
    return without_round(without_mentions(name, mentions_in(name)))


def role_of_name(name: str, languages: Collection[str] | None = None) -> Role | None:
    """Returns the role that is the whole name, less language, version and date. `Source One` and `Ref AG` have none.

    Two letters after a space count as a language only if they are among `languages`, since `Ref SA` is a company.
    """
    mentions = mentions_in(name)
    if languages is not None:
        mentions = tuple(each for each in mentions if each.is_sure or base_of(each.target) in languages)
    rest = _CONTENTS.sub(r"\1", without_round(without_mentions(name, mentions)))
    rest = _ROLE_NUMBER.sub("", rest) if len(rest) > 3 else rest
    roles = {role_of_heading(word, strict=True) for word in name_words(rest) if word not in ("text", "file")}
    if roles == {Role.REFERENCE, Role.SYSTEM}:  # as in `reference translation`
        return Role.REFERENCE if rest.casefold().endswith("translation") else None
    return roles.pop() if len(roles) == 1 and Role.LABEL not in roles else None


def is_glossary_name(path: Path) -> bool:
    return bool(_GLOSSARY.search(path.name)) or path.suffix.lower() == ".tbx"


def name_words(name: str) -> dict[str, str]:
    """As they are spelled, by their form in lower case."""
    return {word.casefold(): word for word in re.findall(r"[^\W_]+", name)}


def without_words(name: str, words: str) -> str:
    for word in name_words(words).values():
        name = re.sub(f"(?i){_BEFORE}{word}{_AFTER}", "\0", name, count=1)
    return _tidy(name)


@lru_cache(maxsize=8192)
def without_round(name: str) -> str:
    """Bravo, from `Bravo v2`, `Bravo_round2`, `Bravo (1)` or `Bravo 2026-03-01`."""
    return _tidy(_ROUND.sub("\0", name))


def round_order(name: str, *, month_first: bool = False) -> list[tuple[int, ...]] | None:
    """Sorts a vendor's files from the first to the latest. A word such as "final" comes after any number.

    Returns `None` if a date in it cannot be read with the day and the month in this order.
    """
    order = []
    for mark in _ROUND.findall(name):
        numbers = [int(digits) for digits in re.findall(r"\d+", mark)] or [10**9]
        if len(numbers) == 3 and numbers[2] > 1900:
            month, day = numbers[:2] if month_first else numbers[1::-1]
            if month > 12:
                return None
            numbers = [numbers[2], month, day]
        elif len(numbers) == 1 and 19000000 < numbers[0] < 21000000:
            numbers = [numbers[0] // 10000, numbers[0] // 100 % 100, numbers[0] % 100]
        order.append(tuple(numbers))
    return order


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """What two spellings of one vendor's name have in common."""
    return "".join(filter(str.isalnum, (without_round(name) or name).casefold())) or name
