import pytest

from tests.running import Server
from tests.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def club(postgres, redis, tmp_path):
    """Makes servers that share one database and one Redis, each with a data folder of its own."""
    database, made = postgres.new_database(), []

    def server(*flags, database=database):
        (folder := tmp_path / str(len(made))).mkdir()
        made.append(Server(folder, *flags, DATABASE_URL=database, REDIS_URL=redis.url))
        return made[-1]

    yield server
    for one in made:
        one.stop()
