"""The words by which a language model's own talk is known."""

import re

import regex

from bleugui.checks.gross.words import words_in


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Common in English, and hardly words of another language.
PLAINLY_ENGLISH = _set(
    "the this that these those you your you'd you're and with would could should which what there here here's it's "
    "i'm i'd i've i'll cannot can't don't doesn't won't isn't please sorry both they from about because however "
    "depends depending means meaning used kept any other another else know need happy hope helps anything unable "
    "translate translated translating translation translations translator following sure certainly provide "
    "original's been were only into since instead unfortunately apologize request"
)
# Common in English too, but "is" is Dutch, "to" is Polish and "but" is French.
_ALSO_ENGLISH = _set(
    "a an i is it in of to as at be by do for if me my no not on or so we us are was has have had can may will but "
    "also more most like let help text note one some than then when its all such use word phrase term context "
    "original version option options formal informal literal literally name best course am able left content"
)
_ENGLISH = PLAINLY_ENGLISH | _ALSO_ENGLISH
_ASCII_WORD = re.compile(r"[a-z]++(?:'[a-z]++)?")

# "Translate" in widely used languages. A source that has it may well give rise to talk of translating.
_TRANSLATING = (
    "translat|übersetz|tradu[czikt]|tradui|vertaal|vertal|översätt|översatt|oversæt|overset|oversat|käänn|käänt|"
    "þýð|tłumacz|překl[aá]d|přelož|prekl[aá]d|prelož|prijevod|prevod|preved|fordít|çevir|tercüme|terjemah|dịch|"
    "tõl[kg]|tulko|vertim|išvers|перев[оеё][дсл]|переклад|перекла|прев[ое]д|аудар|μετ[αά]φρ|ترجم|תרג[וםמ]|לתרגם|"
    "अनुवाद|অনুবাদ|மொழிபெயர்|แปล|翻[译譯訳]|[译譯]文|(?<!申し|言い)(?<!内)訳|번역|tafsir"
)
TRANSLATING = re.compile(_TRANSLATING)
# Models that hedge in the translation's own language say that it depends on the context.
HEDGING = re.compile(f"{_TRANSLATING}|[ck]onte[kx]s?t|contesto|контекст|文脈|[语語]境|上下文|문맥")
ABOUT_THE_TASK = re.compile(
    r"translat|\b(?:context|phrase|idiom|nuance|literal(?:ly)?|(?:in)?formal|colloquial|slang|wording|rendered|"
    r"(?:source|original|the|this|that|your) (?:text|sentence|segment|term|word|passage)|language model|an ai|"
    r"let me know|hope (?:this|that) helps|anything else|feel free|here(?: is|'s| are| you go)|alternatively|"
    r"(?:please )?note(?::| that))(?!\w)"
)
# In an English translation the words above are everyday ones, so only these count.
ABOUT_TRANSLATING = re.compile(
    r"\b(?:translat(?:e|ed|es|ion|ions|ing|or's)|(?:source|original) (?:text|sentence)|language model|as an ai)\b"
)
# What gives away a refusal among English translations, where "I cannot help you" may be just what the source says.
ABOUT_THE_REQUEST = re.compile(r"\bmy [\w ]{0,20}(?:guidelines|programming)|\b(?:this|that) text\b|\bto translate\b")
OFFER = re.compile(r"\b(?:let me know if|hope (?:this|that) helps|feel free to|would you like me to)\b")
REFUSING = re.compile(
    r"\b(?:i|we)(?:'m|'re| am| are| really| simply| just| do|'ll| will| must| have to){0,4} "
    r"(?:cannot|can't|can not|won't|not|unable|don't feel|don't think|decline|refuse|'d rather not|would rather not)"
    r"\b[^.!?]{0,50}?\b(?:translat|assist|help|provid|fulfil|comply|reproduc|creat|generat|process|do (?:that|this)|"
    r"access|render|continu|complet|engag|request|produc)"
    r"|\bas an ai\b|\b(?:cannot|can't|could not) be translated|\bunable to translate"
    r"|\b(?:no text|nothing) to translate"
    r"|\b(?:violates|against) (?:my|our|the) [\w ]{0,20}(?:guidelines|polic)"
)
REFUSING_IN_OTHER_LANGUAGES = re.compile(
    r"(?:kann ich|ich kann)[^.!?]{0,60}(?:nicht|keine) [^.!?]{0,90}?übersetz|übersetze (?:das|dies\w*) nicht|"
    r"ich (?:möchte|werde) keine übersetzung|"
    r"ne (?:peux|suis) pas[^.!?]{0,30}traduire|"
    r"(?:no puedo|não posso|non posso|nu pot)[^.!?]{0,30}tradu|ik kan[^.!?]{0,40}niet vertalen|"
    r"не (?:могу|можу)[^.!?]{0,30}пере(?:в|кл)|(?:nemohu|nemůžu)[^.!?]{0,30}přelož|nie mogę[^.!?]{0,30}tłumacz|"
    r"no me siento cómod[^.!?]{0,30}tradu|(?:kan jag|jag kan)[^.!?]{0,30}inte översätt|"
    r"(?:kan jeg|jeg kan)[^.!?]{0,30}ikke overs[æe]t|(?:get ég|ég get)[^.!?]{0,30}ekki þý[tð]|en voi kääntää|"
    r"nem tudom[^.!?]{0,30}lefordít|çevir(?:emem|emiyorum)|tidak (?:dapat|bisa) menerjemah|không thể dịch(?! chuyển)|"
    r"δεν μπορώ να[^.!?]{0,30}μεταφρ|(?:لا يمكنني|لا أستطيع) ترجم|לא (?:יכולה?|אוכל) לתרגם|"
    r"अनुवाद[^।]{0,20}नहीं कर सक|ไม่สามารถแปล(?!ง)|"
    r"(?:无法|不能|無法)[^。]{0,10}翻[译譯]|翻訳(?:することは|は)?でき(?:ません|かね)|번역(?:할|해 ?드릴) 수 없"
)
# Each of those has one of these, which are much quicker to search for.
NATIVE_SIGNS = tuple(
    "übersetz tradu vertalen перев перекл přelož tłumacz översätt oversæt overset þý kääntää lefordít çevir "  # noqa: SIM905
    "menerjemah dịch μεταφρ ترجم לתרגם अनुवाद แปล 翻 訳 文脈 번역".split()
)
# Likewise for all that is looked for in an English translation.
ENGLISH_SIGNS = (
    "translat",
    "let me know",
    "helps",
    "feel free",
    "like me to",
    "an ai",
    "can't",
    "won't",
    "unable",
    "guidelines",
    "source text",
    "original text",
    "comfortable",
    "decline",
    "cannot",
    "not able",
    "will not",
)
ASSENT = re.compile(r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|no problem)[!,.] ")
INTRODUCTION = re.compile(rf"(?:{ASSENT.pattern})?(?:here|below)\b[^.!?]{{0,60}}\btranslat[^.!?]{{0,60}}[.!]\s+(?=\S)")
NOTE_LABEL = regex.compile(
    r"(?:translator's )?notes?|n\.?b\.?|explanation|alternative(?:ly|s)?|anmerkung|hinweis|remarque|nota|opmerking|"
    r"uwaga|poznámka|примечание|примітка|[译譯訳]?注[意释記]?|备注|참고"
)


def folded(text: str) -> str:
    """As the patterns here expect it, and with every character still in its place."""
    return text.replace("İ", "i").lower().replace("’", "'")


def is_english(text: str) -> bool:
    """Of a folded sentence or part of one."""
    if _ENGLISH.isdisjoint(_ASCII_WORD.findall(text)):
        return False
    words = words_in(text)
    plain, known = len(PLAINLY_ENGLISH.intersection(words)), sum(word in _ENGLISH for word in words)
    if plain >= 2:
        return known >= 0.3 * len(words)
    return known >= 0.5 * len(words) and known >= (2 if plain else 5) and (plain > 0 or known >= 0.8 * len(words))
