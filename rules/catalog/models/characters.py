"""Ready-made characters are one list for all games."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.gear import Example

# The drawings that come with Shirma, in `static/ready/`.
PORTRAITS = tuple(f"{who}-{number}" for who in ("marine", "shooter", "dweller") for number in range(1, 7))


@dataclass(frozen=True)
class Playable:
    name: Any  # of the game
    check: Callable[..., None]  # raises a `ValidationError` for a build that the game's sheet cannot take


PLAYABLE: dict[str, Playable] = {}


def playable_games() -> list[tuple[str, Any]]:
    return [(game, one.name) for game, one in PLAYABLE.items()]


def portraits() -> list[tuple[str, str]]:
    return [(name, name) for name in PORTRAITS]


class ReadyCharacter(Example):
    game = models.CharField(gettext_lazy("game"), max_length=20, choices=playable_games)
    portrait = models.CharField(gettext_lazy("portrait"), max_length=20, choices=portraits, blank=True)
    build = models.TextField(
        gettext_lazy("build"),
        max_length=5000,
        blank=True,
        help_text=gettext_lazy(
            'The sheet’s fields in TOML, one on a line: luck = 2, or kit = ["pistol"] for gear from the catalog. '
            'A text in both languages is { en = "…", ru = "…" }.'
        ),
    )

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("ready-made character")
        verbose_name_plural = gettext_lazy("ready-made characters")

    def problems(self, *, with_catalog: bool = False) -> dict[str, Any]:
        """A file may bring the gear that a build names along with it, so only the admin's form looks that up."""
        try:
            if self.game in PLAYABLE:
                PLAYABLE[self.game].check(tomllib.loads(self.build), game=self.game if with_catalog else None)
        except (ValueError, RecursionError) as error:
            return {"build": gettext_lazy("This is not TOML: {cause}").format(cause=error)}
        except ValidationError as error:
            return {"build": error}
        return {}

    def idle_fields(self) -> set[str]:
        return {"portrait", "build"}
