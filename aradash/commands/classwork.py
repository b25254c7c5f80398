"""`aradash class`: who shares text with whom."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags
from aradash.commands.checking import check, formats
from aradash.commands.summaries import say_heading, say_matches
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.reports.subject import Subject
from aradash.reports.wording import percent, verdict_caution
from aradash.review import Settings
from aradash.style.verdict import Sensitivity

_PAIRS_SHOWN = 30


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_comparison(parser, t)
    flags.add_texts_and_reports(parser, t, per_text=False)
    flags.add_method(parser, t, flags.MATCHING_METHODS, method)
    flags.add_sensitivity(parser, t)
    parser.add_argument("--no-style", action="store_true", help=t("cli.help.no_style"))


def run(options: Namespace, terminal: Terminal) -> None:
    # A class's PAN files have no place for style.
    skip_style = options.no_style or formats(options, terminal) == ["pan"]
    style = None if skip_style else Sensitivity(options.sensitivity)
    subject, written = check(
        options, terminal, Settings(flags.method_settings(options, flags.MATCHING_METHODS), style)
    )
    cautions = set()
    for text in subject.review.texts.values():
        say_heading(terminal, subject, text)
        if text.sources or options.sources or options.collection:
            say_matches(terminal, subject, text.sources, "sources")
        say_matches(terminal, subject, text.classmates, "class")
        if text.analysis.style and (verdict := text.analysis.style.verdict):
            terminal.say(subject.style(text), indent=1)
            cautions.add(verdict_caution(verdict, terminal.t) if verdict.stretches else "")
    if subject.is_class:
        _say_class(terminal, subject)
    terminal.say("", *filter(None, cautions), subject.compared(), *written)


def _say_class(terminal: Terminal, subject: Subject) -> None:
    t, review, names = terminal.t, subject.review, subject.names
    terminal.say("", subject.class_answer(), *subject.assignment())
    if not review.pairs:
        return
    terminal.say(t("class.no_direction"), "", t("class.pairs"))
    for pair in review.pairs[:_PAIRS_SHOWN]:
        first, second = (
            f"{names[pair.first]} ({percent(pair.first_share)})",
            f"{names[pair.second]} ({percent(pair.second_share)})",
        )
        terminal.say(
            f"{t('class.and', first=first, second=second)}: {t('unit.words', count=pair.words)}", indent=1
        )
    if len(review.pairs) > _PAIRS_SHOWN:
        terminal.say(t("cli.more", count=len(review.pairs) - _PAIRS_SHOWN), indent=1)
    terminal.say("", t("class.groups"))
    for number, group in enumerate(review.groups, start=1):
        terminal.say(f"{number}. {t('list.separator').join(names[each] for each in group)}", indent=1)
