"""The product's settings, kept away from any real installation."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="shirma-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("SHIRMA_") and not name.startswith("SHIRMA_TEST_")]:
    del os.environ[_name]
for _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(_name, None)
# Whatever a test sets up, the bot and the notices stay on loopback.
os.environ["SHIRMA_TELEGRAM_API"] = "http://127.0.0.1:9"
os.environ["NO_PROXY"] = os.environ["no_proxy"] = ",".join(filter(None, ("127.0.0.1", os.environ.get("no_proxy"))))
os.environ["SHIRMA_DATA"] = _data
# `tests.on_postgres` starts servers of its own, and names them here.
if "SHIRMA_TEST_POSTGRES" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["SHIRMA_TEST_POSTGRES"] + "/postgres"
    os.environ["REDIS_URL"] = os.environ["SHIRMA_TEST_REDIS"]

from campaign.project.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
