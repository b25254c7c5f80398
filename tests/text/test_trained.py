from dataclasses import replace

import numpy as np
import pytest

from aradash.reading.legibility import LETTER_COSTS
from aradash.style.detector.model import MODEL_FILE
from aradash.text import lexicon, normalise, trained
from aradash.text.lexicon import RARITY_FILE
from aradash.text.trained import StaleArraysError


@pytest.mark.parametrize("file", [RARITY_FILE, LETTER_COSTS, MODEL_FILE], ids=lambda file: file.path.name)
def test_shipped_arrays_fit_this_normalisation_and_no_other(file, monkeypatch):
    assert file.load()
    table = normalise._table.copy()
    table[ord("ة")] = ord("ت")
    monkeypatch.setattr(normalise, "_table", table)
    monkeypatch.setattr(trained, "_probe", trained._probe.__wrapped__)
    with pytest.raises(StaleArraysError, match=f"{file.path.name}.*python -m training"):
        file.load()


def test_a_change_of_stemmer_spares_only_the_letter_model(monkeypatch):
    monkeypatch.setattr(lexicon, "_SUFFIXES", lexicon._SUFFIXES[:1])
    assert LETTER_COSTS.load()
    for file in (RARITY_FILE, MODEL_FILE):
        with pytest.raises(StaleArraysError):
            file.load()


def test_saving_stamps_a_file_and_one_without_a_stamp_is_refused(tmp_path):
    file = replace(RARITY_FILE, path=tmp_path / "table.npz")
    file.save(rarity=np.arange(3))
    assert {name: array.tolist() for name, array in file.load().items()} == {"rarity": [0, 1, 2]}
    np.savez(file.path, rarity=np.arange(3))
    with pytest.raises(StaleArraysError):
        file.load()
