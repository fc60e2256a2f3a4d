"""Sending a page's forms and buttons as a browser would."""

from urllib.parse import parse_qsl, urlencode

from tests import dom


def fields_in(markup):
    """What its hidden fields and selects would send."""
    sent = {one.get("name"): one.get("value") for one in dom.select(markup, "input[type=hidden]")}
    for select in dom.select(markup, "select"):
        (option, *_rest) = dom.select(select, "option[selected]") or dom.select(select, "option")
        sent[select.get("name")] = option.get("value")
    return sent


def preview(who, action, fields):
    return who.page(f"preview/{action}?{urlencode(fields, doseq=True)}")


def send(who, action, fields):
    return who.client.post(f"{who.base}do/{action}", fields)


def arguments_of(control):
    return dict(parse_qsl(control.get("data-args")))
