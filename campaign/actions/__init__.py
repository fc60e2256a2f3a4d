"""What can be done at any table, each action beside its card."""

from campaign.actions import dice, groups, log, scenes, seats, sheets, style, table

__all__ = ["dice", "groups", "log", "scenes", "seats", "sheets", "style", "table"]
