"""In the line under the log, anyone types dice, a roll by its name, or a message."""
