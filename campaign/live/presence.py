"""Presence says which seats have a page open, in this process and in the others."""

from __future__ import annotations

import time


class Presence:
    def __init__(self, lifetime: float) -> None:
        self.lifetime = lifetime  # of a report: a process that dies sends no farewell
        self.reports: dict[int, dict[str, tuple[float, list[int]]]] = {}

    def report(self, process: str, table_id: int, seats: list[int]) -> None:
        self.reports.setdefault(table_id, {})[process] = (time.monotonic(), seats)

    def elsewhere(self, table_id: int) -> set[int]:
        return {seat for _when, seats in list(self.reports.get(table_id, {}).values()) for seat in seats}

    def expire(self) -> None:
        oldest = time.monotonic() - self.lifetime
        fresh = {
            table_id: {process: report for process, report in reports.items() if report[0] > oldest and report[1]}
            for table_id, reports in self.reports.items()
        }
        self.reports = {table_id: reports for table_id, reports in fresh.items() if reports}
