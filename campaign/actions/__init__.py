"""What can be done at any table, each action beside its card."""

from campaign.actions import bringing, dice, gear, groups, log, scenes, seats, sheets, style, table, undo

__all__ = ["bringing", "dice", "gear", "groups", "log", "scenes", "seats", "sheets", "style", "table", "undo"]
