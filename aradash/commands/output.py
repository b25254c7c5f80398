"""The folder that `--out` names."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from aradash.commands.inputs import Inputs
from aradash.commands.terminal import CommandError, Terminal
from aradash.reports.files import extension, is_report, render, report_stem
from aradash.reports.subject import Subject


class ReportFolder:
    """A report replaces only an earlier run's report, and not even that if it is being checked."""

    def __init__(self, folder: Path, inputs: Inputs, terminal: Terminal) -> None:
        """Fails now, not after the analysis, if the folder cannot be written to."""
        self.folder, self.inputs, self.terminal = folder, inputs, terminal
        self._taken: set[str] = set()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise CommandError(self._failure(folder, error)) from error

    def write(self, subject: Subject, formats: Sequence[str], per_text: bool) -> list[str]:
        """Returns the line that says what was written, if anything was."""
        each_text: list[str | None] = list(subject.review.texts)
        jobs = [
            (kind, text_id)
            for kind in formats
            for text_id in (each_text if per_text or kind == "pan" else [None])
        ]
        written, failures = [], []
        with self.terminal.progress("cli.writing") as progress:
            for done, (kind, text_id) in enumerate(jobs):
                progress(done / len(jobs))
                path, data = self.folder, render(subject, kind, text_id)
                try:
                    path = self._free_path(report_stem(subject, text_id), kind)
                    path.write_bytes(data)
                    written.append(path)
                except OSError as error:
                    failures.append(self._failure(path, error))
        for failure in failures:
            self.terminal.complain(failure)
        t = self.terminal.t
        if len(written) > 1:
            return [t("cli.wrote_many", count=len(written), path=self.folder)]
        return [t("cli.wrote_one", path=path) for path in written]

    def _free_path(self, stem: str, kind: str) -> Path:
        stems = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        paths = (self.folder / f"{each}.{extension(kind)}" for each in stems)
        path = next(each for each in paths if self._is_free(each, kind))
        self._taken.add(path.name.casefold())
        return path

    def _is_free(self, path: Path, kind: str) -> bool:
        # Windows and macOS ignore the case of names.
        if path.name.casefold() in self._taken or self.inputs.holds(path):
            return False
        return not os.path.lexists(path) or is_report(path, kind)

    def _failure(self, path: Path, error: OSError) -> str:
        return self.terminal.t("cli.error.write", path=path, cause=error.strerror)
