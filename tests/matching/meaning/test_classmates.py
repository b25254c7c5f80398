from aradash.matching.meaning import compare_class_meaning
from aradash.text import Document
from tests.matching.meaning.samples import HONEST, ORIGINAL, REWRITTEN, essay, place_of, source

AUTHOR, COPIER = source(ORIGINAL, name="author"), essay(REWRITTEN, "copier")
OTHERS = [Document("honest", HONEST, id="honest"), Document("empty", "", id="empty")]


def test_a_passage_stands_under_both_its_texts():
    steps = []
    matches = compare_class_meaning([AUTHOR, COPIER, *OTHERS], progress=steps.append)
    found = {own: [(match.source_id, match.span) for match in matches[own]] for own in matches}
    assert found == {
        "author": [("copier", place_of(ORIGINAL, AUTHOR))],
        "copier": [("author", place_of(REWRITTEN, COPIER))],
        "honest": [],
        "empty": [],
    }
    assert steps == sorted(steps) and steps[-1] == 1


def test_what_is_matched_in_wording_on_one_side_is_left_to_that_match():
    matches = compare_class_meaning([AUTHOR, COPIER], {"author": [place_of(ORIGINAL, AUTHOR)]})
    assert (len(matches["author"]), len(matches["copier"])) == (0, 1)


def test_the_assignment_is_no_source_for_its_paraphrase():
    matches = compare_class_meaning([AUTHOR, COPIER], ignored_by_id={"author": [place_of(ORIGINAL, AUTHOR)]})
    assert matches == {"author": (), "copier": ()}


def test_every_member_of_a_large_group_has_a_match():
    group = [Document("", REWRITTEN if number % 2 else ORIGINAL) for number in range(14)]
    assert all(compare_class_meaning(group).values())


def test_an_empty_class():
    assert compare_class_meaning([]) == {}
