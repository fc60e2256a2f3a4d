"""An audit takes pages through axe-core, and keeps their serious and critical problems."""

import json
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

SCRIPT = Path(__file__).with_suffix(".js").read_text()
UNFOLD = "document.querySelectorAll('details:not(.pop)').forEach(one => one.open = true)"
# A theme changes only colours, so the other rules need not run twice.
PASSES = (("structure", "light"), ("colours", "light"), ("colours", "dark"))
AUDITED = []


class Audit:
    def __init__(self):
        self.found = {}

    def __call__(self, page):
        page.wait_for_load_state()
        page.evaluate(UNFOLD)
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE_SCRIPT)
            page.evaluate(SCRIPT)
        for what, theme in PASSES:
            page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            result = page.evaluate("given => auditNew(given)", [what, json.dumps(AUDITED)])
            AUDITED.extend(result["covered"])
            for problem in result["problems"]:
                self.found.setdefault(problem, f"{page.url} {theme}")

    def pages(self, page, base, *paths):
        for path in paths:
            page.goto(base + path)
            self(page)

    def dialogs(self, page, with_shared):
        chosen = "dialog" if with_shared else ":is(#more, #tools dialog)"
        for dialog in page.locator(f"{chosen}:not(#confirm, #link, #history, #roll-dialog)").all():
            dialog.evaluate("dialog => dialog.showModal()")
            self(page)
            page.keyboard.press("Escape")

    def opened_by(self, page, control, content):
        control.click()
        expect(page.locator(content)).to_be_visible()
        self(page)
        page.keyboard.press("Escape")
