"""What can be done at any table, each action beside its card."""

from campaign.actions import (
    asked_rolls,
    awaited,
    deaths,
    dice,
    gear,
    groups,
    handouts,
    log,
    posts,
    preparations,
    scenes,
    seats,
    sheets,
    style,
    table,
    undo,
)

__all__ = [
    "asked_rolls",
    "awaited",
    "deaths",
    "dice",
    "gear",
    "groups",
    "handouts",
    "log",
    "posts",
    "preparations",
    "scenes",
    "seats",
    "sheets",
    "style",
    "table",
    "undo",
]
