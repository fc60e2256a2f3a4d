"""Entries copy a marine's post and the words of his option. An edit must reach every copy."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from campaign.engine.play import Play
from campaign.models import Entry
from sheets.models import Sheet


def entries_since(play: Play, seq: int) -> Iterator[Entry]:
    """Those of turns, as this action has changed them so far."""
    found = Entry.objects.filter(table=play.table, seq__gte=seq, message__startswith="tarawa.turn.").order_by("seq")
    return (play.reworded.get(entry.seq, entry) for entry in found.iterator())


def with_replaced(summaries: list[Any], names: Collection[str], key: str, old: str, new: str) -> list[Any]:
    return [one | {key: new} if one["name"] in names and one.get(key) == old else one for one in summaries]


def names_of(play: Play, sheets: Collection[int]) -> set[str]:
    """A summary knows its marine only by name, and he may have been renamed since."""
    earlier = Entry.objects.filter(table=play.table, sheet__in=sheets, message__startswith="tarawa.turn.")
    now = (sheet.name for sheet in play.find(Sheet) if sheet.number in sheets)
    return {*now, *earlier.values_list("public__who", flat=True).distinct()}


def replace_in_answers(play: Play, entry: Entry, sheets: Collection[int], key: str, old: str, new: str) -> None:
    """`key` is "post" or "option"."""
    public = entry.public
    if "answers" in public and any(one.get(key) == old for one in public["answers"]):
        play.reword(entry, answers=with_replaced(public["answers"], names_of(play, sheets), key, old, new))
    if entry.sheet not in sheets:
        return
    if public.get("summary", {}).get(key) == old:
        play.reword(entry, summary=public["summary"] | {key: new})
    elif key == "post" and public.get(key) == old:
        play.reword(entry, post=new)
    elif key == "option" and public.get(key, {}).get("text") == old:
        play.reword(entry, option=public[key] | {"text": new})
