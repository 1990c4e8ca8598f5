"""Finding a term in a text, through inflection, compounds and scripts without spaces."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Generic, TypeVar

import regex
import Stemmer

from bleugui.locales import base_of
from bleugui.model.spans import Span

T = TypeVar("T")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Katakana}ー"
# Where words are not set apart, each character is one. A run of katakana is a word, or ポート would be in レポート.
_WORD = regex.compile(rf"[\p{{Katakana}}ーｰﾞﾟ]+|[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:\+\+|#)?")
_IS_UNSPACED = regex.compile(f"[{_UNSPACED}]").search
_HANGUL = regex.compile(r"\p{Hangul}{2}")
_BETWEEN_WORDS = regex.compile(r"[\s\-‐‑'’/&・.]?|\s+|\s[&/-]\s")
_MARKS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}])\p{Mn}+|[\xad&]")
_VERB_ENDING = regex.compile(r"(?<=[\p{Han}\p{Katakana}ー])(?:する|\p{Hiragana})$|(?<=...)ー$|(?<=..)[하되]?다$")
_LAST_VOWELS = regex.compile(r"(?<=...)(?:[aeiouyаеиіоуыэюяєьй]{1,2}|ти|ть|ה|ة)$")
_ENGLISH_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ied": ["y"], "ed": ["", "e"], "ing": ["", "e"]}
_STEMMED_AS = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr", "ms": "id"}
_WITHOUT_COMPOUNDS = ("en", "fr", "es", "it", "pt", "ca", "gl", "ro")
_WITH_FIRM_STEMS = (*_WITHOUT_COMPOUNDS, "de", "nl", "da", "sv", "nb", "nn", "no", "")
_PARTICLES = regex.compile(r"(zurück|zusammen|hinzu|herunter|hoch|ab|an|auf|aus|ein|fest|frei|mit|vor|zu)(.{3,}en)")
_DERIVED = regex.compile(r"(?<=....)(?:ung|ier)$")  # Prüfung and prüfen, importieren and Import
_REMEMBERED = 200_000  # words


@lru_cache(_REMEMBERED)
def _folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).casefold().replace("i\u0307", "i").replace("ı", "i")


def _bare(text: str) -> str:
    """Without accents, which come and go with endings, and without the & that marks a menu's key."""
    return text.replace("&", "") if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text))


class LanguageForms:
    """How the words of one language change."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.inflects_names = code not in _WITH_FIRM_STEMS
        self._stem: Callable[[str], str] | None = None
        if code != "en":  # its stemmer takes "operation" for "operate", and misses "menus"
            with suppress(KeyError):  # there is none for this language
                self._stem = Stemmer.Stemmer(_STEMMED_AS.get(code, code), 0).stemWord
        self.keys = lru_cache(_REMEMBERED)(self._keys)
        self._roots = lru_cache(_REMEMBERED)(self._roots_of)

    def key(self, word: str) -> str:
        """Returns what all forms of a term's word have among their `keys`."""
        word = _folded(word)
        if self.code == "en":
            return word
        return self._stem(word) if self._stem else _LAST_VOWELS.sub("", word)

    def _keys(self, word: str) -> tuple[str, ...]:
        """Returns the key of each word that this may be a form of."""
        word = _folded(word)
        if self.code != "en":
            cuts = () if self._stem else (word[:-cut] for cut in (1, 2, 3) if len(word) - cut > 3)
            return tuple(dict.fromkeys([self.key(word), *cuts]))
        found = [word]
        for ending, bases in _ENGLISH_ENDINGS.items():
            if word.endswith(ending) and len(rest := word.removesuffix(ending)) > 1 + (ending != "s"):
                found += [rest + base for base in bases]
                found += [rest[:-1]] if rest[-1] == rest[-2] and ending in ("ed", "ing") else []
        return tuple(found)

    def _roots_of(self, term: str) -> list[tuple[str, str]]:
        """Returns the key and the bare stem of each word of a term, apart from small ones such as "de"."""
        words = _WORD.findall(term.replace("&", ""))
        roots = []
        for word in [each for each in words if len(each) > 2 or not each.islower()] or words:
            key, whole = self.key(word), _bare(_folded(word))
            stem = whole[: max(len(_bare(key)), 4 if len(whole) > 4 else 3)]
            roots.append((key, _DERIVED.sub("", stem) if self.code == "de" else stem))
        return roots

    def _has_word(self, key: str, stem: str, words: list[str], keys: set[str]) -> bool:
        if key in keys:
            return True
        if self.code == "en":
            return not keys.isdisjoint(self.keys(key))  # the term is a plural
        if self.code not in _WITH_FIRM_STEMS and len(stem) > 3:
            stem = stem[:-1]  # папка and папок, kauppa and kaupan
        if self.code in _WITHOUT_COMPOUNDS:
            return any(word.startswith(stem) and len(word) <= len(stem) + 4 for word in words)
        if len(stem) < 4:  # so short a stem is found within any word
            return any(word.startswith(stem) or stem in word[-len(stem) - 2 :] for word in words)
        return any(stem in word for word in words)

    def uses_any(self, terms: Iterable[str], text: str) -> bool:
        """Whether the text has one of these terms in any form. In doubt it has, so that a finding is rarely wrong."""
        folded = _folded.__wrapped__(text).replace("&", "").replace("\xad", "")
        found = _WORD.findall(folded)
        keys, words = {key for word in found for key in self.keys(word)}, _bare(" ".join(found)).split()
        for term in terms:
            if _IS_UNSPACED(term):
                if _VERB_ENDING.sub("", "".join(_WORD.findall(_folded(term)))) in "".join(found):
                    return True
            elif all(self._has_word(*root, words, keys) for root in self._roots(term)):
                return True
            elif self.code == "de" and (parts := _PARTICLES.fullmatch(term)):  # auswählen, and "wählen Sie … aus"
                particle, stem = _bare(parts[1]), self._roots(parts[2])[0][1]
                joined = (f"{particle}ge{stem}", f"{particle}zu{stem}", *[stem] * (particle in words))
                if any(word.startswith(joined) for word in words):
                    return True
        return False


@cache
def language_of(locale: str) -> LanguageForms:
    return LanguageForms(base_of(locale))


class TermIndex(Generic[T]):
    """Finds terms as whole words, in a time that does not depend on how many there are."""

    def __init__(self, language: LanguageForms, terms: Iterable[tuple[str, T]]) -> None:
        self._language = language
        self._terms: dict[str, tuple[tuple[str, T], ...]] = {}  # by the keys of their words, each with a space after it
        self._beginnings: set[str] = set()
        for term in terms:
            path, text = "", term[0]
            for word in text.split() if text.isascii() and text.replace(" ", "").isalnum() else _WORD.findall(text):
                path += language.key(word) + " "
                self._beginnings.add(path)
            self._terms[path] = (*self._terms.get(path, ()), term)
        self._first_keys = {path[:-1] for path in self._beginnings if path.count(" ") == 1}

    def _starting_at(self, first: int, words: list[regex.Match[str]], text: str) -> Iterator[tuple[Span, str, T]]:
        paths, start = [""], words[first].start()
        if start and _HANGUL.match(text, start - 1):
            return
        for place in range(first, len(words)):
            keys = self._language.keys(words[place][0])
            paths = [longer for path in paths for key in keys if (longer := f"{path}{key} ") in self._beginnings]
            if not paths:
                return
            span = Span(start, words[place].end())
            for term, value in (each for path in paths for each in self._terms.get(path, ())):
                is_joined = all(
                    _BETWEEN_WORDS.fullmatch(gap := text[left.end() : right.start()]) or gap in term
                    for left, right in zip(words[first:place], words[first + 1 :], strict=False)
                )
                if is_joined and (not term.isupper() or span.of(text)[: len(term)].isupper()):  # IT is not "it"
                    yield span, term, value

    def find(self, text: str) -> list[tuple[Span, str, T]]:
        """Returns each place of each term, even where they overlap."""
        if not self._terms:
            return []
        keys, first, words = self._language.keys, self._first_keys, list(_WORD.finditer(text))
        starts = (place for place, word in enumerate(words) if not first.isdisjoint(keys(word[0])))
        return [found for place in starts for found in self._starting_at(place, words, text)]
