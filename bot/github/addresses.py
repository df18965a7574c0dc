"""A GitHub has two addresses: one for its pages and one for its API."""

from yarl import URL

from bot.model.errors import UserError

_SERVER_API = "/api/v3"


def _is_cloud(host: str) -> bool:
    return host == "github.com" or host.endswith(".ghe.com")


def web_url_of(api_url: str) -> str:
    url = URL(api_url)
    host = (url.host or "").removeprefix("api.")
    return str(url.with_host(host).origin()) if _is_cloud(host) else api_url.removesuffix(_SERVER_API)


def api_url_of(web_url: str) -> str:
    url = typed_url(web_url, "GitHub's address", "https://github.example.com")
    host = (url.host or "").removeprefix("www.").removeprefix("api.")
    return f"https://api.{host}" if _is_cloud(host) else f"{url.origin()}{_SERVER_API}"


def apps_url_of(api_url: str, organization: str | None) -> str:
    """Return the address of the page that lists an organisation's Apps, or the user's own."""
    owner = f"/organizations/{organization}" if organization else ""
    return f"{web_url_of(api_url)}{owner}/settings/apps"


def graphql_url_of(api_url: str) -> str:
    return f"{api_url.removesuffix('/v3')}/graphql"


def typed_url(text: str, name: str, example: str) -> URL:
    """Parse a web address as a person gives it, perhaps with no scheme."""
    text = text.strip()
    try:
        url = URL(text if "://" in text else f"https://{text}")
        if url.scheme in ("http", "https") and url.host and len(text.split()) == 1:
            return url
    except ValueError:
        pass
    raise UserError(f"{name} must look like {example}.")


def is_loopback(url: URL) -> bool:
    host = url.host or ""
    return host in ("localhost", "::1", "0.0.0.0") or (host.startswith("127.") and host.replace(".", "").isdigit())
