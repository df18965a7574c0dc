"""A stateful GitHub on loopback. Tests get one from the `github` fixture.

    repo = github.create_repo("acme/widgets", files={"README.md": "Hello"}, roles={"lead": "write"})
    github.webhooks.url = "http://127.0.0.1:8000/webhook"    # github.environment() configures the server
    pull = repo.open_pull("A body", title="Add a flag", author="contributor")
    pull.comment("/release-note-none", by="lead")
    github.webhooks.drain()
    assert pull.labels == [...] and pull.check.conclusion == "success" and not pull.bot_comments
    assert len(github.log.writes) <= 3

What people do is a method of `GitHub`, `Repository` or `PullRequest`, and what the App did is in their attributes.
`github.webhooks` holds, shuffles, repeats and drops deliveries; `github.faults` makes requests go wrong;
`github.tokens` gives the CLI's credentials; `github.log` lists requests.

`python -m tests.demo` runs one for trying the product by hand, with pages for opening pull requests.

To serve another endpoint, add a module to `routes/`: all of them are imported. To send another event, call
`repo.emit(event, payload, by=login)`.
"""

from tests.standin.github import GitHub
from tests.standin.pull import PullRequest
from tests.standin.repository import Repository

__all__ = ["GitHub", "PullRequest", "Repository"]
