"""Words that name a source in the sentence itself: «يقول الجاحظ», «وفقًا للجابري», "Smith (2004) argues"."""

import re
from bisect import bisect_left
from typing import NamedTuple

from aradash.text.document import Document
from aradash.text.lexicon import rarity, stem_ids
from aradash.text.regions.citations import YEAR, find_citations
from aradash.text.regions.memory import per_document
from aradash.text.regions.words import Vocabulary, Words, words_of
from aradash.text.stop_words import STOP_WORDS

_LONGEST_INTRODUCTION = 24
_LONGEST_NAME = 6
# How far a quotation may stand from an introduction that ends in a colon or "that", and from one that doesn't.
_SLACK_WHEN_OPENED, _SLACK = 2, 10
# «ويضيف:» points to the source that was last named, if that was no further back than this.
_MOST_WORDS_TO_LAST_SOURCE = 300
# A word rarer than about one in 20,000 is taken for a name.
_NAME_RARITY = 10

# Whoever is the subject of these is being quoted.
_SAYING = (
    "قال قالت يقول تقول قول لقول كقول بقول مقولة يضيف تضيف أضاف يتابع يستطرد يردف صرح صرحت يصرح أنشد "
    "عرفه عرفها يعرفه يعرفها عرفته عرفتها وصفه وصفها يصفه يصفها ذكره قاله يقوله أورده تعبير"
)
# The word after these may as well be their object, as in «يُعرَّف التعلم بأنه», so it must look like a name.
_REPORTING = (
    "يرى ترى رأى يذكر تذكر ذكر ذكرت يشير تشير أشار أشارت يؤكد تؤكد أكد أكدت يعرف تعرف عرف عرفت يصف تصف وصف "
    "كتب كتبت يكتب يذهب تذهب ذهب يوضح توضح أوضح أوضحت يبين بينت يعتقد يعتبر اعتبر يلاحظ لاحظ يزعم زعم يقرر "
    "يروي روى ينقل نقل يورد أورد يخلص خلص خلصت توصل توصلت أظهرت كشفت يعلق علق يفسر يلخص يعبر أفاد أفادت"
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
    "some many people one someone experts researchers scholars studies critics certains on"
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
    introductions, words = find_introductions(document), words_of(document)
    index = bisect_left(introductions, word, key=lambda introduction: introduction.words.start)
    if not index:
        return None
    last = introductions[index - 1]
    if last.is_opened:
        return last if word <= last.words.stop + _SLACK_WHEN_OPENED else None
    return last if word < min(last.words.stop + _SLACK, words.sentences.after(last.words.start)) else None


@per_document
def find_introductions(document: Document) -> list[Introduction]:
    """In order. Those that name nobody, such as «يرى البعض», are left out."""
    words = words_of(document)
    verbs = words.places(_VERBS)
    if not verbs:
        return []
    reader = _Reader(words)
    cited_at = [citation.words.start for citation in find_citations(document)]
    introductions: list[Introduction] = []
    for verb in verbs:
        stop = reader.opening_after(verb)
        name = reader.name_before(verb) or reader.name_after(verb, stop)
        if not name and stop and reader.points_back(verb, stop):
            earlier = bisect_left(cited_at, verb)
            sources = [*cited_at[earlier - 1 : earlier], *(each.words.start for each in introductions[-1:])]
            if any(verb - source <= _MOST_WORDS_TO_LAST_SOURCE for source in sources):
                name = range(verb, verb + 1)
        if name:
            first = min(verb, name.start)
            accords = words[verb] in _ACCORDS
            looks_back = not stop and (accords or words[first - 1] in _LOOKING_BACK or words[verb].isascii())
            is_opened = bool(stop) or accords
            stop = stop or max(verb + 1, name.stop)
            introductions.append(
                Introduction(range(first, stop), is_opened, words[name.stop - 1].isdigit(), looks_back)
            )
    return sorted(introductions, key=lambda introduction: introduction.words.start)


class _Reader:
    """The parts of an introduction around its verb. A name is a range of words, empty if there is none."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._is_rare = rarity(stem_ids(words.tokens)) >= _NAME_RARITY

    def opening_after(self, verb: int) -> int | None:
        """The first word after the introduction's colon or "that"."""
        words = self.words
        limit = min(words.sentences.after(verb), verb + _LONGEST_INTRODUCTION)
        colon = words.colons.after(verb)
        while colon <= limit and words[colon].isdigit() and words[colon - 1].isdigit():
            colon = words.colons.after(colon)  # Between a year and a page.
        for stop, word in enumerate(words.phrase(verb + 1, min(colon, limit)).split(), verb + 2):
            if word in _THAT:
                return stop
        return colon if colon <= limit and colon < len(words) else None

    def name_after(self, verb: int, opening: int | None) -> range:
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
        elif verb_word in _SAYS:
            is_named = words[subject] not in STOP_WORDS or (
                words[subject] == "علي" and subject + 1 == opening
            )
        else:
            is_named = self._is_name(subject)
        return range(subject, subject + 1) if is_named else range(0)

    def name_before(self, verb: int) -> range:
        """As in «والجاحظ يقول:», «وعبّر الجاحظ عن ذلك بقوله» and "Smith (2004) argues"."""
        words = self.words
        if words[verb - 1].isdigit() and ")" in words.gap(verb) and verb not in words.sentences:
            return range(verb - 1, verb)
        is_late = words[verb] in _FOLLOWS_NAME or verb + 1 in words.colons or words[verb + 1] in _THAT
        reach = 2 if words[verb].isascii() else _LONGEST_NAME
        first = max(words.sentences.before(verb), verb - reach)
        if not is_late or any(words[word] in _NOBODY for word in range(first, verb)):
            return range(0)
        name = next(filter(self._is_name, range(first, verb)), None)
        return range(0) if name is None else range(name, verb)

    def points_back(self, verb: int, opening: int) -> bool:
        """As in «ويقول في موضع آخر:» and «ويرى المؤلف أن»."""
        words = self.words
        if words[verb + 1] in _LAST_NAMED or words[verb - 1] in _LAST_NAMED:
            return True
        says = words[verb] in _SAYS or words[verb] in _FOLLOWS_NAME
        return says and opening in words.colons and words[verb + 1] not in _NOBODY

    def _is_name(self, word: int) -> bool:
        words = self.words
        spelled = words[word]
        if not spelled.isalpha() or spelled in STOP_WORDS or spelled in _NOBODY or spelled in _LAST_NAMED:
            return False
        if not words.tokens.arabic[word]:
            return words.text[words.tokens.starts[word]].isupper()
        is_nisba = spelled.startswith(("ال", "لل", "وال", "فال")) and spelled.endswith("ي")
        opens_name = spelled in _OPENS_NAME or spelled.removeprefix("ل") in _OPENS_NAME
        return opens_name or is_nisba or bool(self._is_rare[word])
