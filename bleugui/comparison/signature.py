"""The signature of a score: sacreBLEU's own, followed by whatever else was done to the text."""

from bleugui.comparison.project import Project
from bleugui.metrics import sacre
from bleugui.metrics.catalog import Metric
from bleugui.metrics.comet import label_of
from bleugui.metrics.counting import Both
from bleugui.quotes.normalize import name_rules
from bleugui.readers.decoding import codec_named
from bleugui.readers.repairs import Repair


def signature(metric: Metric, project: Project, tokenizer: str, references: str) -> Both[str]:
    settings = project.settings
    case, model = "lc" if settings.lowercase else "mixed", settings.comet_model
    own = {
        Metric.BLEU: f"case:{case}|eff:no|tok:{tokenizer}|smooth:exp",
        Metric.CHRF: f"case:{case}|eff:yes|nc:6|nw:0|space:no",
        Metric.CHRF_PLUS: f"case:{case}|eff:yes|nc:6|nw:2|space:no",
        Metric.TER: "case:lc|tok:tercom|norm:no|punct:yes|asian:no",
    }
    if metric is Metric.COMET:
        common = f"nrefs:1|model:{label_of(model)}|fp32"
    else:
        common = f"nrefs:{references}|{own[metric]}|version:{sacre.version()}"
    encodings = (column.origin.options.encoding for column in project.columns if column.origin)
    treatments: dict[str, list[str]] = {
        "enc": sorted({codec_named(encoding) for encoding in encodings if encoding}),
        "repair": [repair for repair in Repair if repair in settings.repairs],
        "align": ["manual"] if project.alignment else [],
    }
    common += "".join(f"|{name}:{','.join(values)}" for name, values in treatments.items() if values)
    return Both(f"{common}|quotes:none", f"{common}|quotes:{name_rules(settings.rules)}")
