"""These actions can be done at any table. Each stands beside the card that tells of it."""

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
