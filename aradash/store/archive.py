"""A collection's texts as a zip of UTF-8 files."""

import io
import zipfile
from collections.abc import Iterable

from aradash.text import Document
from aradash.text.file_names import FileNames

# So many Arabic letters fit in a file's name. A longer name loses its start, which may be only folders.
_LONGEST_NAME = 115


def zip_texts(sound: Iterable[Document], damaged: Iterable[Document]) -> bytes:
    """`damaged` is read last, since reading the others is what finds the damage."""
    buffer, names = io.BytesIO(), FileNames()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for folder, documents in (("", sound), ("damaged/", damaged)):
            for document in documents:
                stem = document.name.removesuffix(".txt")[-_LONGEST_NAME:]
                archive.writestr(folder + names.take(stem, "txt"), document.text)
    return buffer.getvalue()
