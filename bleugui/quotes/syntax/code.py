"""Addresses, and the fragments of code that stand in prose with no delimiter around them."""

import re

from bleugui.model.characters import CHARACTERS
from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import ANY_STRING, LETTER, NAME, STRING, Scan, SyntaxRule

_NEW_WORD = rf"(?<!{LETTER})(?<!_)"

_ENDS_ADDRESS = rf"\s<>`´()\[\]\\\u3000-\u303f\uff00-\uff65{CHARACTERS}"
_HOST = r"[\w:@%-]++(?:\.[\w:@%-]++)*+"
# A mark belongs to a path only inside a word or around a parameter's value, so a quotation keeps its closing one.
_PATH_PART = (
    rf"""=(?:"[^\s"<>]{{0,200}}+"|'[^\s'<>]{{0,200}}+')|\([^\s()<>"]*+\)|['’](?={LETTER}|[_%/])"""
    rf"|(?!&(?:quot|apos|nbsp|[lg]t|[lrbs][a-z]quo|#\w+);)(?:[.,;:!?…*]++(?![{_ENDS_ADDRESS}]|$)"
    rf"|[^.,;:!?…*{_ENDS_ADDRESS}])"
)
_URL = rf"{_NEW_WORD}(?:[A-Za-z]{{2,12}}://|www\.)(?:{_HOST}|(?=/))(?:(?=[/?#])(?:{_PATH_PART})++)?"
_EMAIL = rf"{_NEW_WORD}{LETTER}(?:{LETTER}|[_.+-]|'(?={LETTER})){{0,63}}+@[\w-]{{1,63}}+(?:\.[A-Za-z0-9-]++)++"
_WINDOWS_PATH = rf"{_NEW_WORD}[A-Z]:\\(?:\w[\w .'()-]{{0,40}}+(?<![ '])\\|\\)*+\w*+"
# With no scheme, only an apostrophe inside makes an address or a path worth telling from prose.
_BARE_PATH = (
    rf"(?<![^\s(\"„“«])(?:(?:[a-z0-9-]{{1,63}}+\.){{1,4}}[a-z]{{2,6}}|~|/[a-z]{{1,20}}+)(?:/[\w.%-]{{1,60}}+){{1,12}}+"
    rf"'(?=\w{{1,40}}+(?:[/_-]|\.\w)|\w{{4}})(?:{_PATH_PART})++"
)
_ESCAPE = r"""\\(?:u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|["'`\\]|[nrt])"""

_SCALAR = r"(?:-?\d[\d.]{0,30}+|(?:true|false|null|True|False|None)\b)"
_ITEM = rf"(?:{STRING}|{_SCALAR}|\.\.\.|…|\[[^\[\]]*+\]|\{{[^{{}}]*+\}})"
_LIST = rf"\[\s*+(?:{_ITEM}\s*+,\s*+){{1,200}}+(?:{_ITEM}\s*+)?\]"
_ONE_ITEM = rf"""\[(?:"[^\s"]{{0,80}}+"|'[^\s']{{0,80}}+')\](?![(\[])|(?<=[\w\])])\[{STRING}\]"""
_CHARACTER_CLASS = r"\[\^[^\s\[\]]++\]"
_MEMBER = rf""""[a-z_$@][A-Za-z0-9_.-]{{0,60}}+": ?(?:{STRING}|{_SCALAR}|(?=[\[{{]))"""

_KEY = rf"{_NEW_WORD}(?:--?)?{NAME}(?:[.:-]{NAME}){{0,6}}+"
# With spaces, `Haus = "house"` is a gloss; a variable has a small first letter, an underscore or only capitals.
_VARIABLE = rf"{_NEW_WORD}(?=[a-z_]|[A-Z0-9]{{2,40}}\b|[A-Za-z]{{1,40}}[_.]\w){NAME}(?:\.{NAME}){{0,6}}+"
_ASSIGNMENT = rf"{_KEY}(?:=\$?{ANY_STRING}| ?(?:[=!]==?|[:+]=) ?{STRING})|{_VARIABLE} ?= ?{STRING}"
_CLOSES_AFTER_SIGN = re.compile(rf"[^=]++=+([{CHARACTERS}])(?!{LETTER}|[%$\\{{])")
_SPACED_AS_FRENCH = r'" [^"\n]{1,500}+(?<= )"'
_OPTION = rf"(?<=[\s(])(?:-[A-Za-z]|--[a-z][a-z-]{{1,40}}+) (?!{_SPACED_AS_FRENCH}){STRING}"
# A string with a prefix, as in f"{name}" and b'7', or one that touches its option, as in -d','.
_PREFIX = (
    r"(?![cdjlmnstoyCDJLMSTOI]'\w\w)"  # a word that has lost its vowel
    r"(?:(?<![^\s(\[{=,>：，（])(?:[A-Za-z]|[$@]{1,2}|u8|(?i:[bf]r|r[bf]))"
    r"|(?<![!-~À-ԯ])[bfru]|(?<![^\s(«“„‘'])-[A-Za-z])"
)
_PREFIXED = rf"""{_PREFIX}(?:"(?![ ,.;:)]\s?\w|[,.;:)] )(?:[^"\\\n]|\\.){{0,200}}+"|'[^\s']{{0,80}}+')(?!{LETTER})"""
_WITHIN_WORD = re.compile(
    rf"(?<={LETTER})(?<!\b[bfruBFRUNEX])(?<!\b[bfr][bfr])['’](?={LETTER})"
)  # but no string's start
_ARGUMENT = rf"[rbfu]?{STRING}|[A-Za-z0-9_.$]{{1,80}}+(?! [A-Za-z])|[ ,;=:+*/%<>!&|\[\]{{}}-]"
_ARGUMENTS = rf"\((?:{_ARGUMENT}|\((?:{_ARGUMENT}|\((?:{_ARGUMENT}){{0,60}}+\)){{0,60}}+\)){{0,120}}+\)"
_CALL = rf"{_NEW_WORD}{NAME}(?:\.{NAME}){{0,6}}+{_ARGUMENTS}"
_FORMULA = r"(?<![\w=])=[A-ZÀ-ÞĀ-žΑ-ΩЁ-Я][\w.]{1,40}+(?=\()"  # spreadsheets translate their functions' names
_IN_FORMULA = re.compile(rf"{STRING}|[()]")
_LONGEST_FORMULA = 500
_STYLE = rf"{_NEW_WORD}(?:font(?:-family)?|content|quotes): ?(?:{STRING}|[a-z0-9 ,.-]){{1,80}}+;"
# `word(s)`, and a name with its translation, as scripts without spaces write it.
_ASIDE = re.compile(r"""[A-Za-z]+\([A-Za-z0-9 -]+\)|[A-Z][A-Za-z0-9]*\(["'][^"'\x00-\x7f][^"']*["']\)""")

_OPERAND = r"(?:\d+|0x\w+|[a-zA-Z]|\w+_\w+|c(?:out|err|in))"
_LEFT_OPERAND = re.compile(rf"(?<![\w'’]){_OPERAND}\Z")
_SHIFT = re.compile(rf"(?:<<|>>){_OPERAND}\b(?![<>])")
_STREAM = re.compile(rf"(?:<< ?(?:{STRING}|[\w:.]++) ?){{1,40}}<< ?(?:{STRING}|[\w:.]++)(?=;)|<< {STRING}(?=;| <<)")
_HERE_DOCUMENT = re.compile(r"""<<-?(['"]?)[A-Z]{3,12}\1(?!\S)""")
# Only the word between them tells `<< and >>` from a quotation that is spaced as in French.
_CONJUNCTIONS = (
    "and|or|und|oder|bzw\\.|et|ou|y|o|e|i|a|en|of|och|og|eller|ja|tai|või|és|vagy|nebo|alebo|lub|oraz|ili|in|ali|ir|un"
    "|și|sau|ve|veya|dan|atau|và|hoặc|и|или|і|та|або|και|ή|و|أو|או|और|या|和|与|或|と|や|및|와|과|또는|[,/&、]"
)
_BOTH_NAMED = re.compile(rf"(?:<<,? (?:(?:{_CONJUNCTIONS}) )?>>|>>,? (?:(?:{_CONJUNCTIONS}) )?<<)")
_PAGER = re.compile(r"<<[^<>|]{1,40}\|[^<>]{1,80}>>")
_SPACED_PAIR = re.compile(r"<< \w{1,40} >>|>> \w{1,40} <<")


def _call(scan: Scan, call: Span) -> list[Span]:
    return [] if _ASIDE.fullmatch(scan.segment, *call) else [call]


def _is_in_quotation(scan: Scan, place: int, mark: str) -> bool:
    before = scan.segment[max(place - _LONGEST_FORMULA, 0) : place]
    return _WITHIN_WORD.sub("", before).count(mark) % 2 == 1


def _passed_over(match: Span) -> list[Span]:
    """No syntax, and the scan goes on inside the match."""
    return [Span(match.start + 1, match.start + 1)]


def _prefixed(scan: Scan, literal: Span) -> list[Span]:
    """In "plan B"/"plan C", the mark after the letter closes a quotation."""
    return _passed_over(literal) if _is_in_quotation(scan, literal.start, scan.segment[literal.end - 1]) else [literal]


def _assignment(scan: Scan, found: Span) -> list[Span]:
    """In "Name=" or "Exec=", the mark after the sign closes a quotation."""
    closing = _CLOSES_AFTER_SIGN.match(scan.segment, found.start, found.end)
    return _passed_over(found) if closing and _is_in_quotation(scan, found.start, closing[1]) else [found]


def _formula(scan: Scan, name: Span) -> list[Span]:
    depth = 0
    for part in _IN_FORMULA.finditer(scan.segment, name.end, name.end + _LONGEST_FORMULA):
        depth += (part[0] == "(") - (part[0] == ")")
        if not depth:
            return [Span(name.start, part.end())]
    return []


def _angles(scan: Scan, sign: Span) -> list[Span]:
    """Tells `<<` and `>>` as operators from typed guillemets."""
    text = sign.of(scan.segment)
    if text == scan.awaited_angles:
        scan.awaited_angles = ""
        return []
    found = _operator(scan, sign)
    if not found:
        scan.awaited_angles = ">>" if text == "<<" else "<<"
    return found


def _operator(scan: Scan, sign: Span) -> list[Span]:
    segment, (start, end) = scan.segment, sign
    before, after = segment[max(start - 1, 0) : start], segment[end : end + 1]
    if match := _BOTH_NAMED.match(segment, start) or _STREAM.match(segment, start):
        return [Span(*match.span())]
    if match := _PAGER.match(segment, start):
        scan.lone_angles.add(match.end() - 2)
        return [sign]
    if start in scan.lone_angles or after == "=" or before + after in ('""', "''", "()", "“”", "„“", "‘’"):
        return [sign]
    other = ">>" if segment[start] == "<" else "<<"
    if scan.has(other):
        # With both kinds about, only numbers and variables on both sides make an operator.
        is_between = _LEFT_OPERAND.search(segment[max(start - 40, 0) : start].rstrip(" "))
        is_shift = is_between and _SHIFT.match(segment[start:end] + segment[end : end + 40].lstrip(" "))
        return [sign] if is_shift and before == after == " " and not _SPACED_PAIR.match(segment, start) else []
    if match := _HERE_DOCUMENT.match(segment, start):
        return [Span(*match.span())]
    is_shift = _LEFT_OPERAND.search(segment[max(start - 40, 0) : start]) and _SHIFT.match(segment, start)
    return [sign] if is_shift or (before.isspace() and after.isspace()) else []


RULES = (
    SyntaxRule(f"{_URL}|{_EMAIL}|{_WINDOWS_PATH}|{_BARE_PATH}|{_ESCAPE}"),
    SyntaxRule(f"{_LIST}|{_ONE_ITEM}|{_CHARACTER_CLASS}|{_MEMBER}|{_OPTION}|{_STYLE}"),
    SyntaxRule(_ASSIGNMENT, _assignment),
    SyntaxRule(_PREFIXED, _prefixed),
    SyntaxRule(_FORMULA, _formula),
    SyntaxRule(_CALL, _call),
    SyntaxRule("<<(?![</]|[A-Za-z]{1,12}>(?!>)|[a-z]{1,12} [a-z]{1,20}=)|>>", _angles),
)
