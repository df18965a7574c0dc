"""The stand-in as a whole: the App, its installations and the repositories."""

import itertools
import threading
import time

from tests.standin import shapes
from tests.standin.exchange import RequestLog
from tests.standin.faults import Faults
from tests.standin.records import App, Installation
from tests.standin.repository import Repository
from tests.standin.server import Server
from tests.standin.tokens import Tokens
from tests.standin.webhooks import Webhooks


class GitHub:
    """Serves from the moment it is made. Leaving its `with` block stops it, and fails on any invalid request."""

    def __init__(self, *, port=0, prefix=""):
        self.prefix = prefix
        """Set it to /api/v3 for GitHub Enterprise Server."""
        self.hourly_limit = 5000
        """Requests per installation or user. None turns the limit and its headers off."""
        self.gives_webhook_secrets = True
        """The schema allows an App from a manifest to have none."""
        self.clock_error = 0
        """Seconds by which the callers' clocks seem to be ahead, in their tokens and by the Date header."""
        self.lock = threading.RLock()
        self.next_id = itertools.count(1001).__next__
        self.started_at, self._ahead, self.closed = time.time(), 0, False
        self.app = App()
        self.installations, self.repos, self.manifests = {}, {}, {}
        self.log, self.violations = RequestLog(), []
        self.tokens, self.faults, self.webhooks = Tokens(self), Faults(self), Webhooks(self)
        self._server = Server(self, port)
        self.web_url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.closed = True
        self.webhooks.close()
        self.faults.clear()
        self._server.shutdown()
        self._server.server_close()
        assert not self.violations, "Invalid requests to GitHub:\n" + "\n".join(self.violations)

    @property
    def url(self):
        return self.web_url + self.prefix

    def environment(self):
        """The variables that make `relnote serve` this App."""
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_APP_ID": str(self.app.id),
            "GITHUB_PRIVATE_KEY": self.app.private_key,
            "GITHUB_WEBHOOK_SECRET": self.app.webhook_secret,
        }

    def cli_environment(self, login="maintainer", *, read_only=False):
        return {"GITHUB_API_URL": self.url, "GITHUB_TOKEN": self.tokens.user(login, read_only=read_only)}

    def now(self):
        return time.time() + self._ahead

    def advance(self, seconds):
        """Move GitHub's clock, either way."""
        self._ahead += seconds

    def create_repo(
        self, full_name="acme/widgets", *, files=None, roles=None, installed=True, private=False, default_branch="main"
    ):
        """The user `maintainer` has write access. The App is installed without an event; `install` sends one."""
        with self.lock:
            repo = Repository(self, full_name, private=private, default_branch=default_branch)
            repo.roles = {"maintainer": "write", **(roles or {})}
            repo.branches[default_branch] = repo.new_commit("Initial commit", [], files)
            repo.installation = self._installation(repo.owner) if installed else None
            self.repos[repo.id] = repo
            return repo

    def repos_of(self, installation):
        return [repo for repo in self.repos.values() if repo.installation is installation]

    def install(self, *repos):
        """Install the App on repositories of one owner, or add them to that owner's installation."""
        with self.lock:
            known = repos[0].owner in self.installations
            installation = self._installation(repos[0].owner)
            for repo in repos:
                repo.installation = installation
            if known:
                self._emit_selection("added", installation, added=repos)
            else:
                self._emit_installation("created", installation)
            return installation

    def deselect(self, repo):
        """Take one repository out of its installation."""
        with self.lock:
            installation, repo.installation = repo.installation, None
            self._emit_selection("removed", installation, removed=[repo])

    def uninstall(self, installation):
        with self.lock:
            self._emit_installation("deleted", installation)
            for repo in self.repos_of(installation):
                repo.installation = None
            del self.installations[installation.account]

    def suspend(self, installation, suspended=True):
        with self.lock:
            installation.suspended = suspended
            self._emit_installation("suspend" if suspended else "unsuspend", installation)

    def _installation(self, account):
        new = Installation(self.next_id(), account, dict(self.app.permissions))
        return self.installations.setdefault(account, new)

    def _emit_installation(self, action, installation):
        payload = {
            "action": action,
            "installation": shapes.installation(self, installation),
            "repositories": [shapes.repository_name(repo) for repo in self.repos_of(installation)],
        }
        self.webhooks.emit("installation", payload, by="maintainer")

    def _emit_selection(self, action, installation, added=(), removed=()):
        payload = {
            "action": action,
            "installation": shapes.installation(self, installation),
            "repository_selection": "selected",
            "repositories_added": [shapes.repository_name(repo) for repo in added],
            "repositories_removed": [shapes.repository_name(repo) for repo in removed],
        }
        self.webhooks.emit("installation_repositories", payload, by="maintainer")
