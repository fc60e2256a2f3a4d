from __future__ import annotations

from typing import Any

from campaign.engine.perform import writing
from campaign.notices.models import HostValue


def host_value(name: str) -> Any:
    return HostValue.objects.filter(name=name).values_list("value", flat=True).first()


def keep_host_value(name: str, value: Any) -> None:
    with writing():
        HostValue.objects.update_or_create(name=name, defaults={"value": value})
