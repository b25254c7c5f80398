import random
from dataclasses import replace

import arabic_reshaper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.matching.index import SourceIndex
from aradash.matching.matcher import MatchSettings, find_matches
from aradash.matching.result import Likeness
from aradash.text import Document
from tests.matching.prose import compare, documents, join, marked, prose, sentences, words

# Model-written.
ORIGINAL = (
    "تعتمد الواحات في الصحراء على المياه الجوفية التي تتجمع تحت الرمال منذ آلاف السنين، وقد حفر الفلاحون "
    "قنوات طويلة تنقل الماء من سفوح الجبال إلى بساتين النخيل، ثم قسموا ساعات الري بين الأسر بحسب مساحة "
    "الأرض، وعينوا رجلا أمينا يراقب ظل الشمس نهارا وحركة النجوم ليلا حتى لا يظلم أحد"
)
REWORDED = (
    "تقوم واحات الصحراء على مياه جوفية تراكمت تحت الرمال قبل آلاف السنين، فشق الفلاحون قنوات ممتدة تحمل "
    "الماء من سفوح الجبل نحو بساتين النخيل، ووزعوا ساعات الري على الأسر وفق مساحة أرضها، واختاروا رجلا "
    "أمينا يتابع ظل الشمس في النهار وحركة النجوم في الليل كي لا يظلم أحد"
)
SAME_TOPIC = (
    "زرت في الشتاء الماضي إحدى الواحات، فأدهشني أن أرى بساتين النخيل وسط الرمال. أخبرني الفلاحون أن المياه "
    "الجوفية تنقص كل عام، وأن المضخات الحديثة أفسدت نظام الري القديم. ويخشى أهل الصحراء أن تهجر الأسر "
    "الأرض إذا جفت القنوات، لأن الماء عندهم أغلى من الذهب"
)
ORDINARY = "كان هذا هو اليوم الذي قال فيه إنه لن يعود إلى البيت"


def test_a_verbatim_passage_has_exact_edges_on_both_sides():
    copied = prose(1, 3)
    text, source = join(prose(2, 5), copied, prose(3, 5)), join(prose(4, 9), copied, prose(5, 2))
    [match] = compare(text, source)
    assert (match.span.of(text), match.source_span.of(source)) == (copied, copied)
    assert (match.likeness, match.words, match.similarity, match.also) == (Likeness.VERBATIM, 42, 1, ())


@pytest.mark.parametrize("count", [30, 120, 900])
@pytest.mark.parametrize("phrase", [1, 6])
def test_shuffled_words_or_phrases_are_one_reordered_match(count, phrase):
    phrases = sentences(1, count // phrase, phrase)
    shuffled = " ".join(random.Random(0).sample(phrases, len(phrases)))
    text = join(prose(2, 5), shuffled, prose(3, 5))
    [match] = compare(text, join(prose(4, 20), " ".join(phrases), prose(5, 20)))
    assert (match.span.of(text), match.likeness) == (shuffled, Likeness.REORDERED)


def test_rewording_is_found_from_its_first_word():
    text = join(prose(1, 4), REWORDED, prose(2, 4))
    [match] = compare(text, ORIGINAL)
    assert (match.span.of(text), match.source_span.of(ORIGINAL)) == (REWORDED, ORIGINAL)
    assert match.likeness is Likeness.REWORDED
    assert 0.5 < match.similarity < 0.8


def test_another_author_on_the_topic_does_not_match():
    assert compare(SAME_TOPIC, ORIGINAL, REWORDED) == ()


@pytest.mark.parametrize(
    "sentence",
    [
        ORDINARY,
        "It was the first time that they had been to the old town",
        "Il est vrai que les enfants ne sont pas toujours très sages",
    ],
)
def test_one_sentence_of_ordinary_words_is_found(sentence):
    text = join(prose(1, 5), sentence, prose(2, 5))
    assert marked(text, compare(text, join(prose(3, 5), sentence, prose(4, 5)))) == [sentence]


def test_a_patchwork_goes_to_its_several_sources():
    sources = [sentences(seed, 10, 12) for seed in range(5)]
    patches = [source[3] for source in sources]
    text = join(*patches)
    matches = compare(text, *(join(*source) for source in sources))
    assert marked(text, matches) == patches
    assert [match.source_id for match in matches] == list("01234")


def test_a_patch_survives_a_neighbour_that_shares_its_first_word():
    first, second = words(1, 12), words(2, 12)
    text = " ".join(first + second)
    matches = compare(text, " ".join(first + second[:1]), " ".join(second))
    assert marked(text, matches) == [" ".join(first), " ".join(second)]


@pytest.mark.parametrize("own_words", [5, 9, 20])
@pytest.mark.parametrize("step", [1, 2])
def test_own_sentences_between_copied_ones_stay_outside(own_words, step):
    source, own = sentences(1, 8), sentences(2, 2, own_words)
    copied = source[1::step][:3]
    text = join(copied[0], own[0], copied[1], own[1], copied[2])
    matches = compare(text, join(*source))
    assert marked(text, matches) == copied
    assert {match.likeness for match in matches} == {Likeness.VERBATIM}


def test_a_word_shared_past_the_sentence_end_stays_outside():
    copied = prose(1, 2)
    text = join(copied, "وفي " + prose(2, 1))
    assert marked(text, compare(text, join(copied, "وفي " + prose(3, 1)))) == [copied]


def test_the_closest_source_is_best_and_the_others_are_listed():
    [match] = compare(ORIGINAL, REWORDED, prose(1, 9), ORIGINAL, " ".join(ORIGINAL.split()[10:25]))
    assert (match.source_id, match.likeness) == ("2", Likeness.VERBATIM)
    assert [(other.source_id, other.words) for other in match.also] == [("0", match.words), ("3", 15)]


@given(st.randoms(use_true_random=False), st.booleans())
def test_spelling_changes_nothing(chance, shaped):
    variants = {"ا": "اأإآٱ", "ي": "يىی", "ك": "كک", "ة": "ةه", "ه": "هہ"}
    extras = ["", "", "", "\u064e", "\u0651", "\u0640", "\u200b", "\u200f"]
    respelt = "".join(
        chance.choice(variants.get(letter, letter)) + chance.choice(extras) * letter.isalpha()
        for letter in ORIGINAL
    )
    respelt = arabic_reshaper.reshape(respelt) if shaped else respelt
    text = join(prose(1, 2), respelt, prose(2, 2))
    [match] = compare(text, ORIGINAL)
    assert (match.span.of(text), match.source_span.of(ORIGINAL)) == (respelt, ORIGINAL)
    assert match.likeness is Likeness.VERBATIM


@st.composite
def collages(draw):
    """A text and its sources, all made of overlapping cuts from one run of words, some of them shuffled."""
    stock = words(0, 300)

    def collage():
        cuts = draw(st.lists(st.tuples(st.integers(0, 280), st.integers(1, 60), st.booleans()), max_size=6))
        parts = ((stock[first : first + length], shuffled) for first, length, shuffled in cuts)
        return join(*(" ".join(sorted(part) if shuffled else part) for part, shuffled in parts))

    return collage(), [collage() for _ in range(draw(st.integers(1, 4)))]


@given(collages(), st.integers(0, 4))
def test_splitting_the_sources_among_indexes_changes_nothing(collage, cut):
    text, sources = collage
    split = [SourceIndex.build(part) for part in (documents(*sources)[:cut], documents(*sources)[cut:])]
    assert find_matches(Document("text", text), split).matches == compare(text, *sources)


@given(collages(), st.integers(12, 50))
def test_a_larger_minimum_is_a_filter_on_ordered_disjoint_matches(collage, least):
    text, sources = collage
    matches = compare(text, *sources)
    edges = [edge for match in matches for edge in match.span]
    assert edges == sorted(edges)
    assert compare(text, *sources, min_words=least) == tuple(
        replace(match, also=tuple(other for other in match.also if other.words >= least))
        for match in matches
        if match.words >= least
    )


def test_a_smaller_minimum_finds_shorter_runs():
    run = " ".join(ORDINARY.split()[:5])
    text, source = join(prose(1, 3), run, prose(2, 3)), join(prose(3, 3), run, prose(4, 3))
    assert marked(text, compare(text, source, min_words=5)) == [run]
    assert compare(text, source, min_words=6) == ()
    with pytest.raises(ValueError, match="min_words"):
        MatchSettings(min_words=4)


def test_a_text_skips_itself_and_the_named_sources():
    copies = documents(*[ORIGINAL] * 4)
    [match] = find_matches(copies[1], [SourceIndex.build(copies)], skip={"2"}).matches
    assert [partner.source_id for partner in (match, *match.also)] == ["0", "3"]


@pytest.mark.parametrize(("unit", "length"), [("كتاب", 1), (prose(1, 3), 42)])
def test_repeated_text_is_one_match(unit, length):
    text = " ".join([unit] * (21_000 // length))
    assert [match.words for match in compare(text, text)] == [21_000]


@pytest.mark.parametrize("tiny", ["", " .؟ ", "و", "12 ab", "\0\ud800"])
def test_tiny_texts_and_sources_match_nothing(tiny):
    assert compare(tiny, ORIGINAL, tiny) == compare(ORIGINAL, tiny) == compare(tiny) == ()
    assert find_matches(Document("text", tiny), []).matches == ()


def test_progress_rises_to_one():
    seen = []
    index = SourceIndex.build(documents(ORIGINAL, REWORDED))
    find_matches(Document("text", ORIGINAL), [index], progress=seen.append)
    assert seen == [0, 0.5, 1]


def test_a_reordered_passage_keeps_a_short_opening_that_did_not_move():
    opening, (first, second, third) = " ".join(words(9, 4)[2:]), sentences(1, 3)
    copied = " ".join([opening, third, first, second])
    text = join(prose(2, 3), copied, prose(3, 3))
    assert marked(text, compare(text, " ".join([opening, first, second, third]))) == [copied]


@pytest.mark.parametrize("unit", ["كتاب", "في البيت", "قال له نعم"])
def test_a_repeated_word_matches_after_different_openings(unit):
    echo = " ".join([unit] * 3000)
    text = join(prose(1, 2), echo)
    assert marked(text, compare(text, join(prose(2, 2), echo))) == [echo]


@pytest.mark.parametrize(
    ("before", "after"),
    [("هو", "وهو"), ("لن", "فلن"), ("فيه", "لنا"), ("فيه", "فيه حقا"), ("فيه", "و فيه")],
)
def test_a_sentence_is_found_with_one_word_changed_or_added(before, after):
    sentence = ORDINARY.replace(before, after)
    text = join(prose(1, 5), sentence, prose(2, 5))
    assert marked(text, compare(text, join(prose(3, 5), ORDINARY, prose(4, 5)))) == [sentence]


def test_a_conjunction_on_the_first_word_changes_nothing():
    sentence = "لم يكن هذا هو اليوم الذي قال إنه يعود فيه إلى البيت"
    text = join(prose(1, 5), "و" + sentence, prose(2, 5))
    assert marked(text, compare(text, join(prose(3, 5), sentence, prose(4, 5)))) == ["و" + sentence]


@pytest.mark.parametrize(
    "sentence", [ORDINARY.replace("قال فيه", "ظن عنده"), ORDINARY.replace("فيه", "لنا").removeprefix("كان ")]
)
def test_two_changes_or_fewer_words_are_no_match(sentence):
    assert compare(join(prose(1, 5), sentence, prose(2, 5)), join(prose(3, 5), ORDINARY, prose(4, 5))) == ()
