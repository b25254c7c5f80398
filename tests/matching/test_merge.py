from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from aradash.matching.classmates import from_both_sides
from aradash.matching.index import SourceIndex
from aradash.matching.matcher import find_matches
from aradash.matching.merge import merge_comparisons
from aradash.matching.published import PaperIndex, find_paper_matches
from aradash.matching.result import Candidate, Comparison, Likeness, Match, MatchMethod
from aradash.text import Document, Span
from tests.matching.prose import documents, join, prose, words

TEXT = Document("text", " ".join(words(0, 100)))


def match(first, stop, source="a", method=MatchMethod.OWN, also=()):
    span = TEXT.tokens.span(first, stop)
    return Match(span, source, Span(0, 9), Likeness.VERBATIM, stop - first, 1.0, also, method)


def later(first, stop, source="a", also=()):
    return match(first, stop, source, MatchMethod.PAPER, also)


def merged(*methods):
    return merge_comparisons(TEXT, [Comparison(tuple(matches)) for matches in methods]).matches


def test_one_comparison_comes_back_unchanged_and_none_gives_an_empty_one():
    only = Comparison((match(0, 20),))
    assert merge_comparisons(TEXT, [only]) is only
    assert merge_comparisons(TEXT, []) == Comparison(())


def test_matches_apart_are_listed_in_the_texts_order():
    assert merged([match(40, 60)], [later(0, 20), later(70, 90)]) == (
        later(0, 20),
        match(40, 60),
        later(70, 90),
    )


def test_a_nearly_covered_match_of_the_same_source_is_dropped():
    assert merged([match(0, 18)], [later(0, 20)]) == (match(0, 18),)


def test_a_partly_covered_match_is_kept_whole():
    assert merged([match(0, 17)], [later(0, 20)]) == (match(0, 17), later(0, 20))


def test_further_sources_join_the_match_that_covers_most():
    dropped = later(5, 40, "b", also=(later(5, 40, "c"), later(5, 40, "d"), later(5, 40, "a")))
    host = match(13, 45, also=(match(13, 45, "c"),))
    expected = replace(host, also=(match(13, 45, "c"), later(5, 40, "b"), later(5, 40, "d")))
    assert merged([match(0, 12), host], [dropped]) == (match(0, 12), expected)


def test_candidates_are_kept():
    candidates = (Candidate("a", 0.5, True),)
    assert merge_comparisons(TEXT, [Comparison(()), Comparison((), candidates)]).candidates == candidates


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sets(st.integers(0, 100), max_size=8).map(sorted), min_size=2, max_size=3))
def test_the_first_method_loses_nothing_and_a_later_match_at_most_a_tenth(methods):
    found = [[match(*pair) for pair in zip(edges[::2], edges[1::2], strict=False)] for edges in methods]
    result = merged(*found)
    covered = TEXT.tokens.mask(each.span for each in result)
    assert set(found[0]) <= set(result)
    assert all(covered[TEXT.tokens.within(each.span)].mean() >= 0.9 for matches in found for each in matches)


def test_a_match_knows_its_method_on_both_sides_of_a_pair():
    text, *sources = documents(*(join(prose(n, 3), prose(9, 3)) for n in range(3)))
    [own] = find_matches(text, [SourceIndex.build(sources)]).matches
    [paper] = find_paper_matches(text, PaperIndex.build(sources)).matches
    assert [each.method for each in (own, *own.also)] == ["own", "own"]
    assert [each.method for each in (paper, *paper.also)] == ["paper", "paper"]
    [mirror] = from_both_sides({"0": (paper,), "1": (), "2": ()}, [text, *sources])["1"]
    assert mirror.method == "paper"
