from aradash.matching.joining import whole_passages
from aradash.matching.result import Likeness, Match, MatchMethod
from aradash.text import Span


def wording(span, source_span, source="a"):
    return Match(Span(*span), source, Span(*source_span), Likeness.REWORDED, 20, 0.8)


def meaning(span, source_span):
    return Match(
        Span(*span), "a", Span(*source_span), Likeness.REWRITTEN, 40, 0.6, method=MatchMethod.MEANING
    )


def test_a_match_by_meaning_takes_in_its_pieces_in_wording():
    pieces = [wording((0, 120), (500, 620)), meaning((100, 400), (600, 900)), wording((350, 450), (850, 990))]
    assert whole_passages(pieces) == [meaning((0, 450), (500, 990))]


def test_other_sources_and_other_places_stay_apart():
    matches = [
        meaning((0, 400), (0, 400)),
        wording((50, 150), (50, 150), "b"),
        wording((200, 300), (900, 1000)),
    ]
    assert whole_passages(matches) == matches


def test_matches_in_wording_are_never_joined():
    matches = [wording((0, 100), (0, 100)), wording((90, 200), (90, 200))]
    assert whole_passages(matches) == matches
