"""Seeded stand-in prose: made-up content words between real particles."""

import random

from aradash.matching.index import SourceIndex
from aradash.matching.matcher import MatchSettings, find_matches
from aradash.text import Document

PARTICLES = ["في", "من", "على", "إلى", "عن", "التي", "قد", "أن"]


def words(seed, count):
    chance = random.Random(seed)
    return [
        chance.choice(PARTICLES) if place % 4 == 1 else "".join(chance.choices("جحخدذرزسشصضطظعغق", k=5))
        for place in range(count)
    ]


def sentences(seed, count, length=14):
    made = words(seed, count * length)
    return [" ".join(made[first : first + length]) for first in range(0, len(made), length)]


def prose(seed, count, length=14):
    return join(*sentences(seed, count, length))


def join(*parts):
    return ". ".join(parts)


def documents(*texts):
    return [Document(str(number), text, id=str(number)) for number, text in enumerate(texts)]


def compare(text, *sources, **settings):
    """The sources' ids are "0", "1" and so on."""
    index = SourceIndex.build(documents(*sources))
    return find_matches(Document("text", text), [index], MatchSettings(**settings)).matches


def marked(text, matches):
    return [match.span.of(text) for match in matches]
