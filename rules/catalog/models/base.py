from __future__ import annotations

import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import connection, models
from django.utils.translation import get_language, gettext_lazy

from rules.text import loosely

LANGUAGES = ("en", "ru")


def in_readers_language(texts: Mapping[str, str]) -> str:
    """Either language may be left empty, and then the other is shown."""
    return texts.get((get_language() or "en")[:2]) or next(filter(None, texts.values()), "")


def choices(options: Mapping[str, str]) -> list[tuple[str, Any]]:
    return [(name, gettext_lazy(str(label))) for name, label in options.items()]


def number(label: Any, most: int, *, least: int = 0, default: int = 0, **options: Any) -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    column = models.SmallIntegerField if most < 2**15 else models.IntegerField
    return column(label, default=default, validators=limits, **options)


class Revision(models.Model):
    """Every edit stamps this one row anew, so that each process knows when its copy of the catalog is stale."""

    stamp = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.stamp

    @classmethod
    def current(cls) -> str:
        with connection.cursor() as cursor:  # most actions ask, and the ORM would take five times as long
            cursor.execute(f"SELECT stamp FROM {cls._meta.db_table}")
            return str((cursor.fetchone() or [""])[0])

    @classmethod
    def renew(cls) -> None:
        cls(pk=1, stamp=secrets.token_hex(8)).save()


class Stamped(models.Model):
    text_labels: ClassVar[dict[str, Any]] = {}  # A form that asks for one language names its texts by these.

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Revision.renew()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        Revision.renew()
        return super().delete(*args, **kwargs)

    @classmethod
    def label_of(cls, column: str) -> Any:
        stem, _separator, language = column.rpartition("_")
        field: Any = cls._meta.get_field(column)
        return cls.text_labels.get(stem if language in LANGUAGES else "", field.verbose_name)

    def texts(self, name: str) -> dict[str, str]:
        return {language: getattr(self, f"{name}_{language}") for language in LANGUAGES}

    def words(self, name: str) -> str:
        return in_readers_language(self.texts(name))

    def unused_fields(self) -> set[str]:
        """A table's form does not ask for these, given what the other fields hold. They keep their defaults."""
        return set()


class CatalogRow(Stamped):
    """Rows are retired, never deleted: sheets and old cards refer to them."""

    text_labels = {"name": gettext_lazy("name"), "text": gettext_lazy("description")}

    id = models.SlugField(
        gettext_lazy("id"),
        primary_key=True,
        max_length=60,
        help_text=gettext_lazy("Latin letters, digits and dashes. It never changes."),
    )
    name_en = models.CharField(gettext_lazy("name in English"), max_length=80, blank=True)
    name_ru = models.CharField(gettext_lazy("name in Russian"), max_length=80, blank=True)
    text_en = models.TextField(gettext_lazy("description in English"), max_length=2000, blank=True)
    text_ru = models.TextField(gettext_lazy("description in Russian"), max_length=2000, blank=True)
    order = number(gettext_lazy("order"), 30_000, default=1000, help_text=gettext_lazy("Lower numbers come first."))
    retired = models.BooleanField(
        gettext_lazy("retired"),
        default=False,
        help_text=gettext_lazy("No longer offered at any table. Sheets that have it keep it."),
    )
    search = models.TextField(editable=False)  # folded, since SQLite knows letter case for ASCII only

    class Meta:
        abstract = True
        app_label = "catalog"  # wherever its game defines it
        ordering = ["order", "id"]

    def __str__(self) -> str:
        return self.words("name")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.fill_search()
        super().save(*args, **kwargs)

    def fill_search(self) -> None:
        texts = (getattr(self, one.name) for one in self._meta.fields if one.name.endswith(("_en", "_ru")))
        self.search = loosely(" ".join([self.id, *texts]))

    def clean(self) -> None:
        problems = self.problems()
        if not self.name_en and not self.name_ru:
            problems["name_en"] = gettext_lazy("Give a name in at least one language.")
        if problems:
            raise ValidationError(problems)

    def problems(self) -> dict[str, Any]:
        """Whatever makes no sense is listed by the field to blame."""
        return {}

    def idle_fields(self) -> set[str]:
        """Idle fields say nothing about this row, and so stay out of its preview."""
        return set()


class Detail(Stamped):
    """A detail is a line under a row: one consequence of a move, or one effect of a perk."""

    text_labels = {"text": gettext_lazy("text")}

    text_en = models.CharField(gettext_lazy("text in English"), max_length=300, blank=True)
    text_ru = models.CharField(gettext_lazy("text in Russian"), max_length=300, blank=True)
    energy = number(gettext_lazy("costs Energy"), 9)

    class Meta:
        abstract = True
        app_label = "catalog"  # wherever its game defines it
        ordering = ["id"]

    def __str__(self) -> str:
        return self.words("text")
