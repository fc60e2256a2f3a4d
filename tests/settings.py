"""The product's settings, kept away from any real installation."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="shirma-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "SHIRMA_URL", "SHIRMA_PROXIES", "SHIRMA_SECRET_KEY"):
    os.environ.pop(_name, None)
os.environ["SHIRMA_DATA"] = _data
# `tests.on_postgres` starts servers of its own, and names them here.
if "SHIRMA_TEST_POSTGRES" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["SHIRMA_TEST_POSTGRES"] + "/postgres"
    os.environ["REDIS_URL"] = os.environ["SHIRMA_TEST_REDIS"]

from campaign.project.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
