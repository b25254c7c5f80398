from typing import NamedTuple, get_args, get_origin

from hypothesis import given
from hypothesis import strategies as st

from aradash.review import Decisions, Kind, Scope
from aradash.review.decisions import source_key
from aradash.review.saving.merging import merged
from aradash.review.saving.plain import field_types

A, B, C = (source_key("essay", Scope.SOURCES, name) for name in "abc")


def notes(decisions):
    return {note.target.partner_id: note.text for note in decisions.notes}


def test_changes_and_undoings_on_both_sides_are_kept():
    base = Decisions().with_dismissal(A).with_note(A, "old").with_note(B, "gone")
    mine = base.with_dismissal(A, False).with_note(A, "new").with_counted(Kind.QURAN)
    theirs = base.with_dismissal(B).with_note(B, "").with_note(C, "hers").with_anonymous(True)
    together = merged(base, mine, theirs)
    assert (together.dismissed, together.anonymous) == ({B.target}, True)
    assert together.counted == {Kind.TEXT, Kind.QURAN}
    assert notes(together) == {"a": "new", "c": "hers"}


def test_two_versions_of_one_note_are_both_kept():
    base = Decisions().with_note(A, "old")
    assert notes(merged(base, base.with_note(A, "mine"), base.with_note(A, "hers"))) == {"a": "hers / mine"}
    assert notes(merged(base, base.with_note(A, ""), base.with_note(A, "hers"))) == {"a": "hers"}
    assert notes(merged(Decisions(), base, Decisions().with_note(A, "older"))) == {"a": "older"}


def test_one_item_is_merged_field_by_field():
    class Mark(NamedTuple):
        student: str
        grade: int = 0
        note: str = ""
        identity = property(lambda mark: mark.student)

    assert merged((), (Mark("a", note="x"),), (Mark("a", 3), Mark("b"))) == (Mark("a", 3, "x"), Mark("b"))
    assert merged((Mark("a", 1),), (Mark("a", 2),), (Mark("a", 3),)) == (Mark("a", 2),)


def test_whatever_can_be_edited_has_an_identity():
    """Without one, two windows' versions of a note or a status would both stand."""
    held = {name: get_args(kind)[0] for name, kind in field_types(Decisions).items() if get_origin(kind)}
    only_added_or_removed = {"counted", "dismissed"}
    assert {name for name, item in held.items() if not hasattr(item, "identity")} == only_added_or_removed


@given(*[st.frozensets(st.integers(0, 6))] * 3)
def test_a_set_gets_what_either_added_and_loses_what_either_removed(base, mine, theirs):
    assert merged(base, mine, theirs) == (base & mine & theirs) | (mine - base) | (theirs - base)
