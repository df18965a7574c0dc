"""The App, its installations and its deliveries."""

from tests.standin import shapes
from tests.standin.exchange import Refusal, Reply, by_id, found, route


@route("GET /app", "jwt")
def get_app(request):
    github = request.github
    return {**shapes.app(github, github.app), "installations_count": len(github.installations)}


@route("GET /app/hook/config", "jwt")
def get_hook_config(request):
    github = request.github
    url = github.webhooks.url or ""
    secret = {"secret": "********"} if github.app.webhook_secret else {}
    return {"url": url, "content_type": github.app.content_type, "insecure_ssl": "0", **secret}


@route("PATCH /app/hook/config", "jwt")
def update_hook_config(request):
    request.github.app.webhook_secret = request.json["secret"]
    return get_hook_config(request)


@route("GET /app/installations", "jwt")
def list_installations(request):
    return request.page(request.github.installations.values(), lambda each: shapes.installation(request.github, each))


@route("GET /repos/{owner}/{repo}/installation", "jwt")
def get_installation(request):
    return shapes.installation(request.github, found(request.repo.installation))


@route("POST /app/installations/{installation_id}/access_tokens", "jwt")
def create_token(request, installation_id):
    tokens = request.github.tokens
    installation = by_id(request.github.installations.values(), installation_id)
    if installation.suspended:
        raise Refusal(403, "This installation has been suspended")
    token = tokens.installation(installation)
    expires_at = shapes.timestamp(tokens.issued[token].expires_at)
    return {"token": token, "expires_at": expires_at, "permissions": installation.permissions}


@route("GET /installation/repositories")
def list_repositories(request):
    if not request.caller.installation:
        raise Refusal(403, "You must authenticate with an installation access token")
    return request.page(request.github.repos_of(request.caller.installation), shapes.repository, key="repositories")


def _delivery(delivery):
    payload, code = delivery.event.payload, delivery.status_code
    return {
        "id": delivery.id,
        "guid": delivery.event.guid,
        "delivered_at": shapes.timestamp(delivery.delivered_at),
        "redelivery": delivery.redelivery,
        "duration": 0.01,
        "status": "OK" if delivery.ok else f"Invalid HTTP Response: {code}" if code else "failed to connect to host",
        "status_code": code,
        "event": delivery.event.name,
        "action": delivery.event.action,
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
        "throttled_at": None,
    }


@route("GET /app/hook/deliveries", "jwt")
def list_deliveries(request):
    deliveries = request.github.webhooks.deliveries[::-1]
    if cursor := request.query.get("cursor"):
        deliveries = [each for each in deliveries if each.id < int(cursor.removeprefix("v1_"))]
    if status := request.query.get("status"):
        codes = range(200, 400) if status == "success" else range(400, 600)
        deliveries = [each for each in deliveries if each.status_code in codes]
    shown = deliveries[: request.page_size]
    more = {"Link": request.link("next", cursor=f"v1_{shown[-1].id}")} if len(shown) < len(deliveries) else {}
    return Reply([_delivery(each) for each in shown], headers=more)


@route("GET /app/hook/deliveries/{delivery_id}", "jwt")
def get_delivery(request, delivery_id):
    webhooks = request.github.webhooks
    delivery = by_id(webhooks.deliveries, delivery_id)
    sent = {"headers": webhooks.request(delivery.event)[0], "payload": delivery.event.payload}
    return {**_delivery(delivery), "url": webhooks.url, "request": sent, "response": {"headers": {}, "payload": ""}}


@route("POST /app/hook/deliveries/{delivery_id}/attempts", "jwt")
def redeliver(request, delivery_id):
    webhooks = request.github.webhooks
    webhooks.send(by_id(webhooks.deliveries, delivery_id).event, redelivery=True)
    return Reply({}, 202)
