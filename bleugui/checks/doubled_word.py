"""A word that was typed twice."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import eq

import regex

from bleugui.checks.base import Context
from bleugui.checks.prose import TAG, ProseCheck, masked
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text

DOUBLED = Kind("doubled_word", "doubled", "Doubled word", "A word stands twice in a row.", Severity.MINOR)

# By language, the words that are never doubled, so that one of the two can go.
_NEVER = {
    "en": "the a an and of",
    "de": "und oder im am zum zur vom für von einer einem eines",
    "fr": "les des du et un une dans pour au aux à",
    "es": "el los las y en del al con por un",
    "it": "il gli del della nel con un di",
    "pt": "os um uma em do da com",
    "nl": "de een en",
    "sv": "och",
    "da": "og",
    "nb": "og",
    "pl": "w z i na",
    "cs": "v na do",
    "ru": "в на с к и по из для",
    "uk": "в на з і до для",
    "el": "και στο στην",
    "tr": "ve ile için",
    "id": "dan yang di dengan",
    "vi": "và của",
    "hi": "और में",
    "ar": "في على إلى",
    "he": "של על",
}
# By language, the words that its grammar doubles. In a language that is not here, any word may be doubled on purpose.
_SOUND = {
    "en": "had that this do her you it very so really much many far long no bye there",
    "de": "das sie es ihr euch uns sein ist war was sehr ganz ja nein wie haben werden",
    "fr": "nous vous faire en son ton là très si non bla",
    "es": "muy no sí que para",
    "it": "piano molto no sì così quasi appena via man poco pian subito",
    "pt": "se muito não que para como",
    "nl": "die dat je het zijn ze haar is was heel er u we",
    "sv": "det den om var är för så de en ett till på i med",
    "da": "det den der om var er for så de en et til på i med",
    "nb": "det den om var er for så de en et til på i med",
    "el": "σιγά πολύ το του της μου σου",
    "pl": "to nie tak bardzo",
    "cs": "se si je to ne",
    "ru": "да нет не что как то очень чуть еле есть",
    "uk": "так ні не що як то дуже",
    **dict.fromkeys(
        ("ca", "gl", "ro", "sk", "sl", "hr", "bs", "sr", "bg", "mk", "be"), "se si je da ca ce mai се си да"
    ),
    **dict.fromkeys(("fi", "et", "lt", "lv", "hu", "is"), "on se että az is að á"),
}
# Words that are doubled soundly only after these: "Nutzer, die die Regel kennen", "what it is is".
_SOUND_AFTER = {
    **dict.fromkeys(("die", "der", "den", "dem"), regex.compile(r"(?r)(?:(?:^|[.!?])\W*|[,(–] ?(?:\w+ ){0,2})\Z")),
    "is": regex.compile(r"(?i)\b(?:wh\w+|how|all|thing)\b"),
}
_LAUGHTER = regex.compile(r"(?:[hjxх][aeiouаеи])+h?|[ou]h|bla+h?|бла")
_AFTER_WORD = '.,;:!?…)"”“»،؟।'
_TAG = regex.compile(r"<[^<>]*+>|\[[^\[\]]*+\]")
_IN_WORD = r"\p{L}\p{M}\d'’\-"
_TWICE = regex.compile(
    rf"(?i)(?<![{_IN_WORD}./&])(\p{{L}}[\p{{L}}\p{{M}}]{{0,40}}+){TAG}*+ {TAG}*+(\1)(?![{_IN_WORD}/]|\.\w)"
)
_REPEATS = regex.compile(r"(?i)\b(\p{L}{2,40}+)\W{1,3}\1\b|(\p{Han}{1,2}|\p{Katakana}{2,3})[・、]?\2")
_STARTS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:])[^\w]{0,4}\Z")


def _has_twins(target: str) -> bool:
    """A quick sign that most segments fail."""
    words = target.lower().rstrip(_AFTER_WORD).replace(",", " ,").replace(". ", " . ").split()
    return any(map(eq, words, words[1:]))


@dataclass(frozen=True, eq=False)
class DoubledWordCheck(ProseCheck):
    kinds = (DOUBLED,)

    never: frozenset[str] = frozenset()
    sound: frozenset[str] | None = None

    def prepared(self, context: Context, delivered: Text) -> "DoubledWordCheck":
        language = "nb" if context.base_language in ("no", "nn") else context.base_language
        sound = frozenset(_SOUND[language].split()) if language in _SOUND else None
        return DoubledWordCheck(frozenset(_NEVER.get(language, "").split()), sound)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if not _has_twins(_TAG.sub("", target) if "<" in target or "[" in target else target):
            return ()
        defects = []
        for match in _TWICE.finditer(masked(target)):
            first, second = match.groups()
            # Capitals tell two words apart, as in "wir essen Essen". Only a source shows that Bora Bora is right.
            is_one_word = first == second or (first.istitle() and _STARTS_SENTENCE.search(target, 0, match.start()))
            is_name = second != second.lower() and not (source and second.istitle() and len(second) > 1)
            after = _SOUND_AFTER.get(second.lower())
            if after and self.sound and after.search(target[max(match.start() - 60, 0) : match.start()]):
                continue
            if is_one_word and not is_name and self._is_slip(second.lower(), source):
                is_certain = second in self.never and TAG not in match[0] and match[0] not in source
                message = f"“{second}” stands twice in a row."
                defects.append(Defect(DOUBLED, *match.span(), message, first if is_certain else None))
        return defects

    def _is_slip(self, word: str, source: str) -> bool:
        if word in self.never:
            return True
        if self.sound is None or word in self.sound or _LAUGHTER.fullmatch(word):
            return False
        return not _REPEATS.search(source)
