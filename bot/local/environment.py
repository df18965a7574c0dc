"""What the operator sets in the environment: the App's credentials, which a file can also hold, and the dials."""

import json
import os
from dataclasses import asdict, field
from pathlib import Path

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError
from yarl import URL

from bot.local.files import read_text, write_private, writing
from bot.model.errors import UserError
from bot.model.values import value_class

DEFAULT_API_URL = "https://api.github.com"
_FILE_BYTES = 64 * 1024
_VANISHING_DISKS = {"DYNO": "Heroku", "GAE_ENV": "App Engine", "K_SERVICE": "Cloud Run"}


@value_class
class AppCredentials:
    app_id: str = ""
    private_key: str = field(default="", repr=False)
    webhook_secret: str = field(default="", repr=False)
    api_url: str = DEFAULT_API_URL


def credentials_path() -> Path:
    """Give the file for the credentials: outside any checkout, so that the key is not committed or deployed."""
    if chosen := os.environ.get("RELNOTE_CREDENTIALS"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "relnote", "credentials.json")


def save_credentials(credentials: AppCredentials) -> Path:
    """Write the file in one step, readable by its owner only. It replaces an earlier one."""
    path = credentials_path()
    with writing(path):
        write_private(path, json.dumps(asdict(credentials), indent=2).encode(), durable=True)
    return path


def load_credentials(*, need_secret: bool = True) -> AppCredentials:
    """Read the variables, and take what they lack from the saved file, if that is about the same App."""
    app_id, key, secret = _variable("GITHUB_APP_ID"), _private_key(), _variable("GITHUB_WEBHOOK_SECRET")
    saved = AppCredentials() if app_id and key and secret else _saved()
    if app_id and app_id != saved.app_id:
        saved = AppCredentials()
    found = AppCredentials(
        app_id or saved.app_id,
        key or saved.private_key,
        secret or saved.webhook_secret,
        api_url(_variable("GITHUB_API_URL") or saved.api_url),
    )
    present = {
        "GITHUB_APP_ID": found.app_id,
        "GITHUB_PRIVATE_KEY (or GITHUB_PRIVATE_KEY_FILE)": found.private_key,
        "GITHUB_WEBHOOK_SECRET": found.webhook_secret or not need_secret,
    }
    if missing := [name for name, value in present.items() if not value]:
        raise UserError(f"Not set: {', '.join(missing)}. Run `relnote setup` to register an App, or set the variables.")
    return found


def vanishing_disk() -> str | None:
    """Name this host, if it erases local files at a restart."""
    return next((host for name, host in _VANISHING_DISKS.items() if _variable(name)), None)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _private_key() -> str:
    if text := _variable("GITHUB_PRIVATE_KEY"):
        # Dashboards and .env files often hold the key on one line.
        return text.strip("\"'").replace("\\n", "\n")
    if name := _variable("GITHUB_PRIVATE_KEY_FILE"):
        return read_text(Path(name).expanduser(), _FILE_BYTES).removeprefix("\ufeff")
    return ""


def _saved() -> AppCredentials:
    """Read the credentials that `relnote setup` saved, or return empty ones if there is no file."""
    path = credentials_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where the home folder is closed to us)
        return AppCredentials()
    try:
        saved = json.loads(read_text(path, _FILE_BYTES).removeprefix("\ufeff"))
        return AppCredentials(**{key: str(saved[key]) for key in asdict(AppCredentials()) if saved.get(key)})
    except (ValueError, AttributeError):
        raise UserError(f"{path}: not the JSON object that `relnote setup` saves. Mend or delete it.") from None


def api_url(url: str | None = None) -> str:
    """Check the REST root, by default GITHUB_API_URL, and give it without a final slash."""
    root = (url or os.environ.get("GITHUB_API_URL", "")).strip().rstrip("/") or DEFAULT_API_URL
    try:
        parsed = URL(root)
    except ValueError:
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.user or parsed.query_string:
        raise UserError(f"GITHUB_API_URL must look like {DEFAULT_API_URL} or https://HOST/api/v3.")
    return str(parsed).rstrip("/")


class Tuning(BaseModel):
    """The operator's dials. Each is read from RELNOTE_ and its name in capitals; docs/config.md explains them."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    writes_per_minute: NonNegativeInt = 80
    writes_per_hour: NonNegativeInt = 500
    concurrency: PositiveInt = 16
    attempts: PositiveInt = 12
    job_seconds: PositiveFloat = 300
    drain_seconds: PositiveInt = 20
    takeover_seconds: PositiveFloat = 30
    sweep_seconds: PositiveFloat = 300
    keep_days: PositiveFloat = 8

    @property
    def write_limits(self) -> dict[int, int]:
        """By the window's length in seconds. A dial at 0 sets no limit."""
        return {
            seconds: most for seconds, most in ((60, self.writes_per_minute), (3_600, self.writes_per_hour)) if most
        }


def read_tuning() -> Tuning:
    values = {name: _variable(f"RELNOTE_{name.upper()}") for name in Tuning.model_fields}
    try:
        return Tuning.model_validate({name: value for name, value in values.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"RELNOTE_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
