"""This is the `shirma` command. A refusal prints its cause on standard error and exits 2."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import json
import os
import sqlite3
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from django.utils import translation

from campaign.backups.database_health import damage_report
from campaign.backups.ownership import hand_back
from campaign.core.failures import Damaged, refusal_for
from campaign.project import catalog_commands as catalogs
from campaign.project import file_commands as files
from rules.dice.notation import parse
from rules.dice.source import FairDice
from rules.refusal import Refusal

CATALOGS = ("moves", "skills", "perks", "gear", "enemies", "vehicles")  # examples for --help; a wrong name lists all


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    gc.set_threshold(50_000, 20, 100)  # Loading makes objects that all stay, so frequent collection is time lost.
    atexit.register(gc.freeze)  # So is a last one, which takes a fifth of a short command.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console that lacks a letter must not stop a command
    parser = _parser()
    options, rest = parser.parse_known_args(words)
    if options.run in (_roll, _manage):  # their words may start with a dash
        options.words = rest if options.run is _roll else words[1:]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        return options.run(options) or 0
    except (Refusal, ImproperlyConfigured, OSError, DatabaseError, sqlite3.Error) as error:
        print(_cause_of(error), file=sys.stderr)
        return 2
    finally:
        if settings.configured:
            hand_back(settings.SHIRMA_DATA)


def _cause_of(error: Exception) -> str:
    refusal = error if isinstance(error, Refusal) else refusal_for(error)
    if isinstance(refusal, Damaged):
        return str(damage_report())
    if refusal or isinstance(error, ImproperlyConfigured):
        return str(refusal or error)
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror}."
    return f"The database says: {str(error).strip()}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shirma", description="A GM's screen that knows the rules.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="migrate, then serve")
    serve.add_argument("--host", default="0.0.0.0", help="default: every address, so that phones can connect")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--demo", action="store_true", help="add a sample table of each game to an empty database")
    serve.add_argument(
        "--workers", type=int, default=1, help="server processes; more than one needs PostgreSQL and Redis"
    )
    serve.set_defaults(run=_serve)

    roll = commands.add_parser("roll", help="roll dice, such as 2d6+1", usage="shirma roll FORMULA [--json]")
    roll.add_argument("--json", action="store_true")
    roll.set_defaults(run=_roll)

    table = commands.add_parser("table", help="manage tables").add_subparsers(required=True, metavar="COMMAND")
    create = table.add_parser("create", help="make a table, and print its links")
    create.add_argument("--game", required=True)
    create.add_argument("--name", required=True)
    create.add_argument("--real-dice", action="store_true", help="let players type in the faces of real dice")
    create.add_argument("--json", action="store_true")
    create.set_defaults(run=_create_table)

    _add_file_commands(commands)
    _add_catalog_commands(commands)
    _add_pack_commands(commands)
    commands.add_parser("doctor", help="check the database, the disk and the backups").set_defaults(run=_doctor)
    manage = commands.add_parser("manage", help="run a Django command, such as changepassword", add_help=False)
    manage.set_defaults(run=_manage)
    return parser


def _add_file_commands(commands: Any) -> None:
    export = commands.add_parser("export", help="write one table to a file")
    export.add_argument("table")
    _runs_on_a_file(export, files.export)

    bring_in = commands.add_parser("import", help="make a new table from a file")
    bring_in.add_argument("--json", action="store_true")
    _runs_on_a_file(bring_in, lambda options: _print_table(files.bring_in(options), options))

    _runs_on_a_file(commands.add_parser("backup", help="write the whole installation to a file"), files.backup)
    _runs_on_a_file(commands.add_parser("restore", help="replace the whole installation from a backup"), files.restore)


def _add_catalog_commands(commands: Any) -> None:
    catalog = commands.add_parser("catalog", help="catalogs as CSV, XLSX or JSON")
    ways = catalog.add_subparsers(required=True, metavar="COMMAND")
    export = ways.add_parser("export", help="write a catalog to a file")
    bring_in = ways.add_parser("import", help="add and change rows from a file")
    for command, run in ((export, catalogs.export_catalog), (bring_in, catalogs.import_catalog)):
        command.add_argument("kind", type=str.lower, help=f"such as {', '.join(CATALOGS)}")
        _runs_on_a_file(command, run)
        command.add_argument("--table", default="", help="the id of a table, for its catalog and not the server's")
    bring_in.add_argument("--dry-run", action="store_true")
    bring_in.add_argument("--encoding", default="", metavar="NAME", help="of a CSV or JSON file, such as windows-1252")


def _add_pack_commands(commands: Any) -> None:
    pack = commands.add_parser("pack", help="a table's preparation, without its play")
    ways = pack.add_subparsers(required=True, metavar="COMMAND")
    export = ways.add_parser("export", help="write a table's pack to a file")
    bring_in = ways.add_parser("import", help="add packs to a table")
    for command in (export, bring_in):
        command.add_argument("table", help="its id")
    _runs_on_a_file(export, catalogs.export_pack)
    export.add_argument("--only", metavar="PARTS", help="some of rules,rows,ready,scenes,handouts,notes,settings")
    bring_in.add_argument("files", type=Path, nargs="+", metavar="file")
    bring_in.add_argument("--dry-run", action="store_true")
    bring_in.add_argument("--encoding", default="", metavar="NAME", help="of a file that is not in Unicode")
    bring_in.set_defaults(run=catalogs.import_packs)


def _runs_on_a_file(command: argparse.ArgumentParser, run: Callable[[argparse.Namespace], None]) -> None:
    command.add_argument("file", type=Path)
    command.set_defaults(run=run)


def _roll(options: argparse.Namespace) -> None:
    if flags := [word for word in options.words if word.startswith("--") and word != "--"]:
        raise Refusal("unknown_option", "There is no option {flag}.", flag=flags[0])
    formula = parse(" ".join(word for word in options.words if word != "--"))
    faces = formula.roll(FairDice())
    total = formula.total(faces)
    rolled = {"formula": str(formula), "dice": faces, "total": total, "comment": formula.comment}
    verdict = ""
    if formula.target:
        rolled["success"] = formula.target.is_met_by(total)
        verdict = ", passed" if rolled["success"] else ", failed"
    if options.json:
        _print_json(rolled)
    else:
        print(f"{formula}: {faces} = {total}{verdict}  {formula.comment}".rstrip())


def _serve(options: argparse.Namespace) -> None:
    from campaign.project.serving.serve import serve

    serve(options.host, options.port, demo=options.demo, workers=options.workers)


def _doctor(options: argparse.Namespace) -> int:
    django.setup()
    from campaign.engine.demo import hosts_language
    from campaign.web.checkup import findings, findings_about_notices

    with translation.override(hosts_language()):
        found = findings()
        found += findings_about_notices(found)
    for one in found:
        print(f"{'!' if one.is_trouble else ' '} {one.title}: {one.text}".replace("\n", "\n    "))
    return 1 if any(one.is_trouble for one in found) else 0


def _create_table(options: argparse.Namespace) -> None:
    from campaign.project.database import prepare

    prepare()
    from campaign.engine.tables import create_table

    settings = {"real_dice": True} if options.real_dice else {}
    _print_table(create_table(game=options.game, name=options.name, settings=settings), options)


def _print_table(gm: Any, options: argparse.Namespace) -> None:
    from campaign.core.links import join_link, seat_link

    if options.json:
        _print_json({"table": gm.table_id, "gm_token": gm.token, "join_url": join_link(gm.table)})
    else:
        print(f"Table {gm.table_id}: {gm.table.name}\nGM:      {seat_link(gm)}\nPlayers: {join_link(gm.table)}")


def _manage(options: argparse.Namespace) -> None:
    from django.core.management import execute_from_command_line

    execute_from_command_line(["shirma manage", *options.words])


def _print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=(sys.stdout.encoding or "").lower() != "utf-8"))
