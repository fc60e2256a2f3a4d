"""Entries copy a marine's post and the words of his option. An edit must reach every copy."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from campaign.engine.play import Play
from campaign.models import Entry


def entries_since(play: Play, seq: int, last: int | None = None) -> Iterator[Entry]:
    """Only turns' entries are read, as this action has changed them so far."""
    found = Entry.objects.filter(table=play.table, seq__range=(seq, last or play.seq)).order_by("seq")
    found = found.filter(message__startswith="tarawa.turn.")
    return (play.reworded.get(entry.seq, entry) for entry in found.iterator())


def replace_in_answers(play: Play, entry: Entry, sheets: Collection[int], key: str, old: str, new: str) -> None:
    """`key` is "post" or "option"."""
    public = entry.public
    summaries = public.get("answers", [])
    if copies := [one for one in summaries if one.get(key) == old and one["sheet"] in sheets]:
        play.reword(entry, answers=[one | {key: new} if one in copies else one for one in summaries])
    if entry.sheet not in sheets:
        return
    if public.get("summary", {}).get(key) == old:
        play.reword(entry, summary=public["summary"] | {key: new})
    elif key == "post" and public.get(key) == old:
        play.reword(entry, post=new)
    elif key == "option" and public.get(key, {}).get("text") == old:
        play.reword(entry, option=public[key] | {"text": new})
