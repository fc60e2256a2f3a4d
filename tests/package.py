"""`make test-package`: installs Shirma from a wheel and from a git URL, each outside the checkout, and plays it."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests import dom
from tests.running import Server

ROOT = Path(__file__).resolve().parent.parent
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def install(folder, source):
    """The second install replaces Shirma alone, and finds its dependencies there."""
    pip = [sys.executable, *PIP, "--python", folder / "bin/python"]
    subprocess.run([*pip, "uninstall", "--yes", "shirma"], check=True, capture_output=True)
    subprocess.run([*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", source], check=True)
    return folder / "bin/shirma"


def fetch(server, path, seat=None):
    status, text = server.request(path, headers={"Accept-Language": "ru", "Cookie": seat.cookie if seat else ""})
    assert status == 200, (path, status)
    return text


def play(server):
    tables = server.demo_tables()
    assert list(tables) == ["tarawa", "road", "fallout"]
    pages = [fetch(server, "/admin/login/")]
    for seat in (seat for seats in tables.values() for seat in seats):
        pages += [fetch(server, f"/t/{seat.table}/{seat.number}/{path}", seat) for path in ("", "rules")]
        assert "Журнал" in pages[-2], "the translations are missing"
        with seat.socket() as socket:
            rolled = seat.do("dice.roll", formula="2d6")["seq"]
            while json.loads(socket.recv(30)).get("seq", 0) < rolled:
                pass
    assert "Рок-н-ролл" in "".join(pages), "the catalog is missing"
    named = {value for page in pages for _name, value in dom.attributes(page)}
    for asset in filter(re.compile(r"/static/.+\.(css|js|svg|webmanifest)").fullmatch, named):
        fetch(server, asset)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        # From a repository of the files as they are now, committed or not.
        repository = folder / "repository"
        git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=-", "-c", "user.email=-@-"]
        subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
        subprocess.run([*git, "add", "--all"], check=True, cwd=ROOT)
        subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "--message", "Shirma"], check=True, cwd=ROOT)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
        for way, source in (("wheel", next(folder.glob("*.whl"))), ("git", f"git+{repository.as_uri()}")):
            (folder / way).mkdir()
            with Server(folder / way, "--demo", program=install(folder / "venv", source), PYTHONPATH="") as server:
                play(server)
            print(f"Installed from {way}: it serves and plays.")
