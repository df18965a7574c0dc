"""Files, blobs and trees."""

import base64

from tests.standin import git
from tests.standin.exchange import Refusal, Reply, found, route

INLINE_BYTES = 1024 * 1024
DIRECTORY_ENTRIES = 1000


def _file(request, data, fields, most=None):
    if "raw" in request.headers.get("Accept", ""):
        return Reply(data, headers={"Content-Type": "application/vnd.github.raw"})
    if most and len(data) > most:
        return {**fields, "encoding": "none", "content": ""}
    return {**fields, "encoding": "base64", "content": base64.encodebytes(data).decode()}


def _entry(files, path, kinds):
    if path in files:
        return {"path": path, "type": kinds[0], "sha": git.blob_sha(files[path]), "size": len(files[path])}
    return {"path": path, "type": kinds[1], "sha": git.tree_sha(git.folder(files, path)), "size": 0}


def _content(files, path):
    return {"name": path.rpartition("/")[2], **_entry(files, path, ("file", "dir"))}


def _paths(files):
    """Every file and folder."""
    return sorted({"/".join(path.split("/")[: depth + 1]) for path in files for depth in range(path.count("/") + 1)})


@route("GET /repos/{owner}/{repo}/contents/{path}", "contents")
def get_content(request, path):
    ref, path = request.query.get("ref", "HEAD"), path.strip("/")
    if not (commit := request.repo.resolve(ref)):
        raise Refusal(404, f"No commit found for the ref {ref}")
    if path in commit.files:
        return _file(request, commit.files[path], _content(commit.files, path), INLINE_BYTES)
    children = [each for each in _paths(commit.files) if each.rpartition("/")[0] == path]
    return [_content(commit.files, child) for child in found(children or None)[:DIRECTORY_ENTRIES]]


@route("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", "contents")
def get_blob(request, file_sha):
    blobs = {data for commit in request.repo.commits.values() for data in commit.files.values()}
    data = found(next((data for data in blobs if git.blob_sha(data) == file_sha), None))
    return _file(request, data, {"sha": file_sha, "size": len(data)})


def _tree(repo, name):
    ref, _, path = name.partition(":")
    if commit := repo.resolve(ref):
        return git.folder(commit.files, path)
    trees = (git.folder(tip.files, path) for tip in repo.branches.values() for path in ["", *_paths(tip.files)])
    return next((tree for tree in trees if git.tree_sha(tree) == name), None)


@route("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", "contents")
def get_tree(request, tree_sha):
    files = found(_tree(request.repo, tree_sha))
    paths = [path for path in _paths(files) if "recursive" in request.query or "/" not in path]
    entries = [
        {**_entry(files, path, ("blob", "tree")), "mode": "100644" if path in files else "040000"} for path in paths
    ]
    is_cut = request.repo.has_huge_tree and tree_sha == "HEAD" and "recursive" in request.query
    return {"sha": git.tree_sha(files), "tree": entries[:1] if is_cut else entries, "truncated": is_cut}
