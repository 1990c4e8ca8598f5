"""Which language a text is in. The model takes a second and 80 MB, so it is loaded on the first question."""

from functools import cache
from threading import Lock
from typing import Any

import numpy as np

_LOCK = Lock()
_LONGEST = 400  # characters. More would only make the model surer of small differences.
_LABELS = {"nb": "no", "fil": "tl"}
_RULED_OUT = 0.01  # the probability below which a text is not in a language
_NEIGHBOURS = 0.9  # the overlap of two languages' letter sequences from which they cannot be told apart
_NO_LANGUAGE = "zxx"


@cache
def _loaded() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _model() -> Any:
    with _LOCK:
        return _loaded()


def _label(locale: str) -> str:
    base = locale.split("-")[0]
    return _LABELS.get(base, base)


@cache
def _overlap(first: str, second: str) -> float:
    """Bhattacharyya's coefficient of the two languages as the model knows them, each in its closest script."""
    model = _model()

    def roots(label: str) -> Any:
        columns = [index for index, each in enumerate(model.nb_classes) if each == label]
        return np.exp(model.nb_ptc[:, columns].astype(np.float32) / 2)

    return float((roots(first).T @ roots(second)).max())


def is_in(text: str, locale: str) -> bool:
    """Whether this language, or one too close to tell from it, is the likeliest."""
    model, expected = _model(), _label(locale)
    found = model.classify(text[:_LONGEST])[0]
    return found == expected or (expected in model.nb_classes and _overlap(found, expected) >= _NEIGHBOURS)


def likeliest_language(text: str) -> str:
    return str(_model().classify(text[:_LONGEST])[0])


def probability(text: str, locale: str) -> float:
    return float(dict(_model().rank(text[:_LONGEST])).get(_label(locale), 0))


def other_language(text: str, locale: str) -> tuple[str, float] | None:
    """The likeliest language and its probability, if the expected one is known and can be ruled out."""
    model, expected = _model(), _label(locale)
    if expected not in model.nb_classes:
        return None
    ranking = model.rank(text[:_LONGEST])
    found, probability = ranking[0]
    if found == _NO_LANGUAGE or dict(ranking)[expected] >= _RULED_OUT * probability:
        return None
    return None if _overlap(found, expected) >= _NEIGHBOURS else (found, probability)
