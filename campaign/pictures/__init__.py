"""Pictures: making an upload fit to keep, and who may fetch it."""
