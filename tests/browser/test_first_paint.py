"""The first paint has its content, and does not jump."""

import pytest
from playwright.sync_api import expect

AFTER_A_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))"
SHIFTS = f"""async since => {{
    await {AFTER_A_FRAME};
    const observer = new PerformanceObserver(() => {{}});
    observer.observe({{type: 'layout-shift', buffered: true}});
    return observer.takeRecords()
        .filter(shift => shift.startTime >= since)
        .map(shift => [shift.value, shift.sources.map(one => one.node?.id || one.node?.className)]);
}}"""


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
def test_the_first_paint_has_its_content_and_does_not_jump(screens, russian_demo, game):
    """Scripts and fonts are held back until the page has been painted without them."""
    table, seat = russian_demo.demo_tables()[game]
    for open_page, who, content in (
        (screens.phone, seat, ".tab.current button"),
        (screens.desk, table, "#squad .name"),
    ):
        held = []
        page = open_page("about:blank", language="ru")
        page.route("**/*.{js,woff2}", lambda route, request, held=held: held.append(route))
        page.goto(who.link, wait_until="commit")
        expect(page.locator(content).first).to_be_visible()
        expect(page.locator("#log .card").first).to_be_attached()
        # Half a page may have been painted by now, and its parts arriving is not what this test is about.
        page.wait_for_function("document.readyState !== 'loading'")
        painted = page.evaluate(AFTER_A_FRAME)
        page.unroute("**/*.{js,woff2}")
        expect(page.locator("#live")).to_have_attribute("data-state", "live")
        page.evaluate("document.fonts.ready")
        assert held
        shifts = page.evaluate(SHIFTS, painted)
        assert sum(value for value, _what in shifts) < 0.05, shifts
