"""In this dialog a player picks a ready-made character, or builds one."""

from __future__ import annotations

from django.http import Http404, QueryDict

from campaign.actions.builds import running_totals, steps_for
from campaign.actions.ready_characters import is_untouched, on_offer
from campaign.core.games import CHARACTER
from campaign.engine.actions import SEATED
from campaign.panels.common import sheet_form
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage


def _steps(page: OpenPage) -> list[Context]:
    assert page.sheet
    state, view, fields = page.state, page.context()["sheet"], sheet_form(page)["fields"]
    return [
        {
            "step": step,
            "fields": [fields[name] for name in step.fields],
            "list": step.picks and step.picks[0],
            "options": [(*one, one[0] in view.get(step.picks[0], ())) for one in step.picks[1]] if step.picks else (),
        }
        for step in steps_for(state, page.sheet)
    ]


def _builder(page: OpenPage, query: QueryDict) -> Context:
    state, sheet = page.state, page.sheet
    if sheet is None or sheet.kind != CHARACTER:
        raise Http404
    may_take = not page.viewer.is_gm and (sheet.retired or is_untouched(state, sheet))
    context: Context = {"offers": on_offer(state) if may_take and "own" not in query else []}
    if sheet.retired or context["offers"]:
        return context
    return context | {"steps": _steps(page), **running_totals(state, sheet, state.kind_of(sheet).read(sheet))}


BUILDER = GamePage("table/builder.html", _builder, SEATED)
