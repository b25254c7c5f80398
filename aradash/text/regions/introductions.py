"""Words that name a source in the sentence itself: «يقول الجاحظ», «وفقًا للجابري», "Smith (2004) argues"."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.text.document import Document
from aradash.text.lexicon import rarity, stem_ids
from aradash.text.regions.citations import YEAR, find_citations
from aradash.text.regions.memory import per_document
from aradash.text.regions.words import Vocabulary, Words, words_of
from aradash.text.stop_words import STOP_WORDS

_LONGEST_INTRODUCTION = 24
_SHORT_NAME, _LONGEST_NAME = 3, 6
# Further from a verb such as «يرى», «أن» belongs to another clause.
_MOST_WORDS_TO_THAT = 12
# How far a quotation may stand from an introduction that ends in a colon or "that", and from any other.
_SLACK_WHEN_OPENED, _SLACK = 2, 10
# «ويضيف:» points to the source that was last named, if that was no further back than this.
_MOST_WORDS_TO_LAST_SOURCE = 300
# A word rarer than about one in 35,000 is taken for a name.
_NAME_RARITY = 10.5

# Whoever is the subject of these is being quoted.
_SAYING = (
    "قال قالت يقول تقول قول لقول كقول بقول مقولة يضيف تضيف أضاف يستطرد يردف يصرح أنشد "
    "عرفه عرفها يعرفه يعرفها عرفته عرفتها وصفه وصفها يصفه يصفها ذكره قاله يقوله أورده تعبير"
)
# The word after these may as well be their object, as in «يُعرَّف التعلم بأنه», so it must look like a name.
_REPORTING = (
    "يرى ترى رأى يذكر تذكر ذكر ذكرت يشير تشير أشار أشارت يؤكد تؤكد أكد أكدت يعرف تعرف عرف عرفت يصف تصف وصف "
    "كتب كتبت يكتب يذهب تذهب ذهب يوضح توضح أوضح أوضحت يبين بينت يعتقد يعتبر اعتبر يلاحظ لاحظ يزعم زعم يقرر "
    "يروي روى ينقل نقل يورد أورد يخلص خلص خلصت توصل توصلت أظهرت كشفت يعلق علق يفسر يلخص يعبر أفاد أفادت "
    "صرح صرحت يتابع قضت حكمت قررت أفتى"
)
_ACCORDING = "وفق وفقا طبقا حسب بحسب تبعا استنادا نقلا according selon après"
_FOUND_IN = "جاء جاءت ورد وردت"
# These follow the source's name.
_AFTER_THE_NAME = (
    "بقوله بقولها قائلا قائلة قوله says said writes wrote argues argued states stated notes noted observes "
    "observed claims explains defines describes suggests concludes concluded maintains reports found puts "
    "écrit dit affirme souligne explique définit estime déclare précise"
)
_VERBS = Vocabulary(" ".join([_SAYING, _REPORTING, _ACCORDING, _FOUND_IN, _AFTER_THE_NAME]))
_SAYS, _ACCORDS, _IS_FOUND, _FOLLOWS_NAME = map(Vocabulary, (_SAYING, _ACCORDING, _FOUND_IN, _AFTER_THE_NAME))

_NOBODY = Vocabulary(
    "البعض بعض بعضهم أحد أحدهم إحدى آخر آخرون الآخر الآخرون الناس كثير كثيرون الكثير الكثيرون العديد عدد "
    "الجميع قائل القائل رجل الرجل المرء الإنسان قوم فريق العلماء علماء الباحثون باحثون الخبراء خبراء "
    "المؤرخون النقاد الفقهاء الدراسات دراسات الأبحاث المصادر التقارير "
    "some many people one someone experts researchers scholars studies critics certains on i what"
)
_LAST_NAMED = Vocabulary(
    "الكاتب الكاتبة المؤلف المؤلفة الباحث الباحثة الراوي الناقد he she they il elle author"
)
_OPENS_NAME = Vocabulary(
    "ابن أبو أبي عبد الدكتور الدكتورة د الأستاذ الأستاذة الشيخ الإمام العلامة القاضي الحافظ الفيلسوف المفكر "
    "الأديب المؤرخ الشاعر صاحب كتاب كتابه معجم المعجم لسان القاموس الموسوعة موسوعة تقرير منظمة وزارة محكمة "
    "المحكمة المشرع مجلة صحيفة جريدة موقع محمد أحمد محمود مصطفى إبراهيم حسن حسين عمر خالد يوسف سعيد مالك"
)
_BEFORE_SUBJECT = re.compile(
    r"(?:(?:في|الي|عن|علي) (?:ذلك|هذا)(?: (?:الصدد|السياق|الشان|المعني))? |ايضا |كذلك |لنا |هنا |كل من |to "
    r"|(?:ل|الي|عن) (?!ان ))*"
)
_DATED_NAME = re.compile(rf"(?:(?!عام |سنه |في |ان |منذ |ت )\D\S* ){{1,{_LONGEST_NAME}}}(?={YEAR} )")
_THAT = frozenset(["ان", "انه", "انها", "بان", "بانه", "بانها", "فان", "that", "que", "qu"])
_LOOKING_BACK = frozenset(["كما", "حد", "هكذا", "ما", "as", "comme"])


class Introduction(NamedTuple):
    words: range
    is_opened: bool
    """It ends in a colon or "that", so what follows is the source's."""
    is_dated: bool
    """It gives a year in brackets, as in «ويرى الجابري (1991)»."""
    looks_back: bool
    """As in «كما يقول الجاحظ»: what comes before may be the source's too."""


def introduction_to(document: Document, word: int) -> Introduction | None:
    """The introduction that leads up to this word."""
    earlier = find_introductions(document, range(word - _LONGEST_INTRODUCTION - _SLACK, word))
    if not earlier:
        return None
    last = earlier[-1]
    words, stop = words_of(document), last.words.stop
    sentence_end = words.sentences.after(stop if stop in words.colons else stop - 1)
    slack = _SLACK_WHEN_OPENED if last.is_opened else _SLACK
    return last if word <= stop + slack and word < sentence_end else None


def find_introductions(document: Document, stretch: range) -> list[Introduction]:
    """Those whose verb is among these words, in order. «يرى البعض» names nobody, and is none."""
    reader = _reader(document)
    return [found for verb in reader.verbs_in(stretch) if (found := reader.introduction(verb))]


@per_document
def _reader(document: Document) -> "_Reader":
    return _Reader(words_of(document), [citation.words.start for citation in find_citations(document)])


class _Reader:
    """Reads around a verb when first asked. A name is a range of words, empty if there is none."""

    def __init__(self, words: Words, cited_at: list[int]) -> None:
        self.words, self._cited_at = words, cited_at
        self._verbs = words.places(_VERBS)
        self._read: dict[int, tuple[range, int | None]] = {}

    def verbs_in(self, stretch: range) -> list[int]:
        return self._verbs[bisect_left(self._verbs, stretch.start) : bisect_left(self._verbs, stretch.stop)]

    def introduction(self, verb: int) -> Introduction | None:
        words = self.words
        name, opening = self._name_and_opening(verb)
        if not name and opening and self._points_back(verb, opening) and self._follows_source(verb):
            name = range(verb, verb + 1)
        if not name:
            return None
        first, accords = min(verb, name.start), words[verb] in _ACCORDS
        return Introduction(
            range(first, opening or max(verb + 1, name.stop)),
            is_opened=bool(opening) or accords,
            is_dated=words[name.stop - 1].isdigit(),
            looks_back=not opening
            and (accords or words[first - 1] in _LOOKING_BACK or words[verb].isascii()),
        )

    def _name_and_opening(self, verb: int) -> tuple[range, int | None]:
        if verb not in self._read:
            opening = self._opening_after(verb)
            self._read[verb] = self._name_before(verb) or self._name_after(verb, opening), opening
        return self._read[verb]

    def _follows_source(self, verb: int) -> bool:
        earlier = range(verb - _MOST_WORDS_TO_LAST_SOURCE, verb)
        is_cited = bisect_left(self._cited_at, earlier.start) < bisect_left(self._cited_at, verb)
        return is_cited or any(self._name_and_opening(each)[0] for each in reversed(self.verbs_in(earlier)))

    @cached_property
    def _is_rare(self) -> NDArray[np.bool_]:
        return rarity(stem_ids(self.words.tokens)) >= _NAME_RARITY

    def _opening_after(self, verb: int) -> int | None:
        """The first word after the introduction's colon or "that"."""
        words = self.words
        limit = min(words.sentences.after(verb), verb + _LONGEST_INTRODUCTION)
        colon = words.colons.after(verb)
        while colon <= limit and words[colon].isdigit() and words[colon - 1].isdigit():
            colon = words.colons.after(colon)  # Between a year and a page.
        reach = limit if words[verb] in _SAYS else min(limit, verb + _MOST_WORDS_TO_THAT)
        for stop, word in enumerate(words.phrase(verb + 1, min(colon, reach)).split(), verb + 2):
            if word in _THAT:
                return stop
        return colon if colon <= limit and colon < len(words) else None

    def _name_after(self, verb: int, opening: int | None) -> range:
        words, verb_word = self.words, self.words[verb]
        limit = opening or words.sentences.after(verb)
        if verb_word in _FOLLOWS_NAME and not verb_word.isascii():
            return range(0)
        if verb_word in _IS_FOUND:
            is_named = opening and words[verb + 1] in ("في", "عن", "عند") and self._is_name(verb + 2)
            return range(verb + 2, verb + 3) if is_named else range(0)
        subject = words.match(_BEFORE_SUBJECT, verb + 1, min(limit, verb + _LONGEST_NAME)) or verb + 1
        if subject >= limit or words[subject] in _NOBODY or words.gap(subject).strip(" (\u200e\u200f"):
            return range(0)
        year = words.match(_DATED_NAME, subject, min(limit, subject + _LONGEST_NAME + 1))
        if year and "(" in words.text[slice(*words.tokens.span(verb, year + 1))]:
            return range(subject, year + 1)
        if words[subject] in _LAST_NAMED:
            subject += 1
            is_named = subject < limit and self._is_name(subject)
        elif verb_word in _ACCORDS:
            # «وفقًا لمعايير الجودة» names nobody; a name is followed by a pause.
            is_named = self._is_name(
                subject, is_expected=bool(words.gap(subject + 1).strip()) or bool(opening)
            )
        elif verb_word in _SAYS and (opening or "قول" in verb_word or "قال" in verb_word):
            is_named = words[subject] not in STOP_WORDS or (
                words[subject] == "علي" and subject + 1 == opening
            )
        else:
            is_named = self._is_name(subject)
        return range(subject, subject + 1) if is_named else range(0)

    def _name_before(self, verb: int) -> range:
        """As in «والجاحظ يقول:», «وعبّر الجاحظ عن ذلك بقوله» and "Smith (2004) argues"."""
        words = self.words
        if words[verb - 1].isdigit() and words.gap(verb) == ") " and not words.gap(verb - 1).isspace():
            return range(verb - 1, verb)
        is_late = words[verb] in _FOLLOWS_NAME
        if not (is_late or verb + 1 in words.colons or words[verb + 1] in _THAT):
            return range(0)
        reach = _LONGEST_NAME if is_late and not words[verb].isascii() else _SHORT_NAME
        before = range(max(words.sentences.before(verb), verb - reach), verb)
        if any(words[word] in _NOBODY for word in before):
            return range(0)
        is_expected = is_late or words[verb] in _SAYS
        return next((range(word, verb) for word in before if self._is_name(word, is_expected)), range(0))

    def _points_back(self, verb: int, opening: int) -> bool:
        """As in «ويقول في موضع آخر:» and «ويرى المؤلف أن»."""
        words = self.words
        if words[verb + 1] in _LAST_NAMED or words[verb - 1] in _LAST_NAMED:
            return True
        says = words[verb] in _SAYS or words[verb] in _FOLLOWS_NAME
        return says and opening in words.colons and words[verb + 1] not in _NOBODY

    def _is_name(self, word: int, is_expected: bool = True) -> bool:
        """Where a name is expected, a rare word is taken for one."""
        words = self.words
        spelled = words[word]
        if not spelled.isalpha() or any(
            spelled in each for each in (STOP_WORDS, _NOBODY, _LAST_NAMED, _VERBS)
        ):
            return False
        if not words.tokens.arabic[word]:
            return words.text[words.tokens.starts[word]].isupper()
        is_nisba = spelled.startswith(("ال", "لل", "وال", "فال")) and spelled.endswith("ي")
        opens_name = spelled in _OPENS_NAME or spelled.removeprefix("ل") in _OPENS_NAME
        return opens_name or is_nisba or (is_expected and bool(self._is_rare[word]))
