"""Set one model-written text as PDFs, with every program and typeface at hand, for `benchmarks.reading`.

    python -m benchmarks.make_pdfs FOLDER [--thesis]

On Debian: apt install chromium libreoffice-writer texlive-xetex fontconfig fonts-dejavu-core fonts-kacst-one
fonts-noto-core fonts-sil-scheherazade. What is missing is named and left out.
"""

import argparse
import random
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import fontpkg
import typst

PROSE = (
    "تعتمد القرى الجبلية في معاشها على مياه الأمطار التي تجمعها في صهاريج محفورة في الصخر، ولا يكاد بيت "
    "يخلو من واحد منها. وقد لاحظ الباحثون أن الأهالي يقسمون الماء بينهم بحسب أعراف قديمة لم تكتب في أي "
    "سجل، لكنها تحظى باحترام الجميع؛ فلا يأخذ أحد أكثر من حصته، ولا يتأخر عن إصلاح القناة إذا جاء دوره.",
    "شملت الدراسة 248 أسرة في سبع قرى، واستغرق جمع البيانات عاما كاملا (من خريف 2021 إلى خريف 2022). "
    "واستخدم الفريق برنامج Excel لتفريغ الاستبانات، ثم حلل الإجابات وقارنها بملاحظاته الميدانية. وظهر أن "
    "الأسر الصغيرة أشد حرصا على الادخار، وأن الخلافات تكثر في أواخر الصيف حين يغيض الماء وتجف الآبار.",
    "قال أحد الشيوخ في مقابلة طويلة: «الماء أمانة في أعناقنا، ومن ضيعها ضيع أولاده». ويلخص هذا القول نظرة "
    "السكان إلى مواردهم، فهم لا يرونها ملكا خاصا يتصرفون فيه كيف شاؤوا، بل إرثا مشتركا تتعاقب عليه "
    "الأجيال. ولذلك فشلت محاولات تركيب العدادات، مع أنها نجحت في المدن المجاورة نجاحا ظاهرا لا ينكره أحد.",
    "ويوصي التقرير بإشراك المجالس المحلية في التخطيط لأي مشروع جديد، وبتخصيص منح لترميم المدرجات الزراعية "
    "التي هجرها أصحابها. كما يدعو إلى توثيق الخبرات المتوارثة قبل ضياعها، وإلى تعليمها للتلاميذ ضمن "
    "مقررات الجغرافيا والعلوم، حتى ينشأ جيل يفهم بيئته ويحسن الانتفاع بها من غير إسراف أو تقتير.",
    "خَرَجَ الْفَلَّاحُ إِلَى حَقْلِهِ مُبَكِّرًا، فَتَفَقَّدَ السَّاقِيَةَ وَنَظَّفَ مَجْرَاهَا، ثُمَّ جَلَسَ فِي ظِلِّ الشَّجَرَةِ "
    "يُعَلِّمُ ابْنَهُ كَيْفَ يَخْتَارُ الْبُذُورَ الْجَيِّدَةَ، وَمَتَى يَسْقِي الزَّرْعَ، وَلِمَاذَا تُتْرَكُ الْأَرْضُ سَنَةً لِتَسْتَرِيحَ.",
)
TABLE = (
    ("الصهريج", "حوض عميق يحفر في الصخر ويطلى بالجص ليحفظ ماء المطر طوال شهور الجفاف", "في كل بيت"),
    (
        "المدرج",
        "قطعة أرض مستوية يسندها جدار من الحجارة على سفح الجبل فتمسك التربة",
        "تزرع فيه الحبوب والبقول وبعض أشجار الفاكهة التي تتحمل البرد",
    ),
)
TYPEFACES = ("Amiri", "DejaVu Sans", "KacstOne", "Noto Naskh Arabic", "Noto Sans Arabic", "Scheherazade")
HEAD = "تقرير الموارد المائية"
THESIS_WORDS = 105_000


@dataclass(frozen=True)
class Job:
    paragraphs: tuple[str, ...]
    typeface: str
    font_file: Path
    columns: int
    folder: Path


def _run(job: Job, *command: str) -> bytes:
    subprocess.run(command, cwd=job.folder, check=True, capture_output=True)
    return (job.folder / "text.pdf").read_bytes()


def with_typst(job: Job) -> bytes:
    cells = ", ".join(f'"{cell}"' for row in TABLE for cell in row)
    source = (
        f'#set text(font: ("{job.typeface}", "Libertinus Serif"), lang: "ar", size: 14pt)\n'
        f'#set page(header: text(10pt)[{HEAD}], numbering: "1", columns: {job.columns})\n'
        "#set par(justify: true)\n"
        + "".join(f'#"{paragraph}"\n\n' for paragraph in job.paragraphs)
        + f"#table(columns: (auto, 1fr, 1fr), align: horizon, {cells})"
    )
    (job.folder / "text.typ").write_text(source, "utf-8")
    return typst.compile(
        str(job.folder / "text.typ"), font_paths=[str(job.font_file.parent)], ignore_system_fonts=True
    )


def with_chromium(job: Job) -> bytes:
    rows = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in TABLE)
    columns = job.columns if job.columns > 1 else "auto"
    (job.folder / "text.html").write_text(
        '<!doctype html><meta charset="utf-8">'
        f'<style>@font-face {{font-family: F; src: url("{job.font_file.as_uri()}")}}'
        f'</style><div dir="rtl" style="font: 14pt F; text-align: justify; columns: {columns}">'
        + "".join(f"<p>{paragraph}</p>" for paragraph in job.paragraphs)
        + f'<table border="1" width="100%">{rows}</table>',
        "utf-8",
    )
    options = ("--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={job.folder}")
    return _run(job, "chromium", *options, "--print-to-pdf=text.pdf", "text.html")


def with_libreoffice(job: Job) -> bytes:
    """From RTF. It justifies with strokes, as Word does."""
    start = r"\pard\rtlpar\qj\sa120\rtlch\af0\afs28\fs28 "
    borders = "".join(rf"\clbrdr{side}\brdrs" for side in "tlbr")
    cells = "".join(rf"\clvertalc{borders}\cellx{twips // job.columns}" for twips in (2400, 5400, 8000))
    source = (
        rf"{{\rtf1{{\fonttbl{{\f0 {job.typeface};}}}}\sectd\rtlsect\cols{job.columns}"
        rf"{{\header{start}{HEAD}\par}}"
        + "".join(rf"{start}{paragraph}\par" for paragraph in job.paragraphs)
        + "".join(
            rf"\trowd\rtlrow\trgaph100{cells}" + "".join(rf"{start}\intbl {c}\cell" for c in row) + r"\row"
            for row in TABLE
        )
        + "}"
    )
    (job.folder / "text.rtf").write_text("".join(c if c.isascii() else rf"\u{ord(c)}?" for c in source))
    profile = job.folder / "profile"
    shutil.copytree(job.font_file.parent, profile / "user" / "fonts", ignore=_other_files(job.font_file))
    return _run(
        job, "soffice", f"-env:UserInstallation={profile.as_uri()}", "--convert-to", "pdf", "text.rtf"
    )


def _other_files(wanted: Path) -> Callable[[str, list[str]], list[str]]:
    return lambda _, names: [name for name in names if name != wanted.name]


def with_xetex(job: Job) -> bytes:
    """It leaves the glyphs that a font substitutes without any meaning."""
    rows = "".join(
        " & ".join(rf"\leavevmode\beginR {cell}" for cell in reversed(row)) + r"\\\hline " for row in TABLE
    )
    (job.folder / "text.tex").write_text(
        r"\documentclass[12pt]{article}\TeXXeTstate=1\begin{document}\sloppy"
        rf'\font\arabicfont="[{job.font_file}]:script=arab" at 14pt\arabicfont\baselineskip=24pt '
        + "\n".join(rf"\noindent\beginR {_tex(paragraph)}\endR\par\medskip " for paragraph in job.paragraphs)
        + rf"\begin{{tabular}}{{|p{{4cm}}|p{{4cm}}|p{{2cm}}|}}\hline {rows}\end{{tabular}}\end{{document}}",
        "utf-8",
    )
    return _run(job, "xelatex", "-interaction=batchmode", "text.tex")


def _tex(paragraph: str) -> str:
    return " ".join(rf"{{\rmfamily {word}}}" if word.isascii() else word for word in paragraph.split())


# Each program, the command that it needs, and the numbers of columns that it sets.
PROGRAMS: dict[str, tuple[Callable[[Job], bytes], str | None, tuple[int, ...]]] = {
    "chromium": (with_chromium, "chromium", (1, 2)),
    "libreoffice": (with_libreoffice, "soffice", (1, 2)),
    "typst": (with_typst, None, (1, 2)),
    "xetex": (with_xetex, "xelatex", (1,)),
}


def font_file(typeface: str) -> Path | None:
    if typeface == "Amiri":
        return Path(fontpkg.path(typeface))
    pattern = f"{typeface}:weight=80:slant=0:width=100"
    found = subprocess.run(["fc-list", "-f", r"%{file}\n", pattern], capture_output=True, text=True).stdout
    return Path(min(found.splitlines())) if found else None


def thesis() -> tuple[str, ...]:
    """About 300 pages of the same words, in a seeded order."""
    words = " ".join(PROSE[:-1]).split()
    chance = random.Random(0)
    return tuple(" ".join(chance.choices(words, k=100)) + "." for _ in range(THESIS_WORDS // 100))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--thesis", action="store_true", help="one long file from each program, for timing")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    paragraphs = thesis() if options.thesis else PROSE * 2
    truth = "\n".join([*paragraphs, *(cell for row in TABLE for cell in row)])
    for program, (typeset, command, layouts) in PROGRAMS.items():
        for typeface in ("Noto Naskh Arabic",) if options.thesis else TYPEFACES:
            file = font_file(typeface)
            if file is None or (command and not shutil.which(command)):
                print(f"Left out: {program} with {typeface}")
                continue
            for columns in layouts[:1] if options.thesis else layouts:
                path = options.folder / f"{program}_{typeface.lower().replace(' ', '')}_{columns}.pdf"
                with TemporaryDirectory() as folder:
                    path.write_bytes(typeset(Job(paragraphs, typeface, file, columns, Path(folder))))
                path.with_suffix(".truth.txt").write_text(truth, "utf-8")


if __name__ == "__main__":
    main()
