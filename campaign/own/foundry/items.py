"""Foundry's items become moves, playbooks and gear."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from bs4 import Tag
from django.utils.translation import gettext as _

from campaign.catalog.rows import id_from
from campaign.own.foundry.text import Tell, as_markdown, fitted, in_its_language, parsed, plain
from rules.catalog.files.columns import MAX_DETAILS
from rules.catalog.rows import GEAR, Values
from rules.dice.notation import parse
from rules.own.game_rules import Rules, called
from rules.own.moves import ANY, ASK, BASIC, HIT, LATER, NO_ROLL, PLAIN, START, USUAL_TONES
from rules.own.values import MAX_MODIFIER
from rules.refusal import Refusal
from sheets.fields import MAX_NAME
from sheets.own.catalog import LONGEST_DESCRIPTION, LONGEST_LINE, MOVES, PLAYBOOKS

MOVE_TYPES, PLAYBOOK_TYPES = ("move", "npcmove", "spell", ""), ("playbook", "class")
_FOR_EVERYONE = ("", "basic", "special", "peripheral", "battle", "session", "team", "common", "core", "general")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "один": 1, "одно": 1, "одну": 1, "два": 2, "две": 2, "три": 3}
_COUNT = rf"([1-9]|{'|'.join(_NUMBERS)})\b"
_PICKS = re.compile(rf"\b(?:choose|pick|ask(?: the (?:GM|MC|keeper))?|выбери\w*|задай\w*)\s+{_COUNT}", re.I)
_HOLD = re.compile(rf"\b(?:hold\s+{_COUNT}|{_COUNT}[ -]hold)", re.I)
_STAT_IN_A_FORMULA = re.compile(r"\s*\+\s*@(?:stats\.|abilities\.)?(\w+)\.(?:value|mod)\b")
_OF_A_MOVE = {
    "name",
    "description",
    "moveType",
    "rollType",
    "rollMod",
    "rollFormula",
    "moveResults",
    "choices",
    "class",
}
_OF_A_MOVE |= {"playbook", "actorType"}


def _amount(pattern: re.Pattern[str], text: str) -> int:
    """A text that names two amounts is left for the table to read."""
    words = {word.lower() for found in pattern.finditer(text) for word in found.groups() if word}
    amounts = {_NUMBERS.get(word) or int(word) for word in words}
    return amounts.pop() if len(amounts) == 1 else 0


def _whole(value: Any, least: int, most: int) -> int:
    digits = plain(value.get("value") if isinstance(value, dict) else value, 9)
    return sorted((least, int(digits), most))[1] if re.fullmatch(r"[+-]?[0-9]+", digits) else 0


def _take_list(part: Tag, room: int) -> list[str]:
    """The only list of a text leaves it, and its items are returned."""
    lists = part.select("ul, ol")
    if len(lists) != 1 or not 1 < len(items := lists[0].select("li")) <= room:
        return []
    lists[0].extract()
    for item in items:
        item.name = "div"
    return [text[:LONGEST_LINE] for item in items if (text := as_markdown(item))]


def _as_text(value: Any, tell: Tell, depth: int = 0) -> str:
    """A part of an item that Shirma has no column for is written out."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return "; ".join(filter(None, (_as_text(one, tell, depth + 1) for one in parts))) if depth < 4 else ""
    return "yes" if value is True else as_markdown(parsed(value, tell)) if value else ""


@dataclass
class Item:
    name: str
    type: str
    system: dict[str, Any]
    key: str  # Foundry's own id
    notes: list[str] = field(default_factory=list)

    def tell(self, cause: str) -> None:
        self.notes.append(cause)

    def described(self, text: str, known: set[str], limit: int = LONGEST_DESCRIPTION) -> Values:
        others = {name: _as_text(value, self.tell) for name, value in self.system.items() if name not in known}
        if others := {name: value for name, value in others.items() if value}:
            self.tell(_("{names}: kept only as text.").format(names=", ".join(map(str, others))[:300]))
        text = "\n\n".join(filter(None, (text, *(f"*{name}:* {value}" for name, value in others.items()))))
        return in_its_language("name", self.name) | in_its_language("text", fitted(text, limit, self.tell))


def item_from(given: Mapping[str, Any]) -> Item:
    system: dict[str, Any] = next((given[one] for one in ("system", "data") if isinstance(given.get(one), dict)), {})
    item = Item(
        plain(given["name"], MAX_NAME) or "?", plain(given.get("type"), 30).lower(), system, plain(given.get("_id"), 40)
    )
    if given.get("effects"):
        item.tell(_("its active effects."))
    return item


class Conversion:
    def __init__(self, rules: Rules, here: Mapping[str, Mapping[str, Values]], tell: Tell) -> None:
        """`here` are the rows that the table has, by kind and id."""
        self.rules, self.here, self.tell = rules, here, tell
        self.rows: dict[str, dict[str, Values]] = {PLAYBOOKS.name: {}, MOVES.name: {}, GEAR.name: {}}
        self.granted: dict[str, tuple[str, str]] = {}  # a move's own id → its playbook, and who has it

    def run(self, items: Sequence[Item]) -> dict[str, list[Values]]:
        others = Counter[str]()
        for item in sorted(items, key=lambda one: one.type not in PLAYBOOK_TYPES):
            if item.type in PLAYBOOK_TYPES:
                self._add(PLAYBOOKS.name, item, self._playbook(item))
            elif item.type in MOVE_TYPES:
                self._add(MOVES.name, item, self._move(item))
            elif item.type == "equipment":
                text = as_markdown(parsed(item.system.get("description"), item.tell))
                row = item.described(
                    text, {"name", "description", "weight", "quantity", "equipmentType", "actorType"}, 2000
                )
                self._add(GEAR.name, item, row | {"load": _whole(item.system.get("weight"), 0, 99)})
            else:
                others[item.type] += 1
            for note in dict.fromkeys(item.notes):
                self.tell(f"{item.name}: {note}")
        for kind, number in others.items():
            self.tell(_("Items of the type “{type}”: {count}.").format(type=kind, count=number))
        return {kind: list(rows.values()) for kind, rows in self.rows.items() if rows}

    def _add(self, kind: str, item: Item, row: Values) -> None:
        """Namesakes are numbered, unless they are the very same. Another playbook's move is never replaced."""
        for row_id in (id_from(item.name) + (f"-{number}" if number > 1 else "") for number in count(1)):
            if self.here[kind].get(row_id, row).get("playbook") != row.get("playbook"):
                continue
            if self.rows[kind].setdefault(row_id, row | {"id": row_id}) == row | {"id": row_id}:
                return

    def _playbook(self, item: Item) -> Values:
        stats = item.system.get("stats")
        starts = [
            {"gives": "stat", "stat": plain(name, 60), "amount": _whole(value, -99, 99)}
            for name, value in (stats.items() if isinstance(stats, dict) else ())
            if plain(name, 60)
        ]
        sets = item.system.get("choiceSets")
        for choices in (one.get("choices") for one in sets if isinstance(one, dict)) if isinstance(sets, list) else ():
            for choice in (one for one in choices if isinstance(one, dict)) if isinstance(choices, list) else ():
                access = START if choice.get("granted") else LATER
                self.granted[plain(choice.get("uuid"), 200).rpartition(".")[2]] = id_from(item.name), access
        text = as_markdown(parsed(item.system.get("description"), item.tell))
        by_ids = {"equipment", "equipmentGroups"}  # These name other items by Foundry's own ids.
        if by_ids & item.system.keys():
            item.tell(_("its starting gear."))
        return item.described(text, {"name", "description", "slug", "stats", "choiceSets", "actorType", *by_ids}) | {
            "starts": starts[:MAX_DETAILS]
        }

    def _access(self, item: Item) -> Values:
        move_type = plain(item.system.get("moveType"), 60)
        owner = plain(item.system.get("class") or item.system.get("playbook"), MAX_NAME)
        found: Values = in_its_language(
            "group", move_type if move_type in self.rules.move_groups or move_type in _FOR_EVERYONE else ""
        )
        if item.type == "npcmove":
            return found | {"access": LATER, "playbook": None, "secret": True}
        if item.key and item.key in self.granted:
            return found | dict(zip(("playbook", "access"), self.granted[item.key], strict=True))
        if not owner:
            is_basic = move_type.lower() in _FOR_EVERYONE and item.type != "spell"
            return found | {"access": BASIC if is_basic else LATER, "playbook": None}
        if (playbook := id_from(owner)) not in self.here[PLAYBOOKS.name]:
            self.rows[PLAYBOOKS.name].setdefault(playbook, {"id": playbook, **in_its_language("name", owner)})
        return found | {"access": START if move_type.lower() == "starting" else LATER, "playbook": playbook}

    def _roll(self, item: Item) -> tuple[Values, str]:
        """The result also has what is left to say in words."""
        roll_type, formula = (plain(item.system.get(name), 130) for name in ("rollType", "rollFormula"))
        found: Values = {"modifier": _whole(item.system.get("rollMod"), -MAX_MODIFIER, MAX_MODIFIER), "formula": ""}
        if (written := plain(item.system.get("rollMod"), 60)).lstrip("+") not in ("", str(found["modifier"])):
            item.tell(_("{place}: Shirma has no use for {names}.").format(place="rollMod", names=written))
        if roll_type.lower() in ("", "formula") and formula:
            stat = _STAT_IN_A_FORMULA.search(formula)
            try:
                understood = parse(_STAT_IN_A_FORMULA.sub("", formula, 1))
                if not (understood.target or understood.comment):
                    return found | {"stat": stat[1] if stat else PLAIN, "formula": str(understood)[:130]}, ""
            except Refusal:
                pass
            item.tell(_("{names}: kept only as text.").format(names=f"rollFormula ({formula})"))
            return found | {"stat": NO_ROLL, "modifier": 0}, f"`{formula}`"
        if not roll_type:
            return found | {"stat": NO_ROLL, "modifier": 0}, ""
        if roll_type.lower() in (ASK, "prompt", "formula"):
            return found | {"stat": ASK if roll_type.lower() == ASK else PLAIN}, ""
        declared = called((*self.rules.stats, *self.rules.values), roll_type)
        if declared is None:
            item.tell(
                _("this game has no stat “{stat}”, so the player picks one or types the modifier.").format(
                    stat=roll_type
                )
            )
        return found | {"stat": declared.id if declared else roll_type}, ""

    def _outcomes(self, item: Item) -> Iterator[tuple[str, Tag]]:
        results = item.system.get("moveResults")
        for key, result in [*results.items()][:10] if isinstance(results, dict) else ():
            part, band = parsed(result.get("value") if isinstance(result, dict) else result, item.tell), plain(key, 60)
            if part.get_text(strip=True):
                if band not in (*USUAL_TONES, *(one.id for one in self.rules.bands)):
                    item.tell(
                        _("this game has no outcome “{outcome}”, so its text is only shown.").format(outcome=band)
                    )
                    part.insert(0, f"{band}: ")
                    band = ANY
                yield band, part

    def _move(self, item: Item) -> Values:
        """A list becomes choices where an outcome says how many to pick, and hold's options where it gives hold."""
        roll, remark = self._roll(item)
        description, choices = (parsed(item.system.get(name), item.tell) for name in ("description", "choices"))
        outcomes, lines = list(self._outcomes(item)), list[Values]()
        waiting = list[str]()  # the outcomes whose choices are listed elsewhere
        for band, part in outcomes:
            said = part.get_text(" ")
            picks, hold = (0, 0) if band == ANY else (_amount(_PICKS, said), _amount(_HOLD, said))
            own = _take_list(part, MAX_DETAILS - len(lines) - len(outcomes)) if picks else []
            waiting += [band] if picks and not own else []
            line = {"when": band, "mode": "automatic", "picks": picks}
            line |= in_its_language("text", fitted(as_markdown(part), LONGEST_LINE, item.tell))
            lines.append(line | ({"effect": "hold", "amount": hold} if hold else {}))
            lines += [{"when": band, "mode": "pick", **in_its_language("text", text)} for text in own]
        gives_hold, hits = (
            any("effect" in line for line in lines),
            [band for band, _part in outcomes if USUAL_TONES.get(band) != "bad"],
        )
        whens = [HIT] if gives_hold or (len(waiting) > 1 and waiting == hits) else waiting
        if whens:
            source = choices if choices.select("li") else description
            listed = _take_list(source, (MAX_DETAILS - len(lines)) // len(whens))
            mode = "hold" if gives_hold else "pick"
            lines += [
                {"when": when, "mode": mode, **in_its_language("text", text)} for when in whens for text in listed
            ]
        text = "\n\n".join(filter(None, (as_markdown(description), as_markdown(choices), remark)))
        return item.described(text, _OF_A_MOVE) | roll | self._access(item) | {"lines": lines}
