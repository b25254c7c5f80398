"""A review as a file. Each format's module is imported only when it is asked for."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path, PurePosixPath

from aradash.i18n import Translator
from aradash.reading import ReadError
from aradash.reports.subject import Subject
from aradash.review import Review

FORMATS = ("pan", "json", "csv", "html", "pdf")

_UNSAFE = re.compile(r'[<>:"/\\|?*\ufffd]|^[.-]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)
# File systems allow 255 bytes; the rest is for a number and the extension.
_LONGEST_STEM_BYTES = 230


def render_report(
    review: Review,
    format: str,
    language: str,
    text_id: str | None = None,
    *,
    unreadable: Sequence[ReadError] = (),
) -> bytes:
    """The report on one text or, without `text_id`, on all. `unreadable` are the files that gave no text."""
    return render(Subject(review, Translator(language), unreadable), format, text_id)


def report_name(review: Review, format: str, language: str, text_id: str | None = None) -> str:
    """A file name that is safe on Windows, macOS and Linux, and never that of the checked file."""
    subject = Subject(review, Translator(language))
    stem = report_stem(subject, text_id)
    if text_id and format != "pan":
        stem = subject.t("report.file.text", name=stem)
    return f"{stem}.{extension(format)}"


def render(subject: Subject, format: str, text_id: str | None = None) -> bytes:
    """`render_report` for many reports on one review."""
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}")
    texts = subject.review.texts
    chosen = list(texts.values()) if text_id is None else [texts[text_id]]
    return import_module(f"aradash.reports.as_{format}").render(subject, chosen)


def is_report(path: Path, format: str) -> bool:
    """Whether a file is a report that AraDash wrote in this format."""
    try:
        return path.is_file() and import_module(f"aradash.reports.as_{format}").is_report(path.read_bytes())
    except OSError:
        return False


def report_stem(subject: Subject, text_id: str | None) -> str:
    if text_id is None:
        return subject.t("report.file.class" if subject.is_class else "report.file.all")
    stem = PurePosixPath(subject.references[text_id]).stem
    return _UNSAFE.sub("_", stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip()) or "_"


def extension(format: str) -> str:
    return "xml" if format == "pan" else format
