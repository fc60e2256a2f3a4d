"""Runs the tests that need no browser on PostgreSQL and Redis: `make test-postgres`."""

import os
import subprocess
import sys

from tests.services import Postgres, Redis

if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        servers = {"SHIRMA_TEST_POSTGRES": postgres.url, "SHIRMA_TEST_REDIS": redis.url}
        # The hosting tests choose their own servers, and would only repeat themselves.
        command = [sys.executable, "-m", "pytest", "--ignore=tests/browser", "--ignore=tests/hosting", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=os.environ | servers).returncode)
