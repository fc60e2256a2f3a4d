"""A refusal has a form that each reader can get in their own language."""

from __future__ import annotations


class Phrase(str):
    """A phrase is English text that is translated when it is shown. `make messages` collects it."""

    __slots__ = ()


class Refusal(Exception):
    """The rules forbid something, or the input is bad. Nothing has changed."""

    status = 422

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.template = template
        self.values = values

    @property
    def for_the_page(self) -> dict[str, str]:
        """A page may need more than the code and the message to go on."""
        return {}

    def __str__(self) -> str:
        return self.template.format(**self.values)


class Forbidden(Refusal):
    """The rules might allow the action, but not to this seat."""

    status = 403
