"""Releases. A draft is visible only with write access, and never by its tag."""

from tests.standin import shapes
from tests.standin.exchange import Reply, by_id, found, invalid, limited, route

BODY_CHARACTERS = 125_000
FIELDS = ("tag_name", "name", "body", "draft", "prerelease", "target_commitish")


def _release(repo, release):
    return {
        **{name: getattr(release, name) for name in ("id", *FIELDS)},
        "url": f"{shapes.api_url(repo)}/releases/{release.id}",
        "html_url": f"{repo.github.web_url}/{repo.full_name}/releases/tag/{release.tag_name}",
        "created_at": shapes.timestamp(release.created_at),
        "published_at": None if release.draft else shapes.timestamp(release.created_at),
    }


def _visible(request):
    writer = request.caller.permissions.get("contents") == "write"
    return [release for release in reversed(request.repo.releases) if writer or not release.draft]


def _published(repo, tag):
    return next((release for release in repo.releases if release.tag_name == tag and not release.draft), None)


@route("GET /repos/{owner}/{repo}/releases", "contents")
def list_releases(request):
    return request.page(_visible(request), lambda release: _release(request.repo, release))


@route("GET /repos/{owner}/{repo}/releases/{release_id}", "contents")
def get_release(request, release_id):
    return _release(request.repo, by_id(_visible(request), release_id))


@route("GET /repos/{owner}/{repo}/releases/tags/{tag}", "contents")
def get_release_by_tag(request, tag):
    return _release(request.repo, found(_published(request.repo, tag)))


@route("POST /repos/{owner}/{repo}/releases", "contents")
def create_release(request):
    repo, data = request.repo, request.json
    if _published(repo, data["tag_name"]) and not data.get("draft"):
        raise invalid("tag_name", "tag_name already exists", "already_exists")
    if (target := data.get("target_commitish")) and target not in repo.branches and target not in repo.commits:
        raise invalid("target_commitish", "target_commitish is invalid", "invalid")
    options = {name: data[name] for name in ("name", "draft", "prerelease") if name in data}
    body = limited("body", data.get("body"), BODY_CHARACTERS)
    return _release(repo, repo.release(data["tag_name"], body, target=target, **options))


@route("DELETE /repos/{owner}/{repo}/releases/{release_id}", "contents")
def delete_release(request, release_id):
    request.repo.releases.remove(by_id(request.repo.releases, release_id))
    return Reply(status=204)


@route("PATCH /repos/{owner}/{repo}/releases/{release_id}", "contents")
def update_release(request, release_id):
    release, data = by_id(request.repo.releases, release_id), request.json
    limited("body", data.get("body"), BODY_CHARACTERS)
    vars(release).update({name: data[name] for name in FIELDS if name in data})
    return _release(request.repo, release)
