import pytest

from aradash.reports.files import FORMATS
from aradash.review import Decisions
from aradash.text import Document
from tests.reports.making import as_words, prose, reviewed

COPIED = prose("copied", 20), prose("more", 20)
SECRETS = ("Huda", "Najjar", "20271234", "Badr", "Omari")


def handed_in(name, number):
    cover = f"University of Hope\nFaculty of Arts\nStudent name: {name}\nStudent ID: {number}"
    text = f"{cover}\n{prose(name, 60)} {COPIED[0]} Huda Najjar 20271234 Badr Omari {COPIED[1]}"
    return Document(f"{number}.txt", text)


@pytest.mark.parametrize("kind", FORMATS[1:])
def test_names_and_numbers_are_masked_inside_passages(kind):
    texts = [handed_in("Huda Salem Najjar", 20271234), handed_in("Badr Omari", 20275678)]
    shown, hidden = (reviewed(texts, decisions=Decisions(anonymous=each)) for each in (False, True))
    assert hidden.pairs == shown.pairs != ()
    assert all(secret in as_words(shown, kind, texts[0].id) for secret in SECRETS)
    for text_id in (texts[0].id, None):
        assert not [secret for secret in SECRETS if secret in as_words(hidden, kind, text_id)]


def test_a_number_in_the_name_of_a_students_file_is_masked():
    text = Document(
        "Essay/Huda Najjar_7_assignsubmission_file_/20271234.txt", f"{COPIED[0]} 20271234 {COPIED[1]}"
    )
    shown, hidden = (reviewed([text], decisions=Decisions(anonymous=each)) for each in (False, True))
    assert "20271234" in as_words(shown, "html") and "20271234" not in as_words(hidden, "html")
