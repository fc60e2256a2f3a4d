"""There is one settings file, fed by the environment."""

from __future__ import annotations

import hashlib
import os
import sys
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from campaign.project.data import data_folder, secret_key
from campaign.project.environment import channel_layer, database, mail, origin, proxies, sender

SHIRMA_GAMES = [
    "campaign.tarawa",
    "campaign.road",
    "campaign.fallout",
    "campaign.own",
]

# A wheel carries the templates, static files and translations inside the package.
_here = Path(__file__).resolve().parent
ASSETS = _here / "assets" if (_here / "assets").is_dir() else _here.parent.parent

SHIRMA_DATA = data_folder()
SHIRMA_URL = origin(os.environ.get("SHIRMA_URL", "").strip())
_public = urlsplit(SHIRMA_URL)
SHIRMA_HTTPS = _public.scheme == "https"
SHIRMA_PROXIES = proxies(os.environ.get("SHIRMA_PROXIES", "127.0.0.1, ::1" if SHIRMA_URL else ""))

DEBUG = False
SECRET_KEY = secret_key(SHIRMA_DATA)
ALLOWED_HOSTS = ["*"]  # this setting cannot say "any IP address", so `campaign.core.hosts` decides
ROOT_URLCONF = "campaign.project.urls"
ASGI_APPLICATION = "campaign.project.asgi.application"

INSTALLED_APPS = [
    # Only `runserver` needs daphne as an app, and importing it would take a quarter of every other command's time.
    *(["daphne"] if "runserver" in sys.argv else []),
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "campaign.accounts.apps.LockoutsConfig",
    "rules.catalog",
    "sheets",
    "campaign",
    "campaign.accounts",
    "campaign.notices",
]
MIDDLEWARE = [
    "campaign.project.middleware.guard",
    "campaign.project.middleware.Compress",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
_TEMPLATE_LOADERS = ["campaign.project.template_loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "campaign.templatetags.shirma"],
        },
    }
]

DATABASES = {"default": database(SHIRMA_DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": SHIRMA_DATA / "cache"}
}
REDIS_URL = os.environ.get("REDIS_URL", "").strip()
CHANNEL_LAYERS = {"default": channel_layer(REDIS_URL)}

SHIRMA_TELEGRAM_TOKEN = os.environ.get("SHIRMA_TELEGRAM_TOKEN", "").strip()
SHIRMA_TELEGRAM_API = os.environ.get("SHIRMA_TELEGRAM_API", "").strip().rstrip("/") or "https://api.telegram.org"
SHIRMA_PUSH_HOSTS = os.environ.get("SHIRMA_PUSH_HOSTS", "").lower().replace(",", " ").split()
_mail = mail(os.environ.get("EMAIL_URL", "").strip())
globals().update(_mail)
SHIRMA_SENDS_EMAIL = bool(_mail)
# The contact is whom a push service may write to.
DEFAULT_FROM_EMAIL, SHIRMA_CONTACT = sender(
    os.environ.get("SHIRMA_EMAIL_FROM", "").strip() or f"shirma@{_public.hostname or 'localhost'}"
)
PASSWORD_RESET_TIMEOUT = 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

# Static files live under a digest of their content, so browsers may keep them for ever.
STATICFILES_DIRS = [ASSETS / "static"]
_digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
for _file in sorted(path for path in STATICFILES_DIRS[0].rglob("*") if path.is_file()):
    _digest.update(_file.name.encode() + _file.read_bytes())
STATIC_URL = f"/static/{_digest.hexdigest()[:10]}/"
STATIC_ROOT = SHIRMA_DATA / STATIC_URL.strip("/")

COOKIE_AGE = SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = CSRF_COOKIE_AGE = 365 * 24 * 3600
SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = CSRF_COOKIE_SECURE = SHIRMA_HTTPS
LANGUAGE_COOKIE_SAMESITE = "Lax"
CSRF_TRUSTED_ORIGINS = [SHIRMA_URL] if SHIRMA_URL else []
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SHIRMA_HTTPS
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SHIRMA_HTTPS else 0  # too short for preload lists, so it can be undone
CSRF_FAILURE_VIEW = "campaign.web.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024  # a previewed catalog file comes back in a form field
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaign.accounts.backend.AnyCaseBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Name and address together: by address alone one typist would lock out a whole club, by name alone anyone could.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "campaign.accounts.backend.throttled_name"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"masked": {"()": "campaign.project.logs.Masked", "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "masked", "filters": ["once"]}},
    "filters": {"once": {"()": "campaign.project.logs.OnceAMinute"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is ordinary play, not a warning.
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "httpx": {"level": "WARNING"},  # below that it names each address, and a bot's token is in its address
    },
}
