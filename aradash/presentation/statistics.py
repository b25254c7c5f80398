"""Several texts' statistics side by side."""

from collections.abc import Mapping, Sequence

from aradash.i18n import Translator, isolate, standing_alone
from aradash.presentation.blocks import Cell, Table
from aradash.text.statistics import Frequency, TextStatistics

_COUNTS = ("words", "numbers", "distinct_words", "letters")
# As in the paper's Table 1.
_WORD_LENGTHS = (1, 2, 3, 4)


def statistics_answer(statistics: Sequence[TextStatistics], t: Translator) -> str:
    words = t("unit.words", count=sum(each.words for each in statistics))
    return t("statistics.lead", texts=t("unit.texts", count=len(statistics)), words=words)


def statistics_table(
    statistics: Mapping[str, TextStatistics], t: Translator, anonymous: bool = False
) -> Table:
    """A column for each text, by its name. The notes say how it was counted."""
    texts = statistics.values()
    rows = {t(f"statistics.{name}"): [Cell.number(getattr(each, name)) for each in texts] for name in _COUNTS}
    rows[t("statistics.mean_word_length")] = [Cell.number(each.mean_word_length, ".2f") for each in texts]
    for length in _WORD_LENGTHS:
        rows[t("statistics.of_length", count=length)] = [_of_length(each, length) for each in texts]
    for n in sorted({n for each in texts for n in each.top_ngrams}):
        rows[t("statistics.commonest", n=n)] = [_commonest(each.top_ngrams[n]) for each in texts]
    return Table.of(
        t("statistics.title"),
        [t("statistics.measure"), *map(standing_alone, statistics)],
        [[measure, *cells] for measure, cells in rows.items()],
        t("statistics.rules"),
        t("statistics.without_names") if anonymous else "",
    )


def _of_length(statistics: TextStatistics, length: int) -> Cell:
    share = statistics.length_share(length)
    return Cell(f"{statistics.words_by_length.get(length, 0):,} ({share:.2%})", value=share)


def _commonest(ngrams: Sequence[Frequency]) -> Cell:
    if not ngrams:
        return Cell("–")
    top = ngrams[0]
    return Cell(f"{isolate(top.term)} · {isolate(top.latin)} · {top.occurrences:,}")
