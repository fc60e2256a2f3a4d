from __future__ import annotations

from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from rules.text import fold

LANGUAGES = ("en", "ru")


def in_readers_language(texts: dict[str, str]) -> str:
    """Either language may be left empty, and then the other is shown."""
    return texts.get((get_language() or "en")[:2]) or next(filter(None, texts.values()), "")


class CatalogRow(models.Model):
    """Rows are retired, never deleted: sheets and old cards refer to them."""

    id = models.SlugField(
        _("id"), primary_key=True, max_length=60, help_text=_("Latin letters, digits and dashes. It never changes.")
    )
    name_en = models.CharField(_("name in English"), max_length=80, blank=True)
    name_ru = models.CharField(_("name in Russian"), max_length=80, blank=True)
    text_en = models.TextField(_("description in English"), max_length=2000, blank=True)
    text_ru = models.TextField(_("description in Russian"), max_length=2000, blank=True)
    order = models.PositiveSmallIntegerField(_("order"), default=1000, help_text=_("Lower numbers come first."))
    retired = models.BooleanField(_("retired"), default=False, help_text=_("No longer offered at any table."))
    search = models.TextField(editable=False)  # folded, since SQLite knows letter case for ASCII only

    searched: ClassVar[tuple[str, ...]] = ("name", "text")

    class Meta:
        abstract = True
        ordering = ["order", "id"]

    def __str__(self) -> str:
        return self.words("name")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search = fold(" ".join([self.id, *(text for name in self.searched for text in self.texts(name).values())]))
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if not self.name_en and not self.name_ru:
            raise ValidationError({"name_en": _("Give a name in at least one language.")})

    def texts(self, name: str) -> dict[str, str]:
        return {language: getattr(self, f"{name}_{language}") for language in LANGUAGES}

    def words(self, name: str) -> str:
        return in_readers_language(self.texts(name))


class Move(CatalogRow):
    class Stat(models.TextChoices):
        MIGHT = "might", _("Might")
        AIM = "aim", _("Aim")
        EXPERTISE = "expertise", _("Expertise")
        PERSONALITY = "personality", _("Personality")
        LUCK = "luck", _("Luck")
        PLAIN = "plain", _("Plain 2d6")
        ANY = "any", _("Any stat or none, chosen when rolling")
        NO_ROLL = "no-roll", _("Not rolled")

    stat = models.CharField(_("stat"), max_length=20, choices=Stat.choices)
    full_en = models.TextField(_("on 10+, in English"), max_length=1000, blank=True)
    full_ru = models.TextField(_("on 10+, in Russian"), max_length=1000, blank=True)
    partial_en = models.TextField(_("on 7–9, in English"), max_length=1000, blank=True)
    partial_ru = models.TextField(_("on 7–9, in Russian"), max_length=1000, blank=True)
    miss_en = models.TextField(_("on a miss, in English"), max_length=1000, blank=True)
    miss_ru = models.TextField(_("on a miss, in Russian"), max_length=1000, blank=True)

    searched = ("name", "text", "full", "partial", "miss")

    class Meta(CatalogRow.Meta):
        verbose_name = _("move")
        verbose_name_plural = _("moves")


class Gear(CatalogRow):
    class Game(models.TextChoices):
        TARAWA = "tarawa", _("Tarawa")
        ROAD = "road", _("Road Shooters")

    game = models.CharField(_("game"), max_length=20, choices=Game.choices)
    load = models.PositiveSmallIntegerField(_("load"), default=1, validators=[MaxValueValidator(99)])
    pack = models.BooleanField(_("is a pack"), default=False, help_text=_("Tarawa: Physics never cancels its load."))
    example = models.BooleanField(
        _("example"), default=False, help_text=_("Made up for Shirma: the game itself lists no such thing.")
    )

    class Meta(CatalogRow.Meta):
        verbose_name = _("item of gear")
        verbose_name_plural = _("gear")
