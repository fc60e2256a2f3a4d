"""There is one way to write: every change to a table goes through `perform`."""
