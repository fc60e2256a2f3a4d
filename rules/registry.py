"""Actions, cards, games and their like are found by an id."""

from __future__ import annotations

from typing import TypeVar

Thing = TypeVar("Thing")


class Registry(dict[str, Thing]):
    """The first thing with an id keeps it. A second is noted, and the system checks then refuse to start."""

    def __init__(self) -> None:
        super().__init__()
        self.taken_twice: list[str] = []

    def add(self, thing_id: str, thing: Thing) -> None:
        if self.setdefault(thing_id, thing) is not thing:
            self.taken_twice.append(thing_id)
