"""A sheet's TOML becomes the rules: the roll, its bands, the stats and the values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.catalog.rows import id_from
from campaign.own.foundry.text import Tell, plain
from rules.own.game_rules import MOST_BANDS, MOST_STATS, MOST_TOTAL, MOST_VALUES, Band, Rules, checked
from rules.own.moves import OTHER_STATS
from rules.own.values import (
    COUNTED,
    LONGEST_TEXT,
    MAX_MODIFIER,
    MOST,
    MOST_BOXES,
    MOST_OPTIONS,
    Declared,
    Option,
    Value,
)
from rules.refusal import Refusal
from rules.text import plain_signs
from sheets.fields import MAX_LINE, MAX_NAME
from sheets.own.kinds import name_of

KINDS = {
    **dict.fromkeys(("number", "track"), "number"),
    **dict.fromkeys(("text", "longtext"), "text"),
    **dict.fromkeys(("clock", "xp"), "boxes"),
    "resource": "resource",
    "checkbox": "tick",
    "listmany": "many",
    "listone": "one",
    "roll": "die",
}
GROUPS = ("attributesTop", "attributes", "attributesLeft")
AT_HAND = 3
_OF_A_VALUE = {"type", "label", "description", "default", "max", "options", "condition", "checkboxLabel", "position"}
_RANGE = re.compile(r"(-?[0-9]{1,5})\s*(?:(\+)|-\s*(-?[0-9]{1,5})|(-))?")
_MODIFIER = re.compile(r"(?<![0-9])([+-][0-9]{1,2})(?![0-9])\s*(?:(?:to|on|for|к|на)\s+)?([^()]*)", re.I)
_TONES = (
    ("bad", "fail|miss|fumble|провал|неуда"),
    ("mixed", "partial|weak|mixed|частич"),
    ("good", "succ|crit|strong|успех"),
)


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _number(value: Any, least: int, most: int) -> int | None:
    digits = plain_signs(plain(value, 20))
    return sorted((least, int(digits), most))[1] if re.fullmatch(r"[+-]?[0-9]+", digits) else None


def _id(key: str) -> str:
    return key if re.fullmatch(r"[\w-]{1,60}", key) else id_from(key)


def _name(label: Any, key: str = "", limit: int = MAX_NAME) -> Any:
    text = plain(label.get("label") if isinstance(label, dict) else label, limit) or key[:1].upper() + key[1:limit]
    return {"": text} if text else {}


def _unknown(table: Mapping[str, Any], known: Any, place: str, tell: Tell) -> None:
    if names := [name for name in table if name not in known and table[name] is not False]:
        tell(_("{place}: Shirma has no use for {names}.").format(place=place, names=", ".join(names)[:300]))


def _spans(results: Mapping[str, Any], tell: Tell) -> Iterator[tuple[str, int, int]]:
    for key, result in results.items():
        written = _table(result).get("range")
        if found := _RANGE.fullmatch(plain_signs(plain(written, 30))):
            low = -MOST_TOTAL if found[4] else int(found[1])
            yield key, low, MOST_TOTAL if found[2] else int(found[3] or found[1])
            _unknown(result, ("range", "label"), f"rollResults.{key}", tell)
        else:
            tell(_("{place}: it has no range of totals.").format(place=f"rollResults.{key}"))


def _bands(results: Mapping[str, Any], tell: Tell) -> tuple[Band, ...]:
    """A total in two ranges belongs to the first, and a total in none to the nearest."""
    spans = list(_spans(results, tell))
    for key, _low, _high in spans[MOST_BANDS:]:
        tell(_("{place}: a roll has {most} outcomes at most.").format(place=f"rollResults.{key}", most=MOST_BANDS))
    spans = spans[:MOST_BANDS]
    edges = sorted({edge for _key, low, high in spans for edge in (low, high + 1)})
    middles = [(low + high - 1) // 2 + 1 for low, high in pairwise(edges)]
    starts: dict[str, int] = {}
    for total in sorted({*edges, *middles}):
        nearest = min(spans, key=lambda span: (max(span[1] - total, total - span[2], 0), total < span[1]))
        starts.setdefault(nearest[0], min(total, MOST_TOTAL))
    for key in {span[0] for span in spans} - starts.keys():
        tell(_("{place}: it has no range of totals.").format(place=f"rollResults.{key}"))

    def tone(place: int, key: str) -> Any:
        usual = "bad" if not place else "mixed" if place == 1 < len(starts) - 1 else "good"
        texts = (key, plain(results[key].get("label"), MAX_NAME))
        return next((tone for text in texts for tone, words in _TONES if re.search(words, text, re.I)), usual)

    return tuple(
        Band(_id(key), _name(results[key], key), start, tone(place, key))
        for place, (key, start) in enumerate(starts.items())
    )


def _options(given: Mapping[str, Any], place: str, tell: Tell) -> Iterator[Option]:
    listed, taken = given.get("options"), set[str]()
    labels = list(listed.values()) if isinstance(listed, dict) else listed if isinstance(listed, list) else []
    if len(labels) > MOST_OPTIONS:
        tell(_("{place}: only the first {most} are taken.").format(place=place, most=MOST_OPTIONS))
    for label in labels[:MOST_OPTIONS]:
        text, boxes = re.fullmatch(r"(.*?)(\|[0-9]+)?", _name(label, limit=MAX_LINE).get("", "—")).groups()  # type: ignore[union-attr]
        if boxes or text == "[Text]":
            tell(_("{place}: “{option}” is one plain tick here.").format(place=place, option=text + (boxes or "")))
        text = _("Other") if text == "[Text]" else text
        option_id = id_from(text.partition("(")[0])[:50].rstrip("-")
        taken.add(option_id := f"{option_id}-{len(taken)}" if option_id in taken else option_id)
        found = _MODIFIER.search(plain_signs(text)) if given.get("condition") else None
        subjects = re.split(r",|/|\b(?:and|or|и|или)\b", found[2]) if found else []
        on = tuple(
            one.strip(" .")[:MAX_NAME] for one in subjects[:30] if one.strip(" .") not in ("", "ongoing", "all rolls")
        )
        yield Option(option_id, {"": text}, (found and _number(found[1], -MAX_MODIFIER, MAX_MODIFIER)) or 0, on)


def _value(key: str, given: Any, place: str, tell: Tell) -> Value:
    given = given if isinstance(given, dict) else {"type": given}
    foundrys = plain(given.get("type"), 30)
    kind, most = KINDS.get(foundrys.lower(), "text"), _number(given.get("max"), 0, MOST) or 0
    options = tuple(_options(given, place, tell)) if kind in ("many", "one") else ()
    if foundrys.lower() not in KINDS or (kind in ("many", "one") and not options):
        kind = "text"
        tell(_("{place}: the type “{type}” is a text here.").format(place=place, type=foundrys))
    elif foundrys.lower() == "track":
        tell(_("{place}: a track is one number here, without its steps.").format(place=place))
    _unknown(given, {*_OF_A_VALUE, *(("negative", "positive") if foundrys.lower() == "track" else ())}, place, tell)
    kind = "resource" if kind == "boxes" and not 1 <= most <= MOST_BOXES else kind
    said = (plain(given.get(name), MAX_LINE) for name in ("checkboxLabel", "description"))
    text = _name(". ".join(filter(None, said)), limit=MAX_LINE)
    value = Value(
        _id(key),
        _name(given, key),
        kind=kind,
        text=text,
        most=most if kind in ("boxes", "resource") else 0,
        options=options,
    )
    start = given.get("default", "")
    if kind == "one" and (chosen := _number(start, 0, len(options))) is not None:
        start = options[chosen].id if chosen < len(options) else start
    try:
        value.understood(typed := str(start)[:LONGEST_TEXT])
    except Refusal:
        tell(_("{place}: its default does not fit it.").format(place=place))
        return value
    return replace(value, start="" if start in (0, False) else typed)


def _values(actor: Mapping[str, Any], name: str, tell: Tell) -> tuple[Value, ...]:
    found: dict[str, Value] = {}
    for group in GROUPS:
        for key, given in _table(actor.get(group)).items():
            value = _value(key, given, f"{name}.{group}.{key}", tell)
            if value.id in found:
                tell(
                    _("{place}: another value has this id, so it has got a new one.").format(
                        place=f"{name}.{group}.{key}"
                    )
                )
                value = replace(value, id=f"{value.id[:50]}-{len(found)}")
            is_on_top = group == GROUPS[0] or plain(_table(given).get("position"), 9).lower() == "top"
            has_room = sum(one.at_hand and one.kind in COUNTED for one in found.values()) < AT_HAND
            is_a_condition = any(option.modifier for option in value.options)
            at_hand = is_a_condition or (is_on_top and (value.kind == "die" or (value.kind in COUNTED and has_room)))
            found[value.id] = replace(value, at_hand=at_hand)
    details = actor.get("description")
    for key, given in ({details: {}} if isinstance(details, str) else _table(details)).items():
        found.setdefault(_id(key), Value(_id(key), _name(given, key), kind="text"))
    _unknown(actor, (*GROUPS, "description", "moveTypes", *(("stats",) if name == "character" else ())), name, tell)
    return tuple(found.values())


def _of_stats(sheet: Mapping[str, Any], stats: tuple[Declared, ...], tell: Tell) -> Iterator[Value]:
    """A toggle beside each stat is a list of the stats, and a token is a resource."""
    if (toggle := sheet.get("statToggle")) and stats:
        written = _table(toggle).get("modifier", 0)
        if (modifier := _number(written, -MAX_MODIFIER, MAX_MODIFIER)) is None:
            tell(
                _("statToggle: choose “{modifier}” in the roll's dialog yourself.").format(modifier=plain(written, 20))
            )
        options = tuple(Option(one.id, one.name, modifier or 0, (one.id,) if modifier else ()) for one in stats)
        yield Value("stat-toggle", _name(toggle, "toggle"), kind="many", options=options, at_hand=bool(modifier))
    if token := sheet.get("statToken"):
        most = _number(token.get("max", 1) if isinstance(token, dict) else token, 1, MOST) or 1
        start = _number(_table(token).get("default"), 0, most)
        yield Value("token", _name("Token"), kind="resource", most=most, start=str(start or ""), at_hand=True)


def _first(found: tuple[Any, ...], most: int, place: str, tell: Tell) -> tuple[Any, ...]:
    if len(found) > most:
        tell(_("{place}: only the first {most} are taken.").format(place=place, most=most))
    return tuple({one.id: one for one in found[:most]}.values())


def _with(rules: Rules, place: str, tell: Tell, **parts: Any) -> Rules:
    with suppress(Refusal):
        return checked(replace(rules, **parts))
    tell(_("{place}: Shirma cannot use it, and the table keeps what it has.").format(place=place))
    return rules


def _shown_as(before: tuple[Value, ...], values: tuple[Value, ...]) -> tuple[Value, ...]:
    """Foundry does not say who sees a value, so what the GM has chosen here stays."""
    chosen = {one.id: {"is_public": one.is_public, "at_hand": one.at_hand} for one in before}
    return tuple(replace(one, **chosen.get(one.id, {})) for one in values)


def _tell_what_goes(before: Rules, rules: Rules, tell: Tell) -> None:
    parts = ((getattr(before, part), getattr(rules, part)) for part in ("stats", "values", "npc_values"))
    if gone := [name_of(one) for old, new in parts for one in old if all(one.id != other.id for other in new)]:
        tell(_("The table has these and the file does not, so they go: {names}").format(names=", ".join(gone)[:500]))


def rules_from(sheet: Mapping[str, Any], before: Rules, tell: Tell) -> Rules:
    """Whatever the file says nothing of stays as the table has it."""
    hero, npc, rules, taking = (
        _table(sheet.get("character")),
        _table(sheet.get("npc")),
        before,
        partial(_with, tell=tell),
    )
    if "rollFormula" in sheet:
        rules = taking(rules, "rollFormula", formula=plain(sheet["rollFormula"], 100))
    if "rollResults" in sheet:
        rules = taking(rules, "rollResults", bands=_bands(_table(sheet["rollResults"]), tell))
    given = {ours: sheet[theirs] for ours, theirs in (("least", "minMod"), ("most", "maxMod")) if theirs in sheet}
    bounds: dict[str, Any] = {name: _number(one, -MAX_MODIFIER, MAX_MODIFIER) for name, one in given.items()}
    rules = taking(rules, "minMod, maxMod", **bounds)
    if hero:
        named = _table(hero.get("stats")).items()
        stats = tuple(
            Declared(_id(key), _name(label, key))
            for key, label in named
            if key not in (*OTHER_STATS, "prompt", "formula")
        )
        stats = _first(stats, MOST_STATS, "character.stats", tell)
        values = _first(
            (*_values(hero, "character", tell), *_of_stats(sheet, stats, tell)), MOST_VALUES, "character", tell
        )
        rules = taking(rules, "character", stats=stats, values=_shown_as(before.values, values))
    if npc:
        rules = taking(
            rules,
            "npc",
            npc_values=_shown_as(before.npc_values, _first(_values(npc, "npc", tell), MOST_VALUES, "npc", tell)),
        )
    groups = [*(_table(npc.get("moveTypes")) | _table(hero.get("moveTypes"))).items()][:MOST_VALUES]
    known = ("rollFormula", "rollResults", "minMod", "maxMod", "character", "npc", "statToggle", "statToken")
    _tell_what_goes(before, rules, tell)
    _unknown(sheet, known, _("The sheet"), tell)
    return replace(rules, move_groups=rules.move_groups | {_id(key): _name(label, key) for key, label in groups})
