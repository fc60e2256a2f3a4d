"""The product's settings, kept away from any real installation."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="shirma-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "SHIRMA_URL", "SHIRMA_SECRET_KEY"):
    os.environ.pop(_name, None)
os.environ["SHIRMA_DATA"] = _data

from campaign.project.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
