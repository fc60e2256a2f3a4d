"""These actions can be done at any table. Each stands beside the card that tells of it."""

from campaign.actions import (
    asked_rolls,
    builds,
    clocks,
    deaths,
    dice,
    gear,
    groups,
    handouts,
    log,
    nudges,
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
