"""A row must pass these checks, whether it comes from the admin or from a file."""

from __future__ import annotations

import re

from django import forms

from rules.text import fold


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_id(self) -> str:
        """Each id has one spelling, since files and players match ids in any case."""
        return re.sub("[_-]+", "-", fold(self.cleaned_data["id"])).strip("-")
