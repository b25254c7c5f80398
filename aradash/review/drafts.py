"""Which files are a student's earlier drafts.

A file is taken for one only if it is hers, its name says that it is earlier, and it has much the same text.
In any doubt it counts, and the reviewer decides.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import permutations

import numpy as np

from aradash.matching.result import Match
from aradash.review.cache import Cache, ids_of
from aradash.review.marking import DraftChoice, file_ids
from aradash.review.materials import Materials
from aradash.review.versions import Stage, Version, owner_of, version_of
from aradash.text import Document
from aradash.text.normalise import fold
from aradash.text.regions import find_personal_details
from aradash.text.regions.cover import find_cover
from aradash.text.span import merge_spans
from aradash.text.tokens import ngram_ids

# A thorough revision still keeps this share of its draft's three-word phrases; another essay keeps few.
_PHRASE_WORDS, _LEAST_KEPT_SHARE = 3, 1 / 3
# A draft may be a good deal shorter than what grew from it.
_LEAST_HELD_SHARE = 0.1
# More files than this under one name are more likely several students'.
_MOST_VERSIONS = 8
# A draft that was saved more than a term ago belongs to another course, or another year.
_TERM = timedelta(days=150)


def is_much_kept(earlier: Document, later: Document) -> bool:
    phrases, kept = (ngram_ids(each.tokens.ids, _PHRASE_WORDS) for each in (earlier, later))
    return bool(len(phrases) and np.isin(phrases, kept).mean() >= _LEAST_KEPT_SHARE)


def drafts_among(
    students: Iterable[Sequence[Document]], unowned: Sequence[Document]
) -> Iterator[tuple[Document, Document]]:
    """Each draft and a later version, among each student's files and those not known to be anyone's."""
    for files in students:
        yield from _in_order(files)
    by_name = defaultdict(list)
    for file in unowned:
        by_name[owner_of(file.name).words].append(file)
    for files in by_name.values():
        pairs = [pair for pair in _in_order(files) if _is_one_writers(*pair)]
        # A name that also stands on some other work does not tell whose a file is.
        related = {file for pair in pairs for file in pair}
        if pairs and all(file in related or is_much_kept(file, pairs[0][1]) for file in files):
            yield from pairs


def _in_order(files: Sequence[Document]) -> Iterator[tuple[Document, Document]]:
    if 1 < len(files) <= _MOST_VERSIONS:
        versions = {file: version_of(file.name) for file in files}
        for earlier, later in permutations(files, 2):
            if versions[earlier].precedes(versions[later]) and is_much_kept(earlier, later):
                yield earlier, later


def has_same_name(first: Document, second: Document) -> bool:
    """Apart from folders, and the words that tell versions apart."""
    owner = owner_of(first.name)
    return owner.words == owner_of(second.name).words and bool(owner.telling_words)


def _is_one_writers(earlier: Document, later: Document) -> bool:
    owner = owner_of(later.name)
    if not owner.agrees_with(owner_of(earlier.name)):
        return False
    # Two covers that name different students settle it.
    first, second = (
        {word for span in find_personal_details(each) for word in fold(span.of(each.text)).split()}
        for each in (earlier, later)
    )
    if first and second and not (first <= second or second <= first):
        return False
    # A file may be named after its subject, which classmates share.
    in_body = ~later.tokens.mask([*find_cover(later), *find_personal_details(later)])
    body = {word for word, counts in zip(later.tokens.words(), in_body, strict=True) if counts}
    return not owner.telling_words <= body


def later_versions(
    files: Sequence[Document],
    recognised: Iterable[tuple[Document, Document]],
    choices: Collection[DraftChoice],
) -> dict[Document, Document]:
    """For each draft, the last version of it. The reviewer's choices come before what was recognised."""
    by_id, decided = {file.id: file for file in files}, {choice.file_id for choice in choices}
    chosen = [
        (by_id[choice.file_id], by_id[choice.later_id])
        for choice in sorted(choices)
        if choice.is_draft and choice.file_id in by_id and choice.later_id in by_id
    ]
    following: dict[Document, Document] = {}

    def last(file: Document) -> Document:
        while file in following:
            file = following[file]
        return file

    for draft, later in [*chosen, *(pair for pair in recognised if pair[0].id not in decided)]:
        if draft not in following and last(later) is not draft:
            following[draft] = later
    return {draft: last(draft) for draft in following}


def main_partners(text: Document, matches: Iterable[Match]) -> list[str]:
    """Those that hold so much of the text that they could be its draft."""
    spans = defaultdict(list)
    for match in matches:
        for partner in (match, *match.also):
            spans[partner.source_id].append(partner.span)
    held = Counter({key: sum(span.length for span in merge_spans(each)) for key, each in spans.items()})
    return [key for key, size in held.most_common() if size >= _LEAST_HELD_SHARE * len(text.text)]


class SourceDrafts:
    """The drafts among the sources and the saved texts. Only a comparison shows which to look at."""

    def __init__(self, materials: Materials, cache: Cache) -> None:
        self._materials, self._loaded = materials, {each.id for each in materials.sources}
        inputs = (materials.sources_version, ids_of(materials.texts), materials.find_drafts)
        # For each text, whether each source that was looked at is its draft.
        self._verdicts: dict[str, dict[str, bool]] = cache.get("drafts", inputs, lambda: defaultdict(dict))

    def of(self, text: Document) -> tuple[str, ...]:
        own = file_ids(text)
        chosen = {each.file_id: each.is_draft for each in self._materials.drafts if each.later_id in own}
        verdicts = self._verdicts[text.id] | chosen
        return tuple(sorted(key for key, is_draft in verdicts.items() if is_draft and self._is_source(key)))

    def _is_source(self, key: str) -> bool:
        return key in self._loaded or any(key in each for each in self._materials.collections)

    def recognise(self, pairs: Iterable[tuple[Document, Document]]) -> bool:
        """Each pair is a source and a text. Returns whether any is a draft that was not yet known."""
        found = False
        for source, text in pairs if self._materials.find_drafts else ():
            verdicts = self._verdicts[text.id]
            if source.id not in verdicts:
                verdicts[source.id] = _is_source_draft(source, text, self._materials)
                found |= verdicts[source.id]
        return found


def _is_source_draft(source: Document, text: Document, materials: Materials) -> bool:
    """The same name is not enough here: last year's essay, handed in again, has that too."""
    if not has_same_name(source, text):
        return False
    earlier = _source_version(source, materials)
    names = [file.name for file in text.files if file.span] or [text.name]
    return (
        earlier.stage < Stage.UNMARKED
        and any(earlier.precedes(version_of(name)._replace(attempt="")) for name in names)
        and is_much_kept(source, text)
        and _is_one_writers(source, text)
        and sum(has_same_name(source, each) for each in materials.texts if each is not source) == 1
    )


def _source_version(source: Document, materials: Materials) -> Version:
    """A collection's name counts as a folder's."""
    for collection in materials.collections:
        if source.id in collection:
            saved = collection.identical(Document("", source.text, source.parts))
            recent = (date.today() - _TERM).isoformat()
            if any(each.saved_on < recent for each in saved):
                return Version(Stage.UNMARKED)
            return version_of(f"{collection.name}/{source.name}")
    return version_of(source.name)
