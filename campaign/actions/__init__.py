"""What can be done at any table, each action beside its card."""

from campaign.actions import (
    asking,
    bringing,
    dice,
    gear,
    groups,
    log,
    preparing,
    scenes,
    seats,
    sheets,
    style,
    table,
    undo,
)

__all__ = [
    "asking",
    "bringing",
    "dice",
    "gear",
    "groups",
    "log",
    "preparing",
    "scenes",
    "seats",
    "sheets",
    "style",
    "table",
    "undo",
]
