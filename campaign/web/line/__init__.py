"""The line under the log, where anyone types dice, a roll by its name, or a message."""
