"""Finds the problems in GitHub's records of an App, and says how to fix each, for `relnote doctor`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal
from urllib.parse import urlsplit

from bot.model.values import value_class
from bot.settings.shipped import EVENT_REASONS, PERMISSION_REASONS, app_manifest

Json = Mapping[str, Any]

_LEVELS = ("read", "write", "admin")
_WRONG_PATH = "Make the webhook URL the server's exact address, ending in /webhook."
_MEND_BY_STATUS = {
    401: "Make GITHUB_WEBHOOK_SECRET the same as the App's webhook secret.",
    413: "Raise the proxy's body limit to 25 MB.",
    503: "The server could not reach its database, or a proxy could not reach the server. See the server's log.",
    **dict.fromkeys((301, 302, 307, 308, 404, 405), _WRONG_PATH),
}
_UNREACHABLE = "Check that `relnote serve` is running, and that GitHub can reach the webhook URL."


@value_class
class Diagnosis:
    level: Literal["ok", "warning", "problem"]
    subject: str
    message: str
    mend: str = ""


def judge_permissions(app: Json, settings_url: str) -> Iterator[Diagnosis]:
    wanted = app_manifest()["default_permissions"]
    granted = app.get("permissions") or {}
    lacking = _in_excess(wanted, granted)
    for name in lacking:
        message = f"{name} needs {wanted[name]} access. {PERMISSION_REASONS[name]}."
        yield Diagnosis("problem", "Permissions", message, f"Grant it at {settings_url}/permissions")
    spare = _in_excess(granted, wanted)
    if spare:
        message = f"The App has more than it uses: {', '.join(spare)}."
        yield Diagnosis("warning", "Permissions", message, f"Take that back at {settings_url}/permissions")
    elif not lacking:
        yield Diagnosis("ok", "Permissions", "Exactly those that relnote uses.")


def _in_excess(asked: Json, held: Json) -> list[str]:
    """List the permissions that are asked at a higher level than they are held."""

    def rank(level: object) -> int:
        return _LEVELS.index(level) if level in _LEVELS else -1

    return [name for name, level in asked.items() if rank(level) > rank(held.get(name))]


def judge_events(app: Json, settings_url: str) -> Iterator[Diagnosis]:
    subscribed = list(app.get("events", ()))
    # Write access to checks brings their events with it.
    if (app.get("permissions") or {}).get("checks") == "write":
        subscribed += ["check_run", "check_suite"]
    lacking = [name for name in app_manifest()["default_events"] if name not in subscribed]
    for name in lacking:
        message = f"Not subscribed to {name}, so this is lost: {EVENT_REASONS[name]}."
        yield Diagnosis("problem", "Events", message, f"Subscribe at {settings_url}/permissions")
    if not lacking:
        yield Diagnosis("ok", "Events", "Subscribed to all that relnote hears.")


def judge_installations(app: Json, installations: list[Json]) -> Iterator[Diagnosis]:
    subject = "Installations"
    working = 0
    if not installations:
        mend = f"Install it at {app['html_url']}/installations/new"
        yield Diagnosis("problem", subject, "The App is not installed anywhere.", mend)
    for each in installations:
        account = (each.get("account") or {}).get("login", each["id"])
        page = each["html_url"]
        if each.get("suspended_at"):
            yield Diagnosis("warning", subject, f"Suspended on {account}.", f"An owner can lift that at {page}")
        elif pending := _in_excess(app.get("permissions") or {}, each["permissions"]):
            message = f"{account} has not yet accepted access to {', '.join(pending)}."
            yield Diagnosis("problem", subject, message, f"An owner can accept it at {page}")
        else:
            working += 1
    if working:
        yield Diagnosis("ok", subject, f"{working} in working order.")


def judge_webhook(hook: Json, settings_url: str) -> Diagnosis:
    url = urlsplit(hook.get("url") or "")
    # A password or a query may be a secret.
    shown = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
    at = f"at {settings_url}"
    if not url.netloc:
        return Diagnosis("problem", "Webhook", "It has no URL.", f"Set the server's address and /webhook {at}")
    if not hook.get("secret"):
        mend = f"Enter the value of GITHUB_WEBHOOK_SECRET {at}"
        return Diagnosis("problem", "Webhook", "It has no secret, so the server refuses every delivery.", mend)
    if not url.path.endswith("/webhook"):
        mend = f"Unless a forwarder passes deliveries on to that path, correct it {at}"
        return Diagnosis("warning", "Webhook", f"{shown} does not end in /webhook.", mend)
    if (url.scheme != "https" and url.hostname != "127.0.0.1") or str(hook.get("insecure_ssl")) == "1":
        mend = f"Use https, with SSL verification, {at}"
        return Diagnosis("warning", "Webhook", f"Others could read what is sent to {shown}.", mend)
    return Diagnosis("ok", "Webhook", shown)


def judge_deliveries(attempts: list[Json]) -> Iterator[Diagnosis]:
    """Judge the latest webhook deliveries. `attempts` are listed newest first."""
    arrived = {each["guid"] for each in attempts if each["status"] == "OK"}
    failed = {each["guid"]: each for each in reversed(attempts) if each["guid"] not in arrived}
    if not failed:
        yield Diagnosis("ok", "Deliveries", f"The latest {len(arrived)} arrived." if arrived else "None yet.")
    answers = Counter((each["status_code"], each["status"]) for each in failed.values())
    for (code, status), count in answers.most_common():
        message = f"{count} of the latest {len(arrived) + len(failed)} failed: {status}."
        if attempts[0]["status"] == "OK":
            mend = "Deliveries arrive again, and a running server fetches the missed ones by itself."
            yield Diagnosis("warning", "Deliveries", message, mend)
        else:
            yield Diagnosis("problem", "Deliveries", message, _MEND_BY_STATUS.get(code, _UNREACHABLE))
