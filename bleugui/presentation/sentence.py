"""One segment in detail, a line per file, as HTML."""

from bleugui.analysis.results import Results
from bleugui.analysis.words import Difference, scored_text, word_differences
from bleugui.model.column import Column
from bleugui.model.sides import Side
from bleugui.presentation.colours import Colours
from bleugui.wording import plain


def sentence_bleu_text(results: Results, system: Column, row: int) -> str:
    if system.key not in results.comparison.statistics:
        return ""
    raw, normalized = (f"{score:.2f}" for score in results.comparison.sentence_bleu(system, row))
    return raw if raw == normalized else f"{raw} → {normalized}"


def difference_styles(colours: Colours) -> dict[Difference, str]:
    return {
        Difference.SAME: "",
        Difference.ADDED: f"color:{colours.good};text-decoration:underline;font-weight:bold;",
        Difference.DROPPED: f"color:{colours.bad};text-decoration:line-through;background-color:{colours.warning};",
    }


def differences_key(colours: Colours) -> str:
    looks = difference_styles(colours)
    dropped = f'<span style="{looks[Difference.DROPPED]}">only in the reference</span>'
    return f'{dropped} · <span style="{looks[Difference.ADDED]}">only in the translation</span>'


def differences_html(results: Results, system: Column, row: int, side: Side, colours: Colours) -> str:
    looks = difference_styles(colours)
    output, *references = (
        scored_text(results.comparison, column, row, side) for column in (system, *results.corpus.references)
    )
    pieces = word_differences(output, references)
    return "".join(f'<span style="white-space:pre-wrap;{looks[kind]}">{plain(text)}</span>' for text, kind in pieces)
