"""Registering an App from a manifest. The new App replaces `github.app`; `github.manifests` has those still waiting."""

import html
import json
import re
import secrets
from urllib.parse import parse_qsl, urlencode

from tests.standin import shapes
from tests.standin.exchange import found, route
from tests.standin.records import App
from tests.standin.routes.pages import page

ALWAYS_SENT = {"installation", "installation_repositories"}


@route("POST /settings/apps/new", "browser")
@route("POST /organizations/{org}/settings/apps/new", "browser")
def confirm(request, org="maintainer"):
    form = {**request.query, **dict(parse_qsl(request.data.decode()))}
    manifest = json.loads(form.get("manifest", "{}"))
    hook = manifest.get("hook_attributes", {"url": "none"})
    if not manifest.get("url") or not hook.get("url") or ALWAYS_SENT & set(manifest.get("default_events", ())):
        return page("<h1>Invalid GitHub App configuration</h1>", 422)
    code = secrets.token_hex(20)
    request.github.manifests[code] = (org, manifest)
    back = {"code": code, **({"state": form["state"]} if "state" in form else {})}
    target = html.escape(f"{manifest.get('redirect_url', '')}?{urlencode(back)}")
    return page(f'<h1>Create GitHub App</h1><a id="create" href="{target}">Create for {html.escape(org)}</a>')


@route("POST /app-manifests/{code}/conversions", None)
def convert(request, code):
    github = request.github
    owner, manifest = found(github.manifests.pop(code, None))
    app = github.app = App(
        id=github.next_id(),
        slug=re.sub(r"[^a-z0-9]+", "-", manifest.get("name", "app").lower()).strip("-"),
        owner=owner,
        permissions=manifest.get("default_permissions", {}),
        events=manifest.get("default_events", []),
        key_name="from manifest",
    )
    app.webhook_secret = app.webhook_secret if github.gives_webhook_secrets else None
    github.webhooks.url = manifest.get("hook_attributes", {}).get("url")
    credentials = {"pem": app.private_key, "webhook_secret": app.webhook_secret, "client_secret": secrets.token_hex(20)}
    return {**shapes.app(github, app), **credentials}


@route("GET /apps/{slug}/installations/new", "browser")
def install(request, slug):
    """Installs the App on every repository that lacks it."""
    github = request.github
    for repo in github.repos.values():
        if not repo.installation:
            github.install(repo)
    return page(f"<h1>Installed {html.escape(slug)}</h1>")
