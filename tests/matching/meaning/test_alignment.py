from hypothesis import given
from hypothesis import strategies as st

from aradash.matching.meaning import align
from aradash.matching.result import Likeness, Match
from aradash.text import Document, Span
from tests.matching.meaning.samples import ENGLISH, ORIGINAL, REWRITTEN
from tests.matching.prose import prose


def aligned(ours, theirs):
    """The rows and the word pairs, as text."""
    match = Match(Span(0, len(ours)), "source", Span(0, len(theirs)), Likeness.TRANSLATED, 0, 0)
    alignment = align(Document("", ours), Document("", theirs), match)
    rows = [(own and own.of(ours), other and other.of(theirs)) for own, other in alignment.clauses]
    return rows, [(pair.span.of(ours), pair.source_span.of(theirs)) for pair in alignment.words]


def test_translated_words_are_paired():
    pairs = aligned(ORIGINAL, ENGLISH)[1]
    assert {("سفن", "ships"), ("1874", "1874"), ("الجنود", "soldiers"), ("زلزال", "earthquake")} <= set(pairs)


def test_synonyms_and_numbers_in_words_are_paired():
    assert {("أعوام", "سنوات"), ("40", "أربعين"), ("الطلاب", "تلاميذ")} <= set(
        aligned(REWRITTEN, ORIGINAL)[1]
    )


def test_an_unknown_name_is_paired_by_its_sound():
    assert ("تارنبروفسك", "Tarnbrovsk") in aligned(
        "وصل القطار إلى تارنبروفسك", "The train reached Tarnbrovsk"
    )[1]


def test_rows_follow_the_text_and_show_what_has_no_partner():
    rows, _ = aligned(
        "دمر الزلزال البرج القديم. «أحب الشاي بالنعناع». غرقت ثلاث سفن في الخليج.",
        "Three ships sank in the gulf. Parliament voted on taxes. The earthquake destroyed the old tower.",
    )
    assert rows == [
        ("دمر الزلزال البرج القديم.", "The earthquake destroyed the old tower."),
        ("«أحب الشاي بالنعناع».", None),
        ("غرقت ثلاث سفن في الخليج.", "Three ships sank in the gulf."),
        (None, "Parliament voted on taxes."),
    ]


def test_a_long_passage_stays_in_step_past_an_omission():
    first, omitted, last = prose(1, 80), prose(2, 15), prose(3, 80)
    pairs = aligned(f"{first}. {last}", f"{first}. {omitted}. {last}")[1]
    assert sum(own == other for own, other in pairs) > 0.95 * 160 * 10


_PARTS = st.lists(
    st.sampled_from([*ORIGINAL.split("،"), *ENGLISH.split(","), "(في)", ". ", "\n"]), min_size=1, max_size=6
)


@given(_PARTS, _PARTS)
def test_the_rows_hold_each_side_once(ours, theirs):
    texts = " ".join(ours), " ".join(theirs)
    rows, _ = aligned(*texts)
    for side, text in enumerate(texts):
        assert sorted("".join("".join(row[side] or "" for row in rows).split())) == sorted(
            "".join(text.split())
        )
