"""Pull requests, their files and commits."""

from tests.standin import git, shapes
from tests.standin.exchange import limited, route

FILES = 3000
COMMITS = 250


@route("GET /repos/{owner}/{repo}/pulls", "pull_requests")
def list_pulls(request):
    query = request.query
    state, sort = query.get("state", "open"), query.get("sort", "created")
    pulls = [
        pull
        for pull in request.repo.pulls.values()
        if state in ("all", "closed" if pull.closed_at else "open") and query.get("base", pull.base) == pull.base
    ]
    descending = query.get("direction", "desc" if sort == "created" else "asc") == "desc"
    pulls.sort(
        key=lambda pull: (pull.updated_at if sort == "updated" else pull.created_at, pull.id), reverse=descending
    )
    return request.page(pulls, shapes.listed_pull)


@route("GET /repos/{owner}/{repo}/pulls/{pull_number}", "pull_requests")
def get_pull(request, pull_number):
    pull = request.pull(pull_number)
    if request.stale:
        # Answered here, so the server need not replay an earlier read.
        pull, request.stale = pull.previous, False
    return shapes.pull(pull)


@route("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", "pull_requests")
def update_pull(request, pull_number):
    pull, data = request.pull(pull_number), request.json
    limited("body", data.get("body"))
    pull.edit(**{name: data[name] for name in ("body", "title", "base") if name in data}, by=request.caller.login)
    return shapes.pull(pull)


@route("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", "pull_requests")
def list_files(request, pull_number):
    pull = request.pull(pull_number)

    def entry(file):
        signs = [line[:1] for line in (file.get("patch") or "").split("\n")]
        added, removed = signs.count("+"), signs.count("-")
        sha = git.blob_sha(pull.commits[-1].files.get(file["filename"], b""))
        given = {key: value for key, value in file.items() if value is not None}
        return {"sha": sha, "additions": added, "deletions": removed, "changes": added + removed, **given}

    return request.page(list(pull.files.values())[:FILES], entry)


@route("GET /repos/{owner}/{repo}/pulls/{pull_number}/commits", "pull_requests")
def list_commits(request, pull_number):
    return request.page(request.pull(pull_number).commits[:COMMITS], lambda each: shapes.commit(request.repo, each))
