"""What can be done at any table, each action beside its card."""

from campaign.actions import (
    asked_rolls,
    awaited,
    builds,
    clocks,
    deaths,
    dice,
    gear,
    groups,
    handouts,
    log,
    posts,
    preparations,
    ready_characters,
    scene_contents,
    scenes,
    seats,
    sheets,
    style,
    table,
    undo,
)
