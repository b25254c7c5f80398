"""Which kind each of a text's matched words is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aradash.text.document import Document
from aradash.text.normalise import fold
from aradash.text.regions.finders import find_regions
from aradash.text.regions.region import MATCH_KINDS, Kind, Region, Verses
from aradash.text.span import Span
from aradash.text.tokens import Tokens

_PLAIN = MATCH_KINDS.index(Kind.TEXT)
# A few shared words around a verse or a quotation, such as "he said", belong to it.
_STRAY_WORDS, _LONGEST_FRAME = 3, 24
# So do the words with which everyone introduces a verse or a hadith, and says where it stands.
_FRAMING = frozenset(
    fold(
        "قال وقال فقال يقول ويقول قوله وقوله لقوله بقوله كما حيث الله تعالى سبحانه في كتابه الكريم الكريمة "
        "العزيز الحكيم محكم التنزيل تنزيله آياته القرآن سورة الآية آية الآيات الآيتان رقم رسول الرسول النبي "
        "الحديث الشريف عن أن أنه رواه أخرجه البخاري مسلم ومسلم متفق عليه صحيح"
    ).split()
)


@dataclass(frozen=True, eq=False)
class WordKinds:
    """A mask has one truth value for each of the text's words."""

    tokens: Tokens
    kinds: NDArray[np.int8]
    """Each word's place in `MATCH_KINDS`."""
    quran: tuple[Region, ...] = ()

    def mask(self, kinds: Collection[Kind]) -> NDArray[np.bool_]:
        """Which words are of any of these kinds."""
        return np.array([kind in kinds for kind in MATCH_KINDS])[self.kinds]

    def count_kinds(self, mask: NDArray[np.bool_]) -> dict[Kind, int]:
        counts = np.bincount(self.kinds[mask], minlength=len(MATCH_KINDS))
        return dict(zip(MATCH_KINDS, counts.tolist(), strict=True))

    def pieces(self, span: Span) -> tuple[tuple[Kind, Span], ...]:
        """A match, cut where its kind changes."""
        words = self.tokens.within(span)
        kinds, starts = self.kinds[words], self.tokens.starts[words]
        changes = np.flatnonzero(kinds[1:] != kinds[:-1]) + 1
        edges = [span.start, *starts[changes].tolist(), span.end]
        return tuple(
            (MATCH_KINDS[kinds[first]], Span(*edges[number : number + 2]))
            for number, first in enumerate([0, *changes])
        )

    def verses(self, span: Span) -> tuple[Verses, ...]:
        """The verses of the Quran that a match touches."""
        if MATCH_KINDS.index(Kind.QURAN) not in self.kinds[self.tokens.within(span)]:
            return ()
        return tuple(region.verses for region in self.quran if region.verses and region.span.overlap(span))


def classify_words(document: Document, matched: Collection[Span], template: Iterable[Span] = ()) -> WordKinds:
    """`template` is the assignment's wording. A text without matches is not searched for regions."""
    tokens = document.tokens
    marked = np.full(len(tokens), _PLAIN, dtype=np.int8)
    if not matched:
        return WordKinds(tokens, marked)
    regions = [*find_regions(document), *(Region(Kind.TEMPLATE, span) for span in template)]
    for region in regions:
        words = marked[tokens.within(region.span)]
        np.maximum(words, MATCH_KINDS.index(region.kind), out=words)
    kinds = marked.copy()
    for place in map(tokens.within, dict.fromkeys(matched)):
        is_plain = marked[place] == _PLAIN
        plain = np.flatnonzero(is_plain) + place.start
        if _only_frame(document, plain, len(is_plain)):
            kinds[plain] = np.bincount(marked[place][~is_plain]).argmax()
    return WordKinds(tokens, kinds, tuple(region for region in regions if region.verses))


def _only_frame(document: Document, plain: NDArray[np.intp], size: int) -> bool:
    """Whether a match's words outside any verse, quotation and the like merely lead in and out of it."""
    if not 0 < len(plain) <= min(_LONGEST_FRAME, 2 * size // 3):
        return False
    words = (fold(document.tokens.span(word, word + 1).of(document.text)) for word in plain.tolist())
    own = sum(word not in _FRAMING and not word.isdigit() for word in words)
    return own <= min(_STRAY_WORDS, size // 3)
