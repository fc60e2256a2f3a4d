"""How templates are loaded, and the tags that they share."""

from pathlib import Path
from urllib.parse import parse_qsl

from django.conf import settings
from django.template import Context, Engine, Template
from django.template.loader import render_to_string

from sheets.fields import Text
from tests import dom


def drawn(source, **context):
    return Template(source).render(Context(context))


def test_layout_costs_no_bytes_and_words_stay_apart(tmp_path):
    lines = ["{# Who is here. #}", "<p>", "  {% for one in names %}", "    {{ one }}", "  {% endfor %}"]
    lines += ["  {% if names %}and{% endif %}", "  {% firstof 'Cy' %}", "</p>", ""]
    (tmp_path / "names.html").write_text("\n".join(lines))
    engine = Engine(dirs=[tmp_path], loaders=["campaign.project.template_loader.Loader"])
    assert engine.render_to_string("names.html", {"names": ["Ann", "Bob"]}) == "<p>\nAnn\nBob\nand\nCy\n</p>\n"


def test_no_line_of_a_template_is_too_long_to_read():
    """djLint joins lines only up to its limit, but leaves a longer one as it is."""
    for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"):
        assert max(map(len, path.read_text(encoding="utf-8").splitlines())) <= 120, path


def test_any_text_survives_as_a_buttons_argument():
    name = '"Caps" & <bolts>=1+1 ё'
    button = dom.only(drawn('<button data-args="{% args name=name by=-1 %}"></button>', name=name), "button")
    assert parse_qsl(button.get("data-args")) == [("name", name), ("by", "-1")]


def test_a_game_may_still_include_the_stepper_and_pass_a_field_as_a_plain_tuple():
    context = {"id": "by", "name": "by", "label": "By", "value": 1, "min": 0, "max": 9, "step": 1}
    included = render_to_string("parts/stepper.html", context)
    assert included == drawn('{% stepper "by" "By" id="by" value=1 least=0 most=9 %}')
    field = drawn('{% field spec "sheet" %}', spec=("name", Text("Name"), "Ann", True))
    assert dom.values(field, "input[disabled]", "value") == ["Ann"]
