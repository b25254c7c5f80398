"""The assignment's own wording, known by how a class shares it, where it stands and what form it has.

`sharing` counts who has each phrase. `sentences` gives each sentence its form, `tasks` and `frame` pick those
that stand around the essay, and `sharing` keeps what two students' texts agree on.
"""

from aradash.matching.assignment.sharing import find_assignment

__all__ = ["find_assignment"]
