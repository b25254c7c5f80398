"""A review's lines on the terminal."""

from aradash.commands.terminal import Terminal
from aradash.reports.subject import Subject
from aradash.reports.wording import percent
from aradash.review import Evidence, TextReview

_SOURCES_SHOWN = 5


def say_heading(terminal: Terminal, subject: Subject, text: TextReview) -> None:
    """The text's name, and what must stand wherever its results do."""
    terminal.say(
        f"{subject.names[text.document.id]}  ({subject.t('unit.words', count=len(text.document.tokens))})"
    )
    cautions = subject.identical(text) + subject.warnings(text) + subject.disguise(text)
    terminal.say(*(f"! {line}" for line in cautions), indent=1)


def say_matches(terminal: Terminal, subject: Subject, evidence: Evidence | None, scope: str) -> None:
    terminal.say(subject.headline(evidence, scope), indent=1)
    if evidence is None:
        return
    t = subject.t
    terminal.say(*subject.other_kinds(evidence), indent=1)
    for source in evidence.sources[:_SOURCES_SHOWN]:
        name, matches = subject.names[source.source_id], t("unit.matches", count=source.matches)
        terminal.say(f"{percent(source.share):>6}  {name}  ({matches})", indent=2)
    if len(evidence.sources) > _SOURCES_SHOWN:
        terminal.say(t("cli.more", count=len(evidence.sources) - _SOURCES_SHOWN), indent=2)
