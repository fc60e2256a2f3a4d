"""The ladder says who stands where when the enemy's fire comes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from rules.refusal import Phrase
from rules.tarawa.settings import Settings

FACTORS = {
    "lucky": Phrase("Lucky"),
    "so-so": Phrase("So-so"),
    "not-rolled": Phrase("Luck not rolled"),
    "unlucky": Phrase("Unlucky"),
    "careful": Phrase("Careful"),
    "dangerous": Phrase("Knowingly dangerous"),
    "right": Phrase("Right choice"),
    "wrong": Phrase("Wrong choice"),
    "pass": Phrase("Took up a pass"),
    "watched": Phrase("Watched over"),
    "watching": Phrase("Watching over"),
    "covered": Phrase("Covered"),
    "covering": Phrase("Covering"),
    "hatch": Phrase("Open hatch"),
}
MARKED = {name: FACTORS[name] for name in ("careful", "dangerous", "right", "wrong", "pass")}
# Within a rung the lower is hit first.
FOUGHT, ACTED, WAITED, HID = range(4)


class Standing(Struct, frozen=True):
    sheet: int
    steps: tuple[tuple[str, int], ...]
    exposure: int = WAITED
    covers: int | None = None

    @property
    def score(self) -> int:
        return sum(step for _reason, step in self.steps)

    def has(self, factor: str) -> bool:
        return any(reason == factor for reason, _step in self.steps)


def setting_for(factor: str) -> str:
    return f"ladder_{factor.replace('-', '_')}"


def steps(
    luck: str | None, factors: Iterable[str], circumstances: int, settings: Settings
) -> tuple[tuple[str, int], ...]:
    """Each factor counts once, however many comrades or marks bring it."""
    held = {luck or "not-rolled", *factors}
    counted = [(factor, getattr(settings, setting_for(factor))) for factor in FACTORS if factor in held]
    return (*counted, *([("circumstances", circumstances)] if circumstances else []))


def exposure(attribute: str | None, careful: bool) -> int:
    if attribute == "combat":
        return FOUGHT
    return HID if careful else ACTED if attribute else WAITED


def rungs(standings: Iterable[Standing]) -> list[list[Standing]]:
    """The bottom rung comes first."""
    by_score: dict[int, list[Standing]] = {}
    for standing in standings:
        by_score.setdefault(standing.score, []).append(standing)
    return [by_score[score] for score in sorted(by_score)]


def who_is_last(luck: Mapping[int, Sequence[int | None]]) -> tuple[dict[int, Fraction], list[int]]:
    """Groups compare their average die for consequences. Several are lowest if the GM must break a tie."""
    averages = {group: Fraction(sum(die or 0 for die in dice), len(dice)) for group, dice in luck.items() if dice}
    return averages, [group for group, average in averages.items() if average == min(averages.values())]
