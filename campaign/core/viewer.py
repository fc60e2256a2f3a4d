"""A viewer is whoever is looking, and decides what may be shown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext_lazy

from campaign.models import Entry, Roll
from sheets.models import Sheet

ALL, GROUP, PRIVATE, BLIND = "all", "group", "private", "blind"
AUDIENCES = {
    ALL: gettext_lazy("Open"),
    GROUP: gettext_lazy("Group only"),
    PRIVATE: gettext_lazy("Private"),
    BLIND: gettext_lazy("Blind"),
}


def readers(sheets: Iterable[int], seat: int | None = None) -> str:
    """A limited audience is stored as text. Sheets and seats draw their numbers from one counter, so they can mix."""
    return "".join(f" {number}" for number in (*sheets, seat) if number is not None) + " "


@dataclass(frozen=True)
class Viewer:
    seat: int
    is_gm: bool
    sheets: frozenset[int]  # those that the seat holds
    groups: frozenset[int] | None = None  # those that its sheets are in, while groups may not read each other
    parted_at: int = 0  # sheets with a lower number were at the table when those groups parted

    def hears(self, told: Entry | Roll) -> bool:
        if self.is_gm or told.audience == ALL:
            return True
        return any(f" {number} " in told.readers for number in (self.seat, *self.sheets))

    def heard(self) -> Q:
        """This query selects the entries that `hears` accepts."""
        if self.is_gm:
            return Q()
        audible = Q(audience=ALL)
        for number in (self.seat, *self.sheets):
            audible |= Q(readers__contains=f" {number} ")
        return audible

    def knows(self, sheet: Sheet) -> bool:
        """Of another closed group, a seat knows only those who were at the table when the groups parted."""
        if self.controls(sheet):
            return True
        if sheet.hidden:
            return False
        return self.sees(sheet) or sheet.number < self.parted_at

    def sees(self, sheet: Sheet) -> bool:
        """A seat that sees a sheet may learn how it is doing, wounds and death included."""
        return self.groups is None or sheet.group in self.groups

    def controls(self, sheet: Sheet) -> bool:
        return self.is_gm or sheet.seat == self.seat
