"""Folders as people really hand them over, and what must come of each. The texts are the bundled example's."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bleugui.importing.assembly import assemble
from bleugui.importing.given import Given
from bleugui.importing.incoming import read_incoming
from bleugui.importing.sorting import sort_out
from bleugui.model.project import Project
from tests.formats import samples
from tests.tender import DOCUMENTS, LAYOUTS, SECOND_ROUND, SOURCE, TEXTS, put

REFERENCE = {code: TEXTS["reference", code] for code in ("de", "fr")}
ACME = {code: TEXTS["Dravik", code] for code in ("de", "fr")}
BRIO = {code: TEXTS["Felmor", code] for code in ("de", "fr")}
CORA = {code: TEXTS["Nuvrel", code] for code in ("de", "fr")}
# Model-written. The sentences of each pair say the same in two varieties of a language.
CHINESE = {
    "zh-Hans": ["请在出发之前检查刹车和车灯。", "我们的服务中心每天上午九点开门。"],
    "zh-Hant": ["請在出發之前檢查煞車和車燈。", "我們的服務中心每天上午九點開門。"],
}
PORTUGUESE = {
    "pt-BR": ["Verifique os freios antes de pegar o ônibus.", "Nossa equipe atende você pelo celular."],
    "pt-PT": ["Verifique os travões antes de apanhar o autocarro.", "A nossa equipa atende-o pelo telemóvel."],
}


@dataclass(frozen=True)
class Case:
    """`texts` is by language, and then by vendor. `told` are words that must stand in what is said of the files."""

    files: dict | Callable
    texts: dict
    told: tuple = ()
    is_asked: bool = False
    rounds: dict = field(default_factory=dict)
    under: str = "tender"

    def lay_out(self, root):
        folder = root / self.under
        folder.mkdir(parents=True)
        if callable(self.files):
            self.files(folder)
            return folder
        for name, content in self.files.items():
            if isinstance(content, list):
                put(folder / name, content)
            else:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder


def one_by_one(drops, project=None):
    """As the window takes them, if every question gets its default answer. Each drop is a list of paths."""
    project = project or Project()
    for paths in drops:
        project = assemble(project, sort_out(read_incoming(list(map(Given, paths))), project)).added_to(project)
    return project


def by_vendor(*codes):
    files = {"source/en.txt": SOURCE}
    for code in codes:
        files |= {
            f"reference/{code}.txt": REFERENCE[code],
            f"Acme/{code}.txt": ACME[code],
            f"Brio/{code}.txt": BRIO[code],
        }
    return files


def flat(*codes):
    return {name.replace("/", "."): text for name, text in by_vendor(*codes).items()}


def expected(*codes, **more):
    own = {"Reference": REFERENCE, "Acme": ACME, "Brio": BRIO} | more
    return {code: {name: texts[code] for name, texts in own.items() if code in texts} for code in codes}


def third(vendor, name, start=by_vendor, codes=("de", "fr")):
    files = start(*codes) | {name.format(code=code): CORA[code] for code in codes}
    return Case(files, expected(*codes, **{vendor: CORA}))


def second_round(first, second, **more):
    files = {name: text for name, text in by_vendor("de").items() if name != "Brio/de.txt"}
    more = {"told": ("new round",), "rounds": {"Brio": 2}} | more
    return Case(files | {first: BRIO["de"], second: SECOND_ROUND}, expected("de", Brio={"de": SECOND_ROUND}), **more)


def other_variety(texts):
    usual, other = texts
    files = {
        f"reference/{usual}.txt": texts[usual],
        f"Acme/{usual}.txt": texts[usual][::-1],
        f"Cora/{other}.txt": texts[other],
    }
    result = {
        usual.removesuffix("-BR"): {"Reference": texts[usual], "Acme": texts[usual][::-1]},
        other: {"Cora": texts[other]},
    }
    return Case(files, result, told=("not scored against that reference",), is_asked=True)


def in_documents(source, reference, vendor):
    files = {}
    for document, rows in DOCUMENTS.items():
        files[source.format(document=document)] = SOURCE[rows]
        for code in ("de", "fr"):
            files[reference.format(document=document, code=code)] = REFERENCE[code][rows]
            for who, texts in (("Acme", ACME), ("Brio", BRIO)):
                files[vendor.format(document=document, code=code, who=who)] = texts[code][rows]
    return Case(files, expected("de", "fr"))


def chapter(number, texts=ACME["de"], size=2):
    rows = slice(size * number, size * number + size)
    return samples.xliff(zip(range(size), SOURCE[rows], texts[rows], strict=True))


def job_ending_in(name, *told):
    files = {"Chapter 1.xlf": chapter(0, size=8), "Chapter 2.xlf": chapter(1, size=8), name: chapter(2, size=8)}
    return Case(files, {"de": {"job": ACME["de"]}}, told, is_asked=bool(told), under="job")


def laid_out(layout):
    texts = {code: {} for _, code in TEXTS}
    for (who, code), text in TEXTS.items():
        texts[code][who.replace("reference", "Reference")] = text
    return Case(lambda folder: LAYOUTS[layout](folder, SOURCE, TEXTS), texts)


def as_bytes(segments):
    return "".join(f"{segment}\n" for segment in segments).encode()


OLD_REFERENCE = [*CORA["de"][:12], *REFERENCE["de"][12:]]
SECOND_REFERENCE = {"told": ("A second one raises all scores",), "is_asked": True}
GLOSSARY = samples.xlsx(Terms=[["English", "German"], ["bike", "Rad"], ["lock", "Schloss"]])
BY_VENDOR = in_documents("source/{document}.txt", "reference/{document}_{code}.txt", "{who}/{document}_{code}.txt")
ONE_LINE_SHORT = Case(BY_VENDOR.files | {"Brio/web_de.txt": BRIO["de"][12:-1]}, {})
RETURNED_LIST = samples.xlsx(
    Summary=[["Kind"], ["Number"]],
    Errors=[["Source", "Translation"], *zip(SOURCE, ACME["de"], strict=True)],
    Counts=[["All"]],
)

CASES = {
    **{layout: laid_out(layout) for layout in LAYOUTS},
    "a second reference by number": Case(
        flat("de") | {"reference2.de.txt": OLD_REFERENCE}, expected("de"), **SECOND_REFERENCE
    ),
    "an old reference": Case(
        by_vendor("de") | {"reference/de_old.txt": OLD_REFERENCE}, expected("de"), **SECOND_REFERENCE
    ),
    "Gold Translations": third("Gold Translations", "Gold Translations.txt", flat, ["de"]),
    "Reference Ltd": third("Reference Ltd", "Reference Ltd.txt", flat, ["de"]),
    "Source One": third("Source One Translations", "Source One Translations.{code}.txt", flat),
    "Source One, without spaces": third("Source_One", "Source_One_{code}.txt", flat),
    "DE Lingua, in one folder": third("DE Lingua", "DE Lingua.{code}.txt", flat),
    "DE Lingua, in one language": third("DE Lingua", "DE Lingua/{code}.txt", codes=["de"]),
    **{
        vendor: third(vendor, f"{vendor}/{{code}}.txt")
        for vendor in (
            "Licensed Linguists",
            "Ref AG",
            "Ref SA",
            "DE Lingua",
            "de Vries",
            "IT Solutions",
            "Open Source MT",
            "eTranslation",
            "German Experts",
            "Original Words",
        )
    },
    "a vendor that is called Original": Case(
        by_vendor("de") | {"Original/de.txt": CORA["de"]},
        expected("de", Original=CORA),
        ("reads like a translation",),
        True,
    ),
    "a round by its version": second_round("Brio/de.txt", "Brio/de_v2.txt"),
    "rounds in folders": second_round("Brio/round 1/de.txt", "Brio/round 2/de.txt"),
    "dates with the month first": second_round("Brio/de_03-15-2026.txt", "Brio/de_04-02-2026.txt"),
    "dates with the day first": second_round("Brio/de_15.03.2026.txt", "Brio/de_02.04.2026.txt"),
    "dates that read two ways": second_round(
        "Brio/de_04-03-2026.txt", "Brio/de_02-05-2026.txt", told=("two ways",), is_asked=True
    ),
    "a vendor with only PDF files": Case(
        by_vendor("de") | {"Cora/de.pdf": b"%PDF-1.7"}, expected("de"), ("Cora/de.pdf: It was not read",)
    ),
    "an archive": Case(
        by_vendor("de", "fr")
        | {
            "Cora.zip": samples.zipped(
                {f"{code}.txt": as_bytes(CORA[code]) for code in CORA}
                | {"__MACOSX/._de.txt": b"x", "readme.txt": b"Hello"}
            )
        },
        expected("de", "fr", Cora=CORA),
        ("readme.txt: It is named like a note",),
    ),
    "another script": other_variety(CHINESE),
    "another region": other_variety(PORTUGUESE),
    "the reviewer's own copy": Case(
        by_vendor("de") | {"Acme/de.corrected.txt": CORA["de"]}, expected("de"), ("no delivery",)
    ),
    "the reviewer's own copy, in one folder": Case(
        flat("de") | {"Acme.de.corrected.txt": CORA["de"]}, expected("de"), ("no delivery",)
    ),
    "under ref_v2": Case(by_vendor("de", "fr"), expected("de", "fr"), under="ref_v2"),
    "in one folder under ref_v2": Case(flat("de"), expected("de"), under="ref_v2"),
    "under tr": Case({name.replace(".de", ""): text for name, text in flat("de").items()}, expected("de"), under="tr"),
    "deep under tr": Case(
        {name.replace("/de", "/a"): text for name, text in by_vendor("de").items()}, expected("de"), under="tr/tender"
    ),
    "a glossary": Case(by_vendor("de") | {"Glossary.xlsx": GLOSSARY}, expected("de")),
    "a returned list": Case(
        by_vendor("de") | {"Acme.xlsx": RETURNED_LIST}, expected("de"), ("no list with the ids of findings",)
    ),
    "a vendor returns the source": Case(
        by_vendor("de") | {"Acme/en.txt": SOURCE}, expected("de"), ("It is a copy of the source",)
    ),
    "documents by vendor": BY_VENDOR,
    "a vendor with a document's name in its own": Case(
        {name.replace("Brio", "Web Lingua"): text for name, text in BY_VENDOR.files.items()},
        {code: {"Reference": REFERENCE[code], "Acme": ACME[code], "Web Lingua": BRIO[code]} for code in ("de", "fr")},
    ),
    "documents by language": in_documents(
        "source/{document}.txt", "reference/{code}/{document}.txt", "{who}/{code}/{document}.txt"
    ),
    "documents in one folder": in_documents(
        "{document}.source.txt", "{document}.reference.{code}.txt", "{document}.{who}.{code}.txt"
    ),
    "documents with underscores": in_documents(
        "{document}_source.txt", "{document}_ref_{code}.txt", "{document}_{who}_{code}.txt"
    ),
    "documents by pair": in_documents(
        "{document}/src.txt", "en-{code}-{document}/ref.txt", "en-{code}-{document}/{who}.txt"
    ),
    "a folder for each document": in_documents(
        "{document}/source.txt", "{document}/reference/{code}.txt", "{document}/{who}/{code}.txt"
    ),
    "a job of chapters": Case(
        {f"chapter{n + 1:02}.xlf": chapter(n) for n in range(12)}, {"de": {"manual": ACME["de"]}}, under="manual"
    ),
    "a chapter that is called References": job_ending_in("References.xlf", "taken for a document"),
    "a bilingual chapter that is called Sources": job_ending_in("Sources.xlf", "taken for a document"),
    "a chapter that is called License": job_ending_in("License.xlf"),
    "a chapter that is called Sources": Case(
        {f"{name}.txt": ACME["de"][8 * n : 8 * n + 8] for n, name in enumerate(["Intro", "Rules", "Sources"])},
        {"de": {"job": ACME["de"]}},
        ("taken for a document",),
        is_asked=True,
        under="job",
    ),
    "a job with material to refer to": Case(
        {"a.xlf": chapter(0, size=8), "b.xlf": chapter(1, size=8), "Reference/last year.xlf": chapter(2, size=8)},
        {"de": {"job": ACME["de"][:16]}},
        ("belongs to none of the other files",),
        is_asked=True,
        under="job",
    ),
    "two manuals that share most of their text": Case(
        {
            f"Manual {name}.xlf": samples.xliff([(row, SOURCE[row], ACME["de"][row]) for row in rows])
            for name, rows in (("X100", range(18)), ("X200", range(6, 24)))
        },
        {"de": {"job": [*ACME["de"][:18], *ACME["de"][6:]]}},
        ("shares only part of its source",),
        is_asked=True,
        under="job",
    ),
    "two such manuals in a larger job": Case(
        {
            f"{name}.xlf": samples.xliff([(row, SOURCE[row], ACME["de"][row]) for row in rows])
            for name, rows in (("X100", range(12)), ("X200", range(4, 16)), ("Z", range(16, 24)))
        },
        {"de": {"job": [*ACME["de"][:12], *ACME["de"][4:]]}},
        under="job",
    ),
    "monthly newsletters of one length": Case(
        {f"News 2026-0{n + 1}-15.txt": ACME["de"][8 * n : 8 * n + 8] for n in range(3)},
        {"de": {"job": ACME["de"]}},
        under="job",
    ),
    "modules with files of one name and length": Case(
        {f"Module {n}/intro.txt": ACME["de"][8 * n : 8 * n + 8] for n in range(3)},
        {"de": {"job": ACME["de"]}},
        under="job",
    ),
    "two apps that share a file": Case(
        {f"{app}/help.xlf": chapter(n, size=8) for n, app in enumerate(["android", "ios"])}
        | {f"{app}/strings.xlf": chapter(2, size=8) for app in ("android", "ios")},
        {"de": {"job": [*ACME["de"][:8], *ACME["de"][16:], *ACME["de"][8:]]}},
        under="job",
    ),
    "a job of plain texts": Case(
        {f"{name}.txt": ACME["de"][rows] for name, rows in DOCUMENTS.items()}, {"de": {"job": ACME["de"]}}, under="job"
    ),
    "rivals' chapters, and no reference": Case(
        {
            f"{who}/part{n}.xlf": chapter(n, texts["de"], 8)
            for who, texts in (("Acme", ACME), ("Brio", BRIO))
            for n in range(3)
        },
        {"de": {"Acme": ACME["de"], "Brio": BRIO["de"]}},
    ),
}
