from math import log2

from aradash.reading.legibility import ALPHABET
from aradash.text import Document
from training.letters import letter_costs


def test_a_letter_costs_its_smoothed_share_of_distinct_words():
    costs = letter_costs([Document("a", "كتب كتب كتب كتم book")])
    after = costs[ALPHABET.index("ك"), ALPHABET.index("ت")]
    assert after[ALPHABET.index("ب")] == after[ALPHABET.index("م")] == round(-10 * log2(1.1 / 5))
    assert after[ALPHABET.index("ن")] == round(-10 * log2(0.1 / 5))
