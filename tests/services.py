"""PostgreSQL, Redis and Caddy, started on loopback for as long as a test needs them."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.running import free_port, new_database, wait_for

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def program(name):
    places = [shutil.which(name), *sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)]
    found = next(filter(None, places), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return str(found)


class Service:
    user = None

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="shirma-service-")), free_port()

    def __enter__(self):
        return self.start()

    def __exit__(self, *problem):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        environment = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, env=environment, user=self.user, stdout=output, stderr=output
            )
        wait_for(self.is_up, 60)
        return self

    def is_up(self):
        assert self.process.poll() is None, (self.folder / "output").read_text()
        try:
            self.probe().close()
        except (OSError, psycopg.OperationalError):
            return False
        return True

    def probe(self):
        return socket.create_connection(("127.0.0.1", self.port))

    def stop(self):
        self.process.send_signal(2)  # PostgreSQL's fast shutdown
        self.process.wait(60)


class Postgres(Service):
    user = "nobody" if AS_ROOT else None  # it refuses to run as root

    def __init__(self):
        super().__init__()
        self.url = f"postgres://shirma@127.0.0.1:{self.port}"
        initdb = [
            program("initdb"),
            "-D",
            "data",
            "-U",
            "shirma",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "--no-sync",
        ]
        if self.user:
            shutil.chown(self.folder, self.user)
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def probe(self):
        return psycopg.connect(f"{self.url}/postgres")

    def new_database(self, *, blank=False):
        return new_database(self.url, blank=blank)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Caddy(Service):
    """The Caddyfile of the hosting page, with a certificate of Caddy's own and nothing but loopback."""

    def __init__(self, host):
        super().__init__()
        self.url = f"https://{host}:{self.port}"

    def before(self, server, *, as_a_tunnel=False):
        """Some tunnels put their own end into the Host header."""
        rewriting = " {\nheader_up Host {upstream_hostport}\n}" if as_a_tunnel else ""
        (self.folder / "Caddyfile").write_text(
            "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off\n}\n"
            f"{self.url} {{\nbind 127.0.0.1\ntls internal\nreverse_proxy 127.0.0.1:{server.port}{rewriting}\n}}\n"
        )
        return self

    def command(self):
        return [program("caddy"), "run"]

    def is_up(self):
        return super().is_up() and any(self.folder.glob("**/certificates/**/*.crt"))
