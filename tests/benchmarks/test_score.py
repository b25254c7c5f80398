from math import log2

import pytest

from aradash.text import Span
from benchmarks.plagdet import Case, score
from benchmarks.score import main


def test_the_measures_of_a_split_a_miss_and_a_wrong_source():
    truth = [
        Case("a", Span(0, 100), "s", Span(0, 100), "none"),
        Case("b", Span(0, 10), "s", Span(0, 10), "manual"),
    ]
    detections = [
        Case("a", Span(0, 30), "s", Span(0, 30)),
        Case("a", Span(20, 50), "s", Span(90, 120)),
        Case("b", Span(0, 10), "other", Span(0, 10)),
    ]
    found, precision, recall = score(truth, detections), (1 + 40 / 60 + 0) / 3, (50 + 40) / 200 / 2
    assert (found.precision, found.recall, found.granularity) == pytest.approx((precision, recall, 2))
    assert found.plagdet == pytest.approx(2 * precision * recall / (precision + recall) / log2(3))
    assert found.recall_by_kind == {"manual": 0, "none": 0.45}


def test_style_detections_are_scored_on_the_text_alone():
    truth = [Case("a", Span(0, 100), "s", Span(0, 100))]
    assert score(truth, [Case("a", Span(0, 100))]).plagdet == 1
    assert score(truth, []).plagdet == 0


@pytest.mark.parametrize("scored", [["--method", "paper"], ["--method", "paper", "--true-sources-only"], []])
def test_a_folder_in_the_pan_layout_is_scored(tmp_path, capsys, scored):
    text = " ".join(f"كلمة{letter}" for letter in "بتثجحخدذرزسشصضطظعغ")
    feature = f'this_offset="0" this_length="{len(text)}" source_offset="0" source_length="{len(text)}"'
    files = {
        "suspicious-documents/a.txt": text,
        "source-documents/s.txt": text,
        "plagiarism-annotation/a.xml": '<document reference="a.txt">'
        f'<feature name="plagiarism" source_reference="s.txt" {feature}/></document>',
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content, "utf-8")
    main([str(tmp_path), *(scored or ["--detections", str(tmp_path / "plagiarism-annotation")])])
    assert capsys.readouterr().out.startswith("plagdet 1.000")
