"""The one GraphQL query that is served: the texts of a repository's blobs."""

import re

from tests.standin import git
from tests.standin.exchange import Refusal, Reply, route

TEXT_BYTES = 512_000

_QUERY = re.compile(r"query\(\$owner: String!, \$repo: String!\) { repository\(owner: \$owner, name: \$repo\) {(.*)} }")
_FIELD = re.compile(r'(\w+): object\(oid: "([0-9a-f]{40})"\) { \.\.\. on Blob { text } }')


def _blob(data):
    if data is None:
        return None
    return {"text": None if b"\0" in data else data[:TEXT_BYTES].decode(errors="replace")}


@route("POST /graphql", None)
def graphql(request):
    caller, variables = request.caller, request.json["variables"]
    if caller.login is None:
        raise Refusal(401, "This endpoint requires you to be authenticated.")
    query = _QUERY.fullmatch(request.json["query"])
    if not query or _FIELD.sub("", query[1]).strip():
        request.github.violations.append("POST /graphql: not a query of the stand-in")
        return Reply({"errors": [{"message": "Parse error"}]})
    name = f"{variables['owner']}/{variables['repo']}"
    repo = next((repo for repo in request.github.repos.values() if repo.full_name == name), None)
    if repo is None or "contents" not in caller.permissions:
        return Reply({"data": {"repository": None}, "errors": [{"type": "NOT_FOUND", "path": ["repository"]}]})
    blobs = {git.blob_sha(data): data for data in {it for each in repo.commits.values() for it in each.files.values()}}
    return Reply({"data": {"repository": {alias: _blob(blobs.get(sha)) for alias, sha in _FIELD.findall(query[1])}}})
