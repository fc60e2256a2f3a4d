from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.road import shooter as rules
from rules.road.boxes import Boxes
from rules.road.shooter import HIGHEST_STAT, LOWEST_STAT, STATS, Shooter
from sheets.fields import Whole
from sheets.kinds import Notes, Step, Tally
from sheets.road.catalog import perks_of
from sheets.road.gear import GEAR, LEARNED, LEARNED_FIELDS, RoadKind
from sheets.settings import Settings
from sheets.stash import MONEY

SUGGESTED_SUM = 3  # of +2, +1, +1, 0 and −1
HINTS = {
    "might": gettext_lazy("Hand to hand, and how much you carry"),
    "aim": gettext_lazy("Every shot"),
    "expertise": gettext_lazy("Driving, skills and sizing things up"),
    "personality": gettext_lazy("Persuading, lying and reading people"),
    "luck": gettext_lazy("Whatever no other move covers"),
}


def _stat_points(settings: Settings, body: Shooter) -> Tally:
    return Tally(gettext("Stats"), sum(map(body.stat, STATS)), SUGGESTED_SUM if settings["suggest_stats"] else None)


def _learned(settings: Settings, kind: str, body: Shooter) -> Tally:
    return Tally(LEARNED[kind], len(getattr(body, kind)), settings[f"suggest_{kind}"])


class ShooterKind(RoadKind[Shooter]):
    id = "character"
    body_type = Shooter
    fields = {
        **{name: Whole(label, LOWEST_STAT, HIGHEST_STAT, help_text=HINTS[name]) for name, label in STATS.items()},
        **LEARNED_FIELDS,
        "gear": GEAR,
        "money": MONEY,
    }
    build = frozenset({*STATS, *LEARNED})

    def steps(self, settings: Settings) -> list[Step]:
        start = gettext("A good start: +2, +1, +1, 0, −1.") if settings["suggest_stats"] else ""
        use = gettext("A stat is added to 2d6, and 7 or more succeeds.")
        steps = [Step(gettext("Stats"), f"{use} {start}", (*STATS,), tally=partial(_stat_points, settings))]
        for kind, label in LEARNED.items():
            advice = gettext("This table suggests {count}.").format(count=settings[f"suggest_{kind}"])
            rows = [(row["id"], row["name"], row["text"]) for row in settings.offered(kind)]
            steps.append(Step(label, advice, picks=(kind, rows), tally=partial(_learned, settings, kind)))
        return steps

    def missing(self, body: Shooter, settings: Settings) -> list[str]:
        short = {
            gettext("stat points: {count}"): settings["suggest_stats"] * (SUGGESTED_SUM - sum(map(body.stat, STATS))),
            gettext("skills: {count}"): settings["suggest_skills"] - len(body.skills),
            gettext("perks: {count}"): settings["suggest_perks"] - len(body.perks),
        }
        lacking = [text.format(count=count) for text, count in short.items() if count > 0]
        return lacking if any(item.kind != "item" for item in body.gear) else [*lacking, gettext("a weapon")]

    def excess(self, body: Shooter, settings: Settings) -> Notes:
        notes = {kind: (len(getattr(body, kind)), settings[f"suggest_{kind}"]) for kind in LEARNED}
        if settings["suggest_stats"]:
            notes["stats"] = (sum(map(body.stat, STATS)), SUGGESTED_SUM)
        return {name: pair for name, pair in notes.items() if pair[0] > pair[1]}

    def tell(self, notes: Mapping[str, Any]) -> list[str]:
        texts = {
            "stats": gettext("The stats add up to +{0}, and the table suggests +{1}."),
            "skills": gettext("Skills: {0}, and the table suggests {1}."),
            "perks": gettext("Perks: {0}, and the table suggests {1}."),
        }
        return [text.format(*notes[name]) for name, text in texts.items() if name in notes]

    def load_limit(self, body: Shooter, settings: Settings) -> int:
        return rules.load_limit(body, perks_of(body, settings))

    def most_load(self, body: Shooter, settings: Settings) -> int:
        """Up to this he is slowed, and past it he cannot move."""
        return 2 * self.load_limit(body, settings)

    def rows_used(self, body: Mapping[str, Any]) -> list[tuple[str, str]]:
        return [*super().rows_used(body), *(("skills", trap["skill"]) for trap in body.get("traps", ()))]

    def at_another_table(self, body: Shooter) -> Shooter:
        return replace(body, bonuses=(), holds=(), used={}, last_shot={}, at=None)

    def tracks(self, body: Shooter, settings: Settings) -> dict[str, Boxes]:
        perks = perks_of(body, settings)
        return {name: rules.track(body, perks, name) for name in ("health", "energy")}

    def armour(self, body: Shooter) -> int:
        return max((item.armour for item in body.gear), default=0)

    def in_full(self, body: Shooter, settings: Settings) -> dict[str, Any]:
        perks = perks_of(body, settings)
        return super().in_full(body, settings) | {
            "load_limit": rules.load_limit(body, perks),
            "burden": rules.burden(body, perks),
            "armour": self.armour(body),
        }

    def on_screen(self, body: Shooter, settings: Settings) -> list[tuple[Any, object]]:
        return [(rules.TRACKS[name], boxes) for name, boxes in self.tracks(body, settings).items()]


SHOOTER = ShooterKind()
