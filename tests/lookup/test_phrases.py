from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from aradash.lookup.addresses import web_search_link
from aradash.lookup.phrases import Phrases, students_words
from aradash.text import Document, Part, PartKind, Span
from aradash.text.document import FileProperties
from tests.matching.prose import prose


def phrases_of(text, *classmates):
    return Phrases(text, students_words([text, *classmates]))


def test_a_long_text_gets_twenty_searches_that_leave_no_passage_of_fifty_words_out():
    text = Document("a", prose("long", 50))
    requests = phrases_of(text).for_wikipedia()
    firsts = sorted(text.tokens.within(each.span).start for each in requests if each.span)
    assert len(requests) == 20 and all(each.what in text.text for each in requests if each.span)
    assert max(b - a for a, b in zip([0, *firsts], [*firsts, 700], strict=True)) < 47


def test_flagged_stretches_come_first_and_get_more_than_their_share():
    text = Document("a", prose("long", 100))
    flagged = text.tokens.span(1000, 1200)
    inside = [bool(each.span.overlap(flagged)) for each in phrases_of(text).for_wikipedia([flagged])[:19]]
    assert inside == sorted(inside, reverse=True) and sum(inside) >= 6


def test_a_further_search_goes_to_new_places_until_none_is_left():
    phrases, earlier = phrases_of(Document("a", prose("long", 60))), []
    for _ in range(10):
        earlier += (new := phrases.for_wikipedia(earlier=earlier))
    spans = sorted(each.span for each in earlier if each.span)
    assert not new and len(spans) > 35
    assert all(first.end < second.start for first, second in pairwise(spans))


def test_covers_names_numbers_quran_and_hidden_text_are_never_sent():
    cover = "جامعة الزيتونة\nكلية الآداب\nإعداد الطالبة: سلمى الغرناطي\n"
    cover += "الرقم الجامعي: 20231234\nإشراف: د. نزار\n\n"
    verse = "والعاديات ضبحا فالموريات قدحا فالمغيرات صبحا فأثرن به نقعا فوسطن به جمعا"
    body = f"{prose('a', 1)} سلمى {verse} {prose('b', 1)} الغرناطي 20231234 مهلهل {prose('c', 1)} "
    hidden = Span(len(cover + body), len(cover + body) + 5)
    text = Document("a.txt", f"{cover}{body}مخبوء {prose('d', 2)}.", (Part(PartKind.HIDDEN, hidden),))
    phrases = phrases_of(text, Document("مهلهل الشنقيطي.docx", "نص"))
    sent = " ".join([*(each.what for each in phrases.for_wikipedia()), *phrases.for_the_web()]).split()
    assert len(sent) > 25
    assert set(sent).isdisjoint(f"{cover} {verse} مهلهل مخبوء".split())


def test_five_phrases_become_links():
    assert len(phrases_of(Document("a", prose("a", 15))).for_the_web()) == 5
    assert web_search_link("ب ت").endswith("?q=%22%D8%A8+%D8%AA%22")


@given(
    st.lists(st.sampled_from([*prose("a", 1).split(), '"', "OR", "-", "7", "كتـاب", "قلم\u200f", "\n", "*"]))
)
def test_no_text_can_put_search_syntax_into_a_query(words):
    for request in phrases_of(Document("a", " ".join(words * 3))).for_wikipedia():
        assert all("ء" <= letter <= "ي" and letter != "ـ" for letter in request.what.replace(" ", ""))


def test_disguised_words_are_searched_for_as_they_read():
    plain = "يعيش سكان الواحات على زراعة النخيل وتجارة التمور مع القوافل القادمة من الجنوب كل عام"
    disguised = " ".join(f"{word[0]}\u200b{word[1:]}" for word in plain.split()).replace("ي", "ی")
    (phrase,) = phrases_of(Document("a", disguised)).for_wikipedia()
    assert phrase.what in plain and phrase.span.of(disguised) not in plain


def test_the_author_that_a_file_names_is_never_sent():
    plain = Document("a", "كتبت هدى النجار مقالتها الطويلة عن زراعة الزعفران في الجبال الباردة وتجفيف مياسمه")
    (phrase, *_) = Phrases(plain, students_words([plain])).for_wikipedia()
    author = phrase.what.split()[:2]
    signed = Document("a", plain.text, properties=(FileProperties("a", " ".join(author)),))
    sent = Phrases(signed, students_words([signed])).for_wikipedia()
    assert set(author).isdisjoint(word for each in sent for word in each.what.split())
