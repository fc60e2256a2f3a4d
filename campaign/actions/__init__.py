"""What can be done at any table, each action beside its card."""

from campaign.actions import dice, log, scenes, seats, sheets, style, table

__all__ = ["dice", "log", "scenes", "seats", "sheets", "style", "table"]
