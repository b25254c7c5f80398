import errno
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.text.file_names import FileNames, safe_stem, write_whole


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("بحث أحمد", "بحث أحمد"),
        ("../a\\b:c?", "_._a_b_c_"),
        ("con.contract", "_con.contract"),
        ("NUL .", "_NUL"),
        ("-rf", "_rf"),
        (" ", "_"),
        ("a\udc80\n\0b", "a___b"),
        ("ب" * 300, "ب" * 115),
    ],
)
def test_safe_stems(name, stem):
    assert safe_stem(name) == stem


@given(st.text(st.characters() | st.sampled_from("./\\: -"), max_size=300))
def test_any_text_gives_a_name_that_every_system_takes(name):
    taken = FileNames().take(name, "html")
    assert len(taken.encode()) <= 255
    assert not re.search(r'[\x00-\x1f<>:"/\\|?*]|^[. -]', taken)


def test_names_that_a_file_system_would_confuse_are_numbered():
    names = FileNames()
    asked = ["a", "A", "a (3)", "a", "أ", "ا\u0654"]
    stems = ["a", "A (2)", "a (3)", "a (4)", "أ", "ا\u0654 (2)"]
    assert [names.take(name, "pdf") for name in asked] == [f"{stem}.pdf" for stem in stems]
    assert names.take("a", "csv") == "a.csv"
    assert names.take("b", "pdf", is_free=lambda name: name != "b.pdf") == "b (2).pdf"


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "a.zip"
    write_whole(path, b"first")
    with pytest.raises(FileExistsError):
        write_whole(path, b"second")
    assert path.read_bytes() == b"first"
    write_whole(path, b"third", replace=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"third"]


def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    (tmp_path / "old").write_bytes(b"old")

    def fill_the_disk(path, data):
        with path.open("wb") as file:
            file.write(data[:2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space"):
            write_whole(tmp_path / name, b"whole", replace=True)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"old"}
