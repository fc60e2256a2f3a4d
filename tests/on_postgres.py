"""Runs tests on PostgreSQL and Redis, which it starts: `make test-postgres`."""

import os
import subprocess
import sys

from tests.services import Postgres, Redis

# The tests in which the database itself plays a part: locks, SQL, search, JSON columns, files and backups.
ABOUT_THE_DATABASE = [
    "tests/campaign/files/test_characters_and_logs.py",
    "tests/campaign/files/test_tables.py",
    "tests/campaign/notices/test_reasons.py",
    "tests/campaign/test_accounts.py",
    "tests/campaign/test_api.py",
    "tests/campaign/test_audiences.py",
    "tests/campaign/test_log.py",
    "tests/campaign/test_perform.py",
    "tests/campaign/test_sheets.py",
    "tests/server/test_at_once.py",
    "tests/server/test_released_data.py::test_a_releases_database_and_files_open_whole[0.1.0]",
    "tests/server/test_socket.py",
]
# The soak tries the rest too, apart from its own long runs. The hosting tests choose their own servers.
ALL_WITHOUT_A_BROWSER = ["tests/campaign", "tests/rules/catalog", "tests/server"]

if __name__ == "__main__":
    options = [word for word in sys.argv[1:] if word != "--all"]
    chosen = ALL_WITHOUT_A_BROWSER if "--all" in sys.argv else ABOUT_THE_DATABASE
    with Postgres() as postgres, Redis() as redis:
        servers = {"SHIRMA_TEST_POSTGRES": postgres.url, "SHIRMA_TEST_REDIS": redis.url}
        sys.exit(
            subprocess.run([sys.executable, "-m", "pytest", *chosen, *options], env=os.environ | servers).returncode
        )
