"""A move rolls the game's dice, a stat and modifiers. Its lines say what each band of totals brings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import moves
from rules.dice.formula import Formula, Term
from rules.dice.notation import read
from rules.moves import Part, Words
from rules.own.game_rules import BAD, GOOD, MIXED, Band, Rules, band_for
from rules.own.values import Declared, Option
from rules.refusal import Phrase, Refusal
from rules.text import fold

ASK, PLAIN, NO_ROLL = "ask", "plain", "no-roll"
OTHER_STATS = {ASK: Phrase("Chosen when rolling"), PLAIN: Phrase("No stat"), NO_ROLL: Phrase("Not rolled")}
BASIC, START, LATER = "basic", "start", "later"
ACCESS = {
    BASIC: Phrase("Everyone has it"),
    START: Phrase("Its playbook starts with it"),
    LATER: Phrase("It is taken later"),
}
HIT, ANY = "hit", "any"
OTHER_WHENS = {HIT: Phrase("Anything but a miss"), ANY: Phrase("Any outcome")}
MODES = {
    "automatic": Phrase("Always happens"),
    "pick": Phrase("A choice to pick"),
    "optional": Phrase("Happens if ticked"),
    "hold": Phrase("What hold is spent on"),
}
EFFECTS = {
    "change": Phrase("Change a value"),
    "hold": Phrase("Give hold"),
    "forward": Phrase("A bonus to the next roll"),
    "ongoing": Phrase("A lasting bonus"),
    "dice": Phrase("Roll dice"),
    "status": Phrase("Set a status"),
}
# A move may have been written for bands with other ids than this table's.
USUAL_TONES = {"miss": BAD, "failure": BAD, "partial": MIXED, "full": GOOD, "success": GOOD}
ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
EDGES = {DISADVANTAGE: Phrase("Disadvantage"), ADVANTAGE: Phrase("Advantage")}


class Line(Struct, frozen=True, omit_defaults=True):
    when: str = ANY
    mode: str = "automatic"
    text: Words = {}
    picks: int = 0
    effect: str = ""
    value: str = ""  # an id, and for a list `id:option`
    amount: int = 0
    dice: str = ""
    status: Words = {}
    bands: tuple[str, ...] = ()  # those that `when` stands for at this table

    def follows(self, outcome: str) -> bool:
        return self.when == ANY or outcome in self.bands


class Move(Struct, frozen=True):
    id: str
    name: Words
    text: Words = {}
    group: Words = {}
    stat: str = ASK
    modifier: int = 0
    formula: str = ""
    access: str = BASIC
    playbook: str | None = None
    lines: tuple[Line, ...] = ()
    retired: bool = False

    @property
    def has_outcomes(self) -> bool:
        """A move with dice of its own and no word on any outcome, such as a blow's damage, only has a total."""
        return self.stat != NO_ROLL and (not self.formula or any(line.when != ANY for line in self.lines))


def lines_at(lines: Sequence[Line], bands: Sequence[Band]) -> tuple[Line, ...]:
    """A band that a move says nothing of takes the lines of a milder one with its tone, as 12+ takes those of 10+."""
    tones = USUAL_TONES | {band.id: band.tone for band in bands}
    named = list(dict.fromkeys(line.when for line in lines if line.when in tones))

    distance = {
        band.id: min((abs(place - other) for other, one in enumerate(bands) if one.tone != band.tone), default=place)
        for place, band in enumerate(bands)
    }

    def stand_in(band: Band) -> str | None:
        milder = (one for one in named if tones[one] == band.tone and distance.get(one, 0) <= distance[band.id])
        return band.id if band.id in named else max(milder, key=lambda one: distance.get(one, 0), default=None)

    def bands_of(line: Line) -> Iterator[str]:
        for band in bands:
            if line.when == stand_in(band) or (line.when == HIT and band.tone != BAD):
                yield band.id

    return tuple(replace(line, bands=tuple(bands_of(line))) for line in lines)


def lines_of(move: Move, bands: Sequence[Band]) -> tuple[Line, ...]:
    """A move that is not rolled has one outcome, under whichever band its lines were written."""
    written = {line.when for line in move.lines if line.effect or any(line.text.values())} - {HIT, ANY}
    if move.stat == NO_ROLL and len(written) <= 1:
        return tuple(replace(line, when=ANY) for line in move.lines)
    return lines_at(move.lines, bands)


def with_edge(formula: str, edge: str, bands: Sequence[Band]) -> str:
    """An edge is one more die, of which the worst or the best is dropped. Where low is good, so is the lowest die."""
    terms = list(read(formula).terms)
    place = next((place for place, term in enumerate(terms) if isinstance(term, Term) and term.sides), None)
    if not edge:
        return formula
    if place is None or not isinstance(term := terms[place], Term):
        raise Refusal("no_edge", Phrase("Dice in brackets or in a product cannot have advantage."))
    low_is_good = (bands[0].tone == GOOD and bands[-1].tone == BAD) != (term.sign < 0)
    pick = "kh" if (edge == ADVANTAGE) != low_is_good else "kl"
    kept = term.count if not term.pick else term.picked if term.pick[0] == "k" else term.count - term.picked
    is_against_its_pick = term.pick and (term.pick in ("kh", "dl")) != (pick == "kh") and kept < term.count
    if is_against_its_pick:
        terms[place] = Term(
            term.sign, term.count - 1, term.sides, term.fudge, term.explodes, "kl" if pick == "kh" else "kh", kept
        )
    else:
        terms[place] = Term(term.sign, term.count + 1, term.sides, term.fudge, term.explodes, pick, kept)
    return str(Formula(tuple(terms)))


def names_move(subject: str, move: Move) -> bool:
    words = rf"(?<!\w){re.escape(fold(subject))}(?!\w)"
    return move.id == subject or any(re.search(words, fold(name)) for name in move.name.values())


def applies(condition: Option, stat: Declared | None, move: Move | None, stats: Sequence[Declared]) -> bool:
    """A subject is one of the `stats`, or else a move's id or whole words in a move's name."""

    def is_meant(subject: str) -> bool:
        if any(one.is_called(subject) for one in stats):
            return bool(stat and stat.is_called(subject))
        return bool((move and names_move(subject, move)) or (stat and stat.is_called(subject)))

    return not condition.on or any(map(is_meant, condition.on))


class Rolled(Struct, frozen=True, omit_defaults=True):
    """It keeps the words and rules as they were, since a later edit must not change it."""

    number: int
    move: str = ""
    name: Words = {}
    formula: str = ""  # A move that is not rolled has none.
    dice: tuple[int, ...] = ()
    parts: tuple[Part, ...] = ()
    least: int | None = None
    most: int | None = None
    bands: tuple[Band, ...] = ()
    lines: tuple[Line, ...] = ()
    text: Words = {}  # of a move that has no outcomes
    edge: str = ""
    earlier: tuple[int, ...] = ()
    ruled: str | None = None  # the GM's word, in place of the dice's
    helpers: tuple[int, ...] = ()
    experience: Declared | None = None  # the value that a miss marks
    is_answered: bool = False  # by the GM's move

    @property
    def modifier(self) -> int:
        added = sum(part.value for part in self.parts)
        added = added if self.least is None else max(added, self.least)
        return added if self.most is None else min(added, self.most)

    @property
    def total(self) -> int:
        return (read(self.formula).total(self.dice) if self.formula else 0) + self.modifier

    @property
    def band(self) -> Band | None:
        ruled = next((band for band in self.bands if band.id == self.ruled), None)
        return ruled or (band_for(self.total, self.bands) if self.bands else None)

    @property
    def outcome(self) -> str:
        return band.id if (band := self.band) else ""

    @property
    def has_missed(self) -> bool:
        return (band := self.band) is not None and band.tone == BAD

    def offered(self, *modes: str) -> dict[int, Line]:
        return moves.offered(self.lines, self.outcome, *modes)

    @property
    def picks(self) -> dict[str, int]:
        return {self.outcome: max((line.picks for line in self.offered("automatic").values()), default=0) or 1}

    @property
    def picks_needed(self) -> int:
        return moves.picks_needed(self.lines, self.outcome, self.picks)

    @property
    def awaits_applying(self) -> bool:
        return bool(self.lines) and bool(
            self.picks_needed or any(line.effect for line in self.offered("automatic").values())
        )


def ready_to_roll(rules: Rules, move: Move | None, name: Words, parts: Sequence[Part], edge: str = "") -> Rolled:
    """The result has yet to get its number and its dice."""
    if move and not move.has_outcomes:
        formula = "" if move.stat == NO_ROLL else with_edge(move.formula, edge, rules.bands)
        return Rolled(
            0, move.id, name, formula, (), tuple(parts) if formula else (), lines=lines_of(move, ()), text=move.text
        )
    marked = next((Declared(one.id, one.name) for one in rules.values if one.id == rules.experience), None)
    return Rolled(
        0,
        move.id if move else "",
        name,
        with_edge((move and move.formula) or rules.formula, edge, rules.bands),
        parts=tuple(parts),
        least=rules.least,
        most=rules.most,
        bands=rules.bands,
        lines=lines_at(move.lines, rules.bands) if move else (),
        edge=edge,
        experience=marked,
    )
