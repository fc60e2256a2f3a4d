"""The chronicle is the log's story as a book, oldest first, with rolls folded under the posts that they belong to."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.log.card_html import audience_name, current_among
from campaign.log.cards import Card, Values, group_name, values_for, write
from campaign.log.entries import entries
from campaign.log.passages import PASSAGES, passage_kind
from campaign.log.search import matching
from campaign.models import Entry
from sheets.models import Sheet

PAGE = 30
MOST_ROLLS = 200  # on one page. Some evenings are all dice, and the log has them
ROLLS = "rolls"  # the role of those that belong to no post
HEADINGS = ("day", "chapter")


@dataclass
class Thrown:
    who: str
    card: Card
    secret: str  # the name of its audience, if that is limited

    @property
    def working(self) -> str:
        return self.card.sum or " ".join(str(die.face) for die in self.card.dice)

    @property
    def result(self) -> str:
        return self.working.rpartition("=")[2].strip() or self.card.verdict

    @property
    def line(self) -> str:
        return " · ".join(filter(None, (self.card.title, self.working, self.card.verdict)))


@dataclass
class Passage:
    role: str
    entry: Entry
    values: Values
    card: Card
    rolls: list[Thrown] = field(default_factory=list)
    portrait: int | None = None
    edits: int | None = None  # the entry whose text this reader may edit

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def who(self) -> str:
        return str(self.values.get("who") or self.values["by"])

    @property
    def signed_by(self) -> str:
        return "" if self.values["by"] == self.who else str(self.values["by"])

    @property
    def secret(self) -> str:
        to = ", ".join(self.values.get("to", ()))
        return f"{audience_name(self.entry)} → {to}" if to else str(audience_name(self.entry))

    @property
    def title(self) -> str:
        groups = ", ".join(map(group_name, self.values.get("groups", ())))
        return f"{self.card.title} · {groups}" if groups else self.card.title

    @property
    def lines(self) -> list[str]:
        """A heading tells no bookkeeping, and a card that is here only for a death tells only that."""
        kind = PASSAGES.get(self.entry.message)
        if kind is None or not kind.with_lines:
            return []
        return [line.text for line in self.card.lines[1 if "groups" in self.values else 0 :]]


@dataclass
class Leaf:
    """A leaf is one page of the book."""

    passages: list[Passage]
    earlier: int | None = None  # the page before this one ends just short of this `seq`
    later: int | None = None  # the next page starts at this one
    has_more_rolls: bool = False


@dataclass
class Chronicle:
    state: TableState
    viewer: Viewer

    @property
    def _standing(self) -> QuerySet[Entry]:
        return entries(self.state.table).filter(self.viewer.heard(), undone_by=None).defer("changes")

    @property
    def entries(self) -> QuerySet[Entry]:
        return self._standing.filter(view=Entry.STORY)

    def passage(self, entry: Entry) -> Passage:
        kind, values = passage_kind(entry), values_for(entry, self.viewer)
        values.pop("was", None)  # an earlier wording is for the log
        passage = Passage(kind.role if kind else "event", entry, values, write(entry.message, values, self.state.game))
        if (sheet := self.state.get(Sheet, entry.sheet)) and self.viewer.knows(sheet):
            passage.portrait = sheet.portrait
        if kind and kind.text and (self.viewer.is_gm or entry.seat == self.viewer.seat):
            passage.edits = entry.seq
        return passage

    def starting_at(self, seq: int, most_rolls: int | None = MOST_ROLLS) -> Leaf:
        """A page ends with a chapter if one ends in its second half: rolls fold only under a post on their page."""
        found = list(self.entries.filter(seq__gte=seq).order_by("seq")[: PAGE + 1])
        if len(found) <= PAGE:
            return self._leaf(found, seq, None, most_rolls)
        cut = next((place for place in range(PAGE, PAGE // 2, -1) if _is_heading(found[place])), PAGE)
        return self._leaf(found[:cut], seq, found[cut].seq, most_rolls)

    def ending_before(self, seq: int | None) -> Leaf:
        found = self.entries.filter(seq__lt=seq) if seq else self.entries
        latest = list(found.order_by("-seq")[: PAGE + 1])[::-1]
        if len(latest) <= PAGE:
            return self._leaf(latest, 0, seq, MOST_ROLLS)
        cut = next((place for place in range(1, PAGE // 2) if _is_heading(latest[place])), 1)
        return self._leaf(latest[cut:], latest[cut].seq, seq, MOST_ROLLS)

    def around(self, seq: int) -> Leaf:
        """An entry's page begins at the start of its chapter, if that is near."""
        before = list(self.entries.filter(seq__lte=seq).order_by("-seq")[: PAGE // 2])
        heading = next((entry for entry in before if _is_heading(entry)), None)
        is_near_the_start = len(before) < PAGE // 2
        return self.starting_at(0 if is_near_the_start else (heading or before[2]).seq)

    def first_after(self, seq: int) -> int | None:
        """Only what others have written counts."""
        later = self.entries.filter(seq__gt=seq).exclude(seat=self.viewer.seat)
        return later.order_by("seq").values_list("seq", flat=True).first()

    def since(self, seq: int, only: Q | None = None) -> list[Passage]:
        """The passages come with no rolls, and all on one page."""
        found = self.entries.filter(only or Q(), seq__gt=seq).order_by("seq")
        return _merged([*map(self.passage, found[: 10 * PAGE])])

    def matching(self, query: str, message: str = "", start: int = 0) -> Leaf:
        found = self.entries.filter(matching(query, self.viewer), seq__gte=start)
        page = list((found.filter(message=message) if message else found).order_by("seq")[: PAGE + 1])
        return Leaf([*map(self.passage, page[:PAGE])], later=page[PAGE].seq if page[PAGE:] else None)

    def contents(self) -> list[Passage]:
        headings = [message for message, kind in PASSAGES.items() if kind.role in HEADINGS]
        return [*map(self.passage, self.entries.filter(message__in=headings).order_by("seq"))]

    def whole(self) -> Iterator[Passage]:
        start: int | None = 0
        while start is not None:
            leaf = self.starting_at(start, most_rolls=None)
            yield from leaf.passages
            start = leaf.later

    def _leaf(self, found: Sequence[Entry], start: int, end: int | None, most_rolls: int | None) -> Leaf:
        self.state.find(Sheet)
        rolls = self._standing.filter(seq__gte=start, seq__lt=end or self.state.table.seq + 1, roll__isnull=False)
        newest = list(rolls.order_by("-seq")[:most_rolls])
        passages = self._with_rolls(_merged([*map(self.passage, found)]), current_among(newest)[::-1])
        has_earlier = start > 0 and self.entries.filter(seq__lt=start).exists()
        return Leaf(passages, start if has_earlier else None, end, has_more_rolls=len(newest) == most_rolls)

    def _with_rolls(self, passages: list[Passage], rolls: Sequence[Entry]) -> list[Passage]:
        """A roll goes under the post of its sheet that is nearest in time, within the chapter."""
        starts = [one.seq for one in passages if one.role == "chapter"]
        loose: dict[int, Passage] = {}  # by the passage that they follow

        def chapter_of(seq: int) -> int:
            return sum(start <= seq for start in starts)

        for entry in rolls:
            rolled = self.passage(entry)
            own = (one for one in passages if one.role == "post" and _is_same_person(one.entry, entry))
            near = [one for one in own if chapter_of(one.seq) == chapter_of(entry.seq)]
            if near:
                home = min(near, key=lambda one: abs(one.entry.time - entry.time))
            else:
                follows = max((one.seq for one in passages if one.seq < entry.seq), default=0)
                home = loose.setdefault(follows, Passage(ROLLS, entry, rolled.values, Card("")))
            home.rolls.append(Thrown(rolled.who, rolled.card, rolled.secret))
        return sorted([*passages, *loose.values()], key=lambda one: (one.seq, one.role != ROLLS))


def _is_heading(entry: Entry) -> bool:
    kind = passage_kind(entry)
    return kind is not None and kind.role in HEADINGS


def _is_same_person(post: Entry, roll: Entry) -> bool:
    return post.sheet == roll.sheet and (post.sheet is not None or post.seat == roll.seat)


def _merged(passages: list[Passage]) -> list[Passage]:
    """A passage that takes the slot of an earlier one in its chapter gives that one its words."""
    kept: list[Passage] = []
    slots: dict[Hashable, Passage] = {}
    for one in passages:
        kind = PASSAGES.get(one.entry.message)
        if one.role == "chapter":
            slots.clear()
        first = slots.setdefault(kind.slot(one.values), one) if kind and kind.slot else one
        if first is one:
            kept.append(one)
            continue
        if one.card.prose:
            was_changed = first.card.prose not in ("", one.card.prose)
            first.values["edited"] = was_changed or any(each.values.get("edited") for each in (first, one))
            first.card.prose, first.edits = one.card.prose, one.edits
        if one.role == "post":  # it may have a link, and another audience
            first.card.lines = one.card.lines if "link" in one.values else first.card.lines
            first.entry.audience = one.entry.audience
    return kept
