"""Comments on pull requests, and reactions to them."""

from tests.standin import shapes
from tests.standin.exchange import Refusal, Reply, found, invalid, limited, route


def unlocked(pull):
    if pull.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    return pull


def _body(request):
    if not request.json["body"].strip():
        raise invalid("body", "body cannot be blank")
    return limited("body", request.json["body"])


def _find(request, comment_id):
    pairs = ((pull, each) for pull in request.repo.pulls.values() for each in pull.comments if each.id == comment_id)
    return found(next(pairs, None))


def _reaction(comment, pair):
    return {"id": comment.id * 100 + comment.reactions.index(pair), "user": shapes.user(pair[0]), "content": pair[1]}


@route("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", "pull_requests")
def list_comments(request, issue_number):
    pull, since = request.pull(issue_number), request.query.get("since", "")
    comments = [comment for comment in pull.comments if shapes.timestamp(comment.updated_at) >= since]
    return request.page(comments, lambda comment: shapes.comment(pull, comment))


@route("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", "pull_requests")
def create_comment(request, issue_number):
    pull = unlocked(request.pull(issue_number))
    return shapes.comment(pull, pull.comment(_body(request), by=request.caller.login))


@route("GET /repos/{owner}/{repo}/issues/comments/{comment_id}", "pull_requests")
def get_comment(request, comment_id):
    return shapes.comment(*_find(request, comment_id))


@route("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", "pull_requests")
def update_comment(request, comment_id):
    pull, comment = _find(request, comment_id)
    pull.edit_comment(comment, _body(request), by=request.caller.login)
    return shapes.comment(pull, comment)


@route("DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}", "pull_requests")
def delete_comment(request, comment_id):
    pull, comment = _find(request, comment_id)
    pull.delete_comment(comment, by=request.caller.login)
    return Reply(status=204)


@route("GET /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions", "pull_requests")
def list_reactions(request, comment_id):
    _, comment = _find(request, comment_id)
    pairs = [pair for pair in comment.reactions if request.query.get("content", pair[1]) == pair[1]]
    return request.page(pairs, lambda pair: _reaction(comment, pair))


@route("POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions", "pull_requests")
def create_reaction(request, comment_id):
    _, comment = _find(request, comment_id)
    pair = (request.caller.login, request.json["content"])
    if pair in comment.reactions:
        return Reply(_reaction(comment, pair))
    comment.reactions.append(pair)
    return _reaction(comment, pair)
