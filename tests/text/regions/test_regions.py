import gc
import re
import weakref
from pathlib import Path

import arabic_reshaper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.text import Document, Span
from aradash.text.regions import (
    Attribution,
    Kind,
    classify_words,
    find_personal_details,
    find_regions,
    find_scripture,
    is_cited,
)

ESSAY = next(Path(__file__).parents[3].glob("sample_texts/essay/texts/*.txt")).read_text("utf-8")
PIECES = [
    *'«»"“”﴿﴾(). \n\r1',
    "((",
    "))",
    "المراجع\n",
    "قل هو الله أحد ",
    "حدثنا ",
    "عن ",
    "دار، 1990",
    "ﷺ",
    "x",
    *(
        "قال رسول الله ",
        "رواه مسلم",
        "تنص المادة 5 على أن ",
        "قال الشاعر:\n",
        " ... ",
        ":",
        "\t",
        "[1]",
        "يرى ابن رشد أن ",
    ),
    *("الفهرس\n", "إعداد الطالب\n", "جامعة النيل\n", "ﮌ ﮍ ﮎ", "‘", "’", "كما يقول "),
]


def in_words(text):
    document = Document("", text)
    return [
        (region.kind, document.tokens.within(region.span), region.verses) for region in find_regions(document)
    ]


def test_the_sample_essay_has_one_region_of_each_kind():
    assert [kind for kind, _, _ in in_words(ESSAY)] == ["formula", "quran", "quotation", "references"]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: re.sub("([ء-ي])", "\\1\u064e", text),
        lambda text: re.sub("([بتسعلمن])(?=[ء-ي])", "\\1ـــ", text),
        lambda text: re.sub("([ء-ي])", "\\1\u200b", text),
        lambda text: text.translate(str.maketrans("أإةىيك0123456789", "ااهییک٠١٢٣٤٥٦٧٨٩")),
        lambda text: text.replace("\n", "\u200f\r\n\u200f"),
        arabic_reshaper.reshape,
    ],
)
def test_respelling_changes_no_region(respell):
    assert in_words(respell(ESSAY)) == in_words(ESSAY)


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_regions_are_ordered_and_those_of_one_kind_are_apart(text):
    document = Document("", text)
    regions = find_regions(document)
    assert [region.span for region in regions] == sorted(region.span for region in regions)
    for kind in Kind:
        edges = [0, *(edge for region in regions if region.kind == kind for edge in region.span), len(text)]
        assert edges == sorted(edges)
    whole = Span(0, len(text))
    kinds = classify_words(document, [whole])
    counts, groups = kinds.count_kinds(document.tokens.mask([whole])), kinds.count_groups(slice(None))
    assert groups[Attribution.QUOTED_AND_ATTRIBUTED] == counts[Kind.QUOTATION]
    assert sum(groups.values()) == counts[Kind.QUOTATION] + counts[Kind.TEXT]
    assert all(0 <= start < end <= len(text) for start, end in find_personal_details(document))
    assert find_scripture(document) == tuple(
        region for region in regions if region.kind in ("quran", "formula")
    )


def test_regions_are_remembered_without_keeping_the_document():
    document = Document("", ESSAY)
    assert find_regions(document) is find_regions(document)
    assert not is_cited(document, Span(0, 10))
    reference = weakref.ref(document)
    del document
    gc.collect()
    assert reference() is None
