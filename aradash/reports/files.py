"""A review as a file. Each format's module is imported only when it is asked for."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path, PurePosixPath

from aradash.i18n import Translator
from aradash.presentation.presenter import Presenter
from aradash.reading import ReadError
from aradash.review import Review
from aradash.text.file_names import safe_stem

FORMATS = ("pan", "json", "csv", "html", "pdf")


def render_report(
    review: Review,
    format: str,
    language: str,
    text_id: str | None = None,
    *,
    unreadable: Sequence[ReadError] = (),
) -> bytes:
    """The report on one text or, without `text_id`, on all. `unreadable` are the files that gave no text."""
    return render(Presenter(review, Translator(language), unreadable), format, text_id)


def report_name(presenter: Presenter, format: str, text_id: str | None = None) -> str:
    """A file name that is safe on Windows, macOS and Linux, and never that of the checked file."""
    stem = report_stem(presenter, text_id)
    if text_id and format != "pan":
        stem = presenter.t("report.file.text", name=stem)
    return f"{stem}.{extension(format)}"


def render(presenter: Presenter, format: str, text_id: str | None = None) -> bytes:
    """`render_report` for many reports on one review."""
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}")
    texts = presenter.review.texts
    chosen = list(texts.values()) if text_id is None else [texts[text_id]]
    return import_module(f"aradash.reports.as_{format}").render(presenter, chosen)


def is_report(path: Path, format: str) -> bool:
    """Whether a file is a report that AraDash wrote in this format."""
    try:
        return path.is_file() and import_module(f"aradash.reports.as_{format}").is_report(path.read_bytes())
    except OSError:
        return False


def report_stem(presenter: Presenter, text_id: str | None) -> str:
    if text_id is None:
        return presenter.t("report.file.class" if presenter.review.is_class else "report.file.all")
    path = PurePosixPath(presenter.references[text_id])
    # A student's name has no extension, whatever follows a dot in it.
    files = presenter.documents[text_id].files
    return safe_stem(path.name if files and all(each.name != str(path) for each in files) else path.stem)


def extension(format: str) -> str:
    return "xml" if format == "pan" else format
