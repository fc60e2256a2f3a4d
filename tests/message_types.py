"""Checks a stored entry against the type that its card declares. mypy sees only what is built in plain sight."""

from functools import cache
from typing import get_type_hints, is_typeddict

import msgspec

from campaign.core.viewer import Viewer
from campaign.log.cards import WRITERS, values_for


@cache
def declared_type(message):
    """The type and its keys. A card of a game written without types has neither."""
    shape = get_type_hints(WRITERS[message]).get("values")
    return (shape, get_type_hints(shape).keys()) if is_typeddict(shape) else (None, None)


def check_values(entry):
    """As a bystander, the players whom it concerns and the GM get them."""
    shape, keys = declared_type(entry.message)
    if shape is None:
        return
    concerned = frozenset(map(int, entry.personal))
    for viewer in (Viewer(0, False, frozenset()), Viewer(0, False, concerned), Viewer(0, True, frozenset())):
        values = values_for(entry, viewer)
        assert values.keys() <= keys, f"{entry.message} does not declare {values.keys() - keys}"
        msgspec.convert(values, shape)
