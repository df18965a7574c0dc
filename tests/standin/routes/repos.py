"""Repositories, their people, refs and commits."""

from tests.standin import git, shapes
from tests.standin.exchange import Refusal, found, route

UNPAGED_COMMITS = 250


@route("GET /repos/{owner}/{repo}")
def get_repository(request):
    return shapes.repository(request.repo)


@route("GET /user")
def get_user(request):
    if request.caller.app or not request.caller.login:
        raise Refusal(403, "Resource not accessible by integration")
    return shapes.user(request.caller.login)


@route("GET /repos/{owner}/{repo}/collaborators/{username}/permission")
def get_permission(request, username):
    roles = {login.lower(): role for login, role in request.repo.roles.items()}
    role = roles.get(username.lower(), "none" if request.repo.private else "read")
    permission = {"maintain": "write", "triage": "read"}.get(role, role)
    return {"permission": permission, "role_name": role, "user": shapes.user(username)}


@route("GET /repos/{owner}/{repo}/tags", "contents")
def list_tags(request):
    return request.page(
        reversed(request.repo.tags.items()), lambda tag: {"name": tag[0], "commit": {"sha": tag[1].sha}}
    )


@route("GET /repos/{owner}/{repo}/git/ref/{ref}", "contents")
def get_ref(request, ref):
    kind, _, name = ref.partition("/")
    commit = found({"heads": request.repo.branches, "tags": request.repo.tags}.get(kind, {}).get(name))
    is_annotated = kind == "tags" and name in request.repo.tagged_at
    named = (
        {"type": "tag", "sha": git.blob_sha(name.encode())} if is_annotated else {"type": "commit", "sha": commit.sha}
    )
    return {"ref": f"refs/{ref}", "object": named}


@route("GET /repos/{owner}/{repo}/git/tags/{tag_sha}", "contents")
def get_tag(request, tag_sha):
    name = found(next((name for name in request.repo.tagged_at if git.blob_sha(name.encode()) == tag_sha), None))
    return {"sha": tag_sha, "tag": name, "tagger": {"date": shapes.timestamp(request.repo.tagged_at[name])}}


@route("GET /repos/{owner}/{repo}/commits", "contents")
def list_commits(request):
    commits = git.ancestry(found(request.repo.resolve(request.query.get("sha", "HEAD"))))
    commits = [commit for commit in commits if shapes.timestamp(commit.time) >= request.query.get("since", "")]
    commits = [commit for commit in commits if request.query.get("author", commit.author) == commit.author]
    if path := request.query.get("path"):
        commits = [commit for commit in commits if _changes(commit, path)]
    return request.page(reversed(commits), lambda commit: shapes.commit(request.repo, commit))


def _changes(commit, path):
    """As in git's log, a merge counts only if it differs there from each of its parents."""

    def there(files):
        return {name: data for name, data in files.items() if f"{name}/".startswith(f"{path}/")}

    return all(there(files) != there(commit.files) for files in [parent.files for parent in commit.parents] or [{}])


@route("GET /repos/{owner}/{repo}/commits/{ref}", "contents")
def get_commit(request, ref):
    if not (commit := request.repo.resolve(ref)):
        raise Refusal(422, f"No commit found for SHA: {ref}")
    reply = request.page(git.diff(commit.parents[0].files if commit.parents else {}, commit.files))
    reply.body = {**shapes.commit(request.repo, commit), "files": reply.body}
    return reply


@route("GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls", "pull_requests")
def list_pulls_of_commit(request, commit_sha):
    pulls = [
        pull
        for pull in request.repo.pulls.values()
        if commit_sha in (pull.merge_commit_sha, *(commit.sha for commit in pull.commits))
    ]
    return request.page(pulls, shapes.listed_pull)


@route("GET /repos/{owner}/{repo}/compare/{basehead}", "contents")
def compare(request, basehead):
    repo = request.repo
    base, head = (git.ancestry(found(repo.resolve(ref))) for ref in basehead.split("..."))
    shared = set(base) & set(head)
    ahead, behind = [commit for commit in head if commit not in shared], len(base) - len(shared)
    reply = request.page(ahead, lambda commit: shapes.commit(repo, commit))
    if not request.query:
        reply.body, reply.headers = [shapes.commit(repo, commit) for commit in ahead[-UNPAGED_COMMITS:]], {}
    reply.body = {
        "url": f"{shapes.api_url(repo)}/compare/{basehead}",
        "status": ("diverged" if behind else "ahead") if ahead else ("behind" if behind else "identical"),
        "ahead_by": len(ahead),
        "behind_by": behind,
        "total_commits": len(ahead),
        "base_commit": shapes.commit(repo, base[-1]),
        "merge_base_commit": shapes.commit(repo, max(shared, key=lambda commit: commit.order)),
        "commits": reply.body,
        "files": [],
    }
    return reply
