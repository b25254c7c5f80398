from aradash.lookup.record import Purpose, Request, Search
from aradash.text import Document
from aradash.ui.state import Shelf, Workspace


def test_a_removed_text_leaves_none_of_its_phrases_to_be_saved():
    space, texts = Workspace(), [Document(name, "نص") for name in "ab"]
    space.add(Shelf.TEXTS, texts)
    space.searches = tuple(Search(each.id, "", (Request(Purpose.PHRASE, each.name),)) for each in texts)
    space.remove([texts[0].id])
    assert [search.requests[0].what for search in space.contents().searches] == ["b"]
