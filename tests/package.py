"""`make test-package`: Shirma resolves everywhere with no compiler, and each way to install it serves and plays."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from tests import dom
from tests.drawings import drawing
from tests.running import Server

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-manylinux_2_28"]
PINNED = ["--constraint", ROOT / "constraints.txt"]


def uv(*words):
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0"}
    command = [Path(sys.executable).with_name("uv"), "--quiet", "--system-certs", *words]
    subprocess.run(command, check=True, env=environment, stdout=subprocess.DEVNULL)


def resolve_everywhere():
    """From wheels alone, as pipx would install it, and with the pins, as `make run` would."""
    for platform, python, pins in product(PLATFORMS, (OLDEST_PYTHON, NEWEST_PYTHON), ([], PINNED)):
        target = ["--python-platform", platform, "--python-version", python, "--python", sys.executable]
        uv("pip", "compile", ROOT / "pyproject.toml", "--extra", "server", "--only-binary", ":all:", *target, *pins)
    print("It resolves for Windows, both kinds of Mac and Linux.")


def newest_python(folder):
    """uv fetches it by itself. Where there is micromamba, conda-forge's build is taken."""
    if not shutil.which("micromamba"):
        return NEWEST_PYTHON
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", folder, "--channel", "conda-forge"]
    subprocess.run([*create, f"python={NEWEST_PYTHON}"], check=True)
    return folder / "bin/python"


def repository_of_the_checkout(folder):
    """Of the files as they are now, committed or not."""
    git = ["git", f"--git-dir={folder}", f"--work-tree={ROOT}", "-c", "user.name=-", "-c", "user.email=-@-"]
    subprocess.run(["git", "init", "--quiet", "--bare", folder], check=True)
    subprocess.run([*git, "add", "--all"], check=True, cwd=ROOT)
    subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "--message", "Shirma"], check=True, cwd=ROOT)
    return f"git+{folder.as_uri()}"


def docker_context(folder):
    """What `.dockerignore` lets into the image, which is as much as can be checked with no engine."""
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def lowest_versions(file):
    uv("pip", "compile", ROOT / "pyproject.toml", "--resolution", "lowest-direct", "--no-annotate", "-o", file)
    return ["--constraint", file]


def fetch(server, path, seat=None):
    status, text = server.request(path, headers={"Accept-Language": "ru", "Cookie": seat.cookie if seat else ""})
    assert status == 200, (path, status)
    return text


def play(server):
    tables = server.demo_tables()
    assert list(tables) == ["tarawa", "road", "fallout", "own"]
    pages = [fetch(server, "/admin/login/")]
    for seat in (seat for seats in tables.values() for seat in seats):
        pages += [fetch(server, f"/t/{seat.table}/{seat.number}/{path}", seat) for path in ("", "rules")]
        assert "Журнал" in pages[-2], "the translations are missing"
        with seat.socket() as socket:
            rolled = seat.do("dice.roll", formula="2d6")["seq"]
            while json.loads(socket.recv(30)).get("seq", 0) < rolled:
                pass
    assert "Как играть" in fetch(server, "/manual/playing.md"), "the manual is missing"
    assert "Рок-н-ролл" in "".join(pages), "the catalog is missing"
    assert server.request("/api/v1/pictures", drawing(), {"Authorization": f"Bearer {seat.token}"})[0] == 200
    assert seat.api("openapi.json")[0] == 200
    named = {value for page in pages for _name, value in dom.attributes(page)}
    for asset in filter(re.compile(r"/static/.+\.(css|js|svg|webmanifest)").fullmatch, named):
        fetch(server, asset)


def install_and_play(folder, python, source, options):
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder / "bin/python", *options, source)
    with Server(folder, "--demo", program=folder / "bin/shirma", blank=True, PYTHONPATH="") as server:
        play(server)
    print(f"Installed {folder.name.replace('-', ' ')}: it serves and plays.")


if __name__ == "__main__":
    resolve_everywhere()
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        uv("build", "--wheel", "--out-dir", place, docker_context(place / "context"))
        wheel, repository = next(place.glob("*.whl")), repository_of_the_checkout(place / "repository")
        lowest, newest = lowest_versions(place / "lowest.txt"), newest_python(place / "python")
        install_and_play(place / "from-git-with-the-lowest-versions", sys.executable, repository, lowest)
        install_and_play(place / "from-a-wheel-on-the-newest-Python", newest, wheel, ["--only-binary", ":all:"])
