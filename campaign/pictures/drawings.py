"""Portraits and scenery come with Shirma. A table that uses one gets a copy, as a picture of its own."""

from __future__ import annotations

from pathlib import Path

from django.contrib.staticfiles import finders

from campaign.pictures.decoding import Encoded


def static_path(name: str) -> str:
    return f"ready/{name}.webp"


def drawing(name: str) -> Encoded:
    """Drawings are small enough to be their own thumbnails."""
    data = Path(str(finders.find(static_path(name)))).read_bytes()
    return Encoded(data, data)
