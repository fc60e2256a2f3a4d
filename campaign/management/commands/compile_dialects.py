import subprocess
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation import to_locale

from campaign.core.dialects import with_terms
from campaign.core.games import GAMES


class Command(BaseCommand):
    help = "Compiles the translation once more for each game that has terms of its own."

    def handle(self, *args: Any, **options: Any) -> None:
        folder = Path(settings.LOCALE_PATHS[0])
        for game in GAMES.values():
            for language, terms in game.terms.items():
                source = (folder / language / "LC_MESSAGES/django.po").read_text(encoding="utf-8")
                target = folder / to_locale(f"{language}-{game.id}") / "LC_MESSAGES/django.mo"
                target.parent.mkdir(parents=True, exist_ok=True)
                command = ["msgfmt", "--output-file", str(target), "-"]
                subprocess.run(command, input=with_terms(source, terms).encode(), check=True)
