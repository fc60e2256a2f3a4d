"""A form is filled in and read here as a person and `static/js/forms.js` would do it."""

import re
from urllib.parse import parse_qsl

FIELDS = ".//input[@name] | .//select[@name] | .//textarea[@name]"
# A person would type these into a field whose name ends so. Any other gets a word, or a 1 if it takes numbers.
TYPED = {
    "formula": "2d6",
    "damage": "2",
    "heals": "1d4",
    "time": "14:30",
    **dict.fromkeys(("deadline", "next", "until"), "2040-01-01T00:00"),
    "link": "https://example.org/post",
    "dice": "",
    "picture": "",
    "portrait": "",
}


def is_disabled(element):
    return bool(element.xpath("ancestor-or-self::*[@disabled or @aria-disabled='true']"))


def is_submit(button):
    return button.get("type", "submit") == "submit"


def options_of(field):
    return [one.get("value", one.text or "") for one in field.iter("option") if not is_disabled(one)]


def value_of(field):
    if field.tag == "select":
        chosen = field.xpath(".//option[@selected]")
        return chosen[-1].get("value", chosen[-1].text or "") if chosen else next(iter(options_of(field)), "")
    if field.tag == "textarea":
        return field.text or ""
    if field.get("type") == "checkbox" and not field.get("name").endswith("[]"):
        return str("checked" in field.attrib).lower()
    return field.get("value", "")


def enter(field, value):
    """The field then counts as edited."""
    field.set("data-dirty", "")
    if field.tag == "select":
        for option in field.iter("option"):
            option.attrib.pop("selected", None)
            if option.get("value", option.text) == value:
                option.set("selected", "")
    elif field.tag == "textarea":
        field.text = value
    elif field.get("type") in ("checkbox", "radio"):
        field.set("checked", "")
    else:
        field.set("value", value)


def fill_in(form, *, everything):
    """The required fields are filled in, or else every blank one, with one tick in each list that has none."""
    fields = [field for field in form.xpath(FIELDS) if not is_disabled(field) and field.get("type") != "hidden"]
    ticked, rows = {field.get("name") for field in fields if "checked" in field.attrib}, {}
    for field in fields:
        name, kind = field.get("name"), field.get("type")
        listed, _dot, row = name.rpartition(".")[0].partition(".")
        if not (everything or "required" in field.attrib) or rows.setdefault(listed, row) != row:
            continue
        if kind == "radio" or (kind == "checkbox" and name.endswith("[]")):
            if name not in ticked:
                enter(field, "")
                ticked.add(name)
        elif field.tag == "select":
            enter(field, value_of(field) or next(filter(None, options_of(field)), ""))
        elif kind != "checkbox":
            usual = "1" if field.get("inputmode") in ("numeric", "decimal") else "Zebra"
            enter(field, value_of(field) or TYPED.get(re.split(r"[._]", name)[-1], usual))


def choices_in(form):
    """Each option of each list is yielded, with its field's place in the form and its name."""
    for place, field in enumerate(form.xpath(FIELDS)):
        if is_disabled(field) or "." in field.get("name"):
            continue
        if field.tag == "select":
            yield from ((place, field.get("name"), option) for option in options_of(field) if option != value_of(field))
        elif field.get("type") in ("checkbox", "radio") and "checked" not in field.attrib:
            yield place, field.get("name"), field.get("value", "")


def read(form, submitter=None):
    """The pairs are those that the page sends for this form and button, before their `data-args`."""
    options = {**form.attrib, **(submitter.attrib if submitter is not None else {})}
    only, renamed = options.get("data-fields"), dict(one.split(":") for one in options.get("data-rename", "").split())
    fields, pairs = form.xpath(FIELDS), []
    edited = {field.get("name").partition(".")[0] for field in fields if "data-dirty" in field.attrib}
    for place, field in enumerate(fields):
        name, kind = field.get("name"), field.get("type")
        if is_disabled(field) or (only is not None and re.split(r"[.[]", name)[0] not in only.split()):
            continue
        if form.get("data-changes") == "by-row" and (name.endswith("[]") or "." in name):
            pairs += _row_change(field, place) if "data-dirty" in field.attrib else []
        elif "data-changes" in form.attrib and kind != "hidden" and name.partition(".")[0] not in {*edited, "audience"}:
            continue
        elif kind == "radio" or (kind == "checkbox" and name.endswith("[]")):
            if "checked" in field.attrib or kind == "checkbox":
                pairs.append((name, field.get("value") if "checked" in field.attrib else ""))
        else:
            pairs.append((renamed.get(name, name), value_of(field)))
    if submitter is not None and submitter.get("name"):
        pairs.append((submitter.get("name"), submitter.get("value", "")))
    return pairs


def _row_change(field, place):
    listed, slot, column = [*field.get("name").removesuffix("[]").split("."), str(place), "value"][:3]
    row = None if field.get("type") == "checkbox" and column == "value" else field.get("data-row")
    path = f"changes.{listed}.{slot}"
    return [(f"{path}.{column}", value_of(field)), *([(f"{path}.row", row)] if row else [])]


def with_fixed_arguments(pairs, *elements):
    for element in elements:
        fixed = parse_qsl(element.get("data-args", ""), keep_blank_values=True) if element is not None else []
        pairs = [*(pair for pair in pairs if pair[0] not in dict(fixed)), *dict(fixed).items()]
    return pairs
