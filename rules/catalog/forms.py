"""The checks that a row must pass, whether it comes from the admin or from a file."""

from __future__ import annotations

import re

from django import forms

from rules.text import fold


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_id(self) -> str:
        """One spelling for each id, since files and players match ids in any case."""
        return re.sub("[_-]+", "-", fold(self.cleaned_data["id"])).strip("-")
