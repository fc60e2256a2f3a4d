"""What can be done at any table, each action beside its card."""

from campaign.actions import dice, gear, groups, log, scenes, seats, sheets, style, table

__all__ = ["dice", "gear", "groups", "log", "scenes", "seats", "sheets", "style", "table"]
