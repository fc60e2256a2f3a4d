"""This package makes an upload fit to keep, and decides who may fetch it."""
