"""Which words of a language start or end with an apostrophe. The forms are model-written."""

from functools import cache

import regex

# Patterns for whole words: those that lost their start, and those that lost their end.
_FORMS = {
    "af": ("n|k|t|s", "(?!)"),
    "cy": ("n[ae]|m[ae]|di|dw|da|mod|ch|chydig|nôl|lly|swn|sa|to", r"\w+[aeio]"),
    "da": ("(?!)", "ik|ha|ka|ska|vi|la|ta|gi|sku|ku|bli"),
    "de": (
        "ne[nmrs]?|[nr](?:auf|aus|über|unter)|rum|ran|rein",
        "hab|geh|sag|komm|mach|lass|hol|wart|glaub|denk|find|seh|steh|bleib|brauch|hör|hätt|wär|würd|könnt|ist|nich|is",
    ),
    "el": (
        r"ρθ\w+|ναι|μαι|σαι|χ(?:ω|ει|εις|ουμε|ετε|ουν|α|ε|αν)|[κπ]αν[αε]|λεγ[αε]|θελ[αε]|π[αε]|δώ|γώ|ταν|μουν",
        r"\w*[βγδζθκλμπρστφχ]|γι|ν",
    ),
    "en": (
        "em|till?|cause|cos|cuz|tis|twas|twere|twill|bout|round|neath|nuff|fraid|scuse|sup|kay|fore|gainst|tween|"
        "nother|burbs|hood|ello|ere|im|er|e|ave|ad|alf|ome",
        r"\w+[^\Waeiou]in|(?:go|do|be|see)in|o|ol|an|th|wi|t|lil|yo",
    ),
    "es": ("e|t[aá]|toy|tamos", "pa|na|to|\\w+[aí]o"),
    "fr": ("tit|tite|jour|soir|vec", r"\w*[^\Waeiouyéèàâêîôûsxtrnlzdcfmg]|[cdjlmnst]|qu|not|vot|pauv|aut"),
    "ga": ("s|sé|sí|na|fhios|bhfuil", "a|i|d|b|m"),
    "gd": ("s|g|n|m|na|nam|ga|gam", "a|th|bh|b|d|dh|do|gu"),
    "it": ("st[aoie]|n[ao]|o|e|ndrangheta|ndrin[ae]|nduja", "po|be|mo|ca|de|di|da|fa|va|sta|to|co|so|pe|a|e"),
    "mt": ("il|l|ma|hawn|hemm|hekk|kk", r"\w+[aou]"),
    "nl": ("s|t|n|k|m|r|ns|ie|em", "(?!)"),
    "pt": ("t[áôa]|tou|tava|tamos|cê|inda", "d|pr|p|co|minh|n"),
    "sv": ("(?!)", "(?!)"),
}
_ANY_LANGUAGE = ("em|tis|twas", "po")
# A decade, or a word without a vowel.
_ALWAYS_AT_START = r"\d0(?:-?\p{L}+)|(?-i:[bcdfghjklmnpqrstx])"
_GLOTTAL_STOP_IS_A_LETTER = frozenset({"haw", "sm", "to", "ty", "mi", "rar", "wls", "fud", "niu", "tkl", "rap", "mrq"})
_LONGEST_WORD = 30


@cache
def _patterns(language: str) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    starts, ends = _FORMS.get(language, _ANY_LANGUAGE)
    at_start = regex.compile(rf"(?:{starts}|{_ALWAYS_AT_START})(?!\w)", regex.IGNORECASE)
    return at_start, regex.compile(rf"\b(?:{ends})$")


def knows_elisions(language: str) -> bool:
    return language in _FORMS


def writes_okina(language: str) -> bool:
    return language in _GLOTTAL_STOP_IS_A_LETTER


def lost_its_start(text: str, start: int, language: str) -> bool:
    """Whether the word that starts here is one that follows an apostrophe."""
    return bool(_patterns(language)[0].match(text, start))


def lost_its_end(text: str, end: int, language: str) -> bool:
    """Whether the word that ends here is one that an apostrophe follows."""
    return bool(_patterns(language)[1].search(text[max(end - _LONGEST_WORD, 0) : end]))
