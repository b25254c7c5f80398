from math import log

import pytest

from aradash.text.lexicon import RARITY_SLOTS, RARITY_STEP, stem_ids
from aradash.text.tokens import tokenise
from training.lexicon import rarity_table


def test_the_table_is_the_log_of_smoothed_shares():
    table = rarity_table(["كتاب " * 9, "قلم " * 91])
    assert table[stem_ids(tokenise("الكتاب زعفران")) % RARITY_SLOTS] * RARITY_STEP == pytest.approx(
        [-log(0.1), -log(0.01)], abs=RARITY_STEP / 2
    )
