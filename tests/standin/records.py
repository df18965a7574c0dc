"""The plain things that GitHub keeps."""

import functools
import secrets
from dataclasses import dataclass, field

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.settings.shipped import app_manifest

# The manifest's, so that every test shows them to be enough.
PERMISSIONS = app_manifest()["default_permissions"]
EVENTS = app_manifest()["default_events"]


def locked(method):
    """Makes an action atomic with respect to requests. Its object has a `github`."""

    @functools.wraps(method)
    def run(self, *args, **kwargs):
        with self.github.lock:
            return method(self, *args, **kwargs)

    return run


@functools.cache
def key_pair(name):
    """Private key as PEM text, and public key. Slow to make, so there is one per name and process."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    )
    return pem.decode(), key.public_key()


@dataclass
class App:
    id: int = 4242
    slug: str = "relnote"
    owner: str = "acme"
    webhook_secret: str = field(default_factory=lambda: secrets.token_hex(20))
    content_type: str = "json"
    permissions: dict = field(default_factory=PERMISSIONS.copy)
    events: list = field(default_factory=EVENTS.copy)
    key_name: str = "first"

    @property
    def login(self):
        return f"{self.slug}[bot]"

    @property
    def client_id(self):
        return f"Iv23li{self.id:014}"

    @property
    def private_key(self):
        return key_pair(self.key_name)[0]


ACTIONS = App(id=15368, slug="github-actions", owner="github")


@dataclass
class Installation:
    id: int
    account: str
    permissions: dict
    suspended: bool = False


@dataclass
class Comment:
    id: int
    author: str
    body: str
    created_at: float
    updated_at: float
    reactions: list = field(default_factory=list)
    """Pairs of login and content."""


@dataclass
class Review:
    id: int
    author: str
    body: str
    state: str
    commit_id: str
    created_at: float


@dataclass
class ReviewComment:
    id: int
    author: str
    body: str
    path: str
    line: int
    start_line: int | None
    commit_id: str
    review_id: int
    created_at: float
    is_outdated: bool = False
    """A push has changed its lines. GitHub then gives it no `line`, even if a later push restores them."""


@dataclass
class CheckRun:
    id: int
    app: App
    name: str
    head_sha: str
    created_at: float
    status: str = "queued"
    conclusion: str | None = None
    external_id: str = ""
    details_url: str | None = None
    title: str | None = None
    summary: str | None = None
    text: str | None = None
    annotations: list = field(default_factory=list)
    actions: list = field(default_factory=list)

    @property
    def buttons(self):
        return [action["identifier"] for action in self.actions]


@dataclass
class Release:
    id: int
    tag_name: str
    name: str | None
    body: str | None
    draft: bool
    prerelease: bool
    target_commitish: str
    created_at: float
