import pytest

from aradash.text import Document, Part, PartKind, Span

# Pages 2 and 5 are empty. The notes of pages 1 and 4 start at 30, and the running heads at 40.
THESIS = Document(
    "thesis.pdf",
    "ن" * 45,
    (Part(PartKind.RUNNING_HEAD, Span(40, 45)),),
    page_starts=(0, 10, 10, 20, 30),
    note_pages=((30, 1), (35, 4)),
    page_labels=("أ", "ب", "1", "2", "3"),
)


@pytest.mark.parametrize(
    ("span", "pages"),
    [
        ((0, 10), [1]),
        ((9, 11), [1, 3]),
        ((25, 32), [1, 4]),
        ((31, 37), [1, 4]),
        ((0, 0), [1]),
        ((20, 20), [4]),
        ((44, 99), [4]),
    ],
)
def test_a_span_is_on_the_pages_that_hold_it(span, pages):
    assert THESIS.pages_of(Span(*span)) == pages


def test_page_breaks_skip_empty_pages_and_go_on_through_the_notes():
    assert THESIS.page_breaks == [(0, "أ"), (10, "1"), (20, "2"), (30, "أ"), (35, "2")]


def test_a_last_empty_page_does_not_take_the_running_heads():
    document = Document("a.pdf", "نص\nرأس\n", (Part(PartKind.RUNNING_HEAD, Span(3, 6)),), page_starts=(0, 3))
    assert (document.page_breaks, document.page_at(4)) == ([(0, "1")], 1)


def test_a_format_without_pages():
    document = Document("a.txt", "نص")
    assert (document.pages_of(Span(0, 2)), document.page_at(0), document.page_breaks) == ([], None, [])
