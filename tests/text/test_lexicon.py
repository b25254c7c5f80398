from math import log

import pytest

from aradash.text.lexicon import RARITY_STEP, rarity, stem_ids
from aradash.text.tokens import tokenise


def stems(text):
    return stem_ids(tokenise(text))


@pytest.mark.parametrize(
    "forms",
    [
        "كتاب الكتاب والكتاب بالكتاب للكتاب كتابه وكتابهم كتابان",
        "مدرسة المدرسة مدرستها ومدرستنا",
        "معلم المعلمون للمعلمين معلمات",
        "وزير الوزير والوزير",
        "يكتب تكتب يكتبون فكتبوا",
        "لم ولم فلم",
        "وقت الوقت والوقت",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(stems(forms))) == 1


def test_different_words_keep_different_stems():
    words = "كتاب كاتب مكتب من في ال و بيت بنت book books 12 21"
    assert len(set(stems(words))) == len(words.split())


def test_a_stem_does_not_depend_on_its_neighbours():
    words = ["ا", "ل", "ه", "م", "ال", "كتاب", "ها", "x", "والاستراتيجيات"]
    assert stems(" ".join(words)).tolist() == [stems(word)[0] for word in words]


def test_rarity_orders_particles_common_words_and_rare_ones():
    particle, common, rare = rarity(stems("في مدينة زعفران"))
    assert 3 <= particle < common < rare
    assert rarity(stems("the"))[0] == pytest.approx(-log(0.01), abs=RARITY_STEP)
