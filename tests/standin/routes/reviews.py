"""Reviews and inline comments."""

from tests.standin import git, shapes
from tests.standin.exchange import Refusal, Reply, by_id, found, invalid, limited, route
from tests.standin.records import Review, ReviewComment

STATES = {None: "PENDING", "COMMENT": "COMMENTED", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}


def unlocked(pull):
    """Unlike a comment, a review of a locked pull request is refused with 422."""
    if pull.locked:
        raise Refusal(422, "Unprocessable Entity", errors=["lock prevents review"])
    return pull


def _review(review):
    return {
        **{name: getattr(review, name) for name in ("id", "body", "state", "commit_id")},
        "user": shapes.user(review.author),
        "submitted_at": shapes.timestamp(review.created_at),
    }


def _comment(comment):
    return {
        **{name: getattr(comment, name) for name in ("id", "body", "path", "line", "start_line", "commit_id")},
        **({"line": None, "start_line": None} if comment.is_outdated else {}),
        "original_line": comment.line,
        "side": "RIGHT",
        "pull_request_review_id": comment.review_id,
        "user": shapes.user(comment.author),
        "created_at": shapes.timestamp(comment.created_at),
    }


def _submit(request, pull, body, state, comments):
    github, login, commit = request.github, request.caller.login, request.json.get("commit_id", pull.head_sha)
    for each in comments:
        limited("body", each["body"])
        lines = git.lines_in_patch(pull.files.get(each["path"], {}).get("patch"))
        if not {each.get("line"), each.get("start_line", each.get("line"))} <= lines:
            raise invalid("pull_request_review_thread.line", "line must be part of the diff")
    review = Review(github.next_id(), login, limited("body", body), state, commit, github.now())
    pull.reviews.append(review)
    for each in comments:
        place = (each["path"], each["line"], each.get("start_line"))
        pull.review_comments.append(
            ReviewComment(github.next_id(), login, each["body"], *place, commit, review.id, github.now())
        )
    return review


@route("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", "pull_requests")
def list_reviews(request, pull_number):
    return request.page(request.pull(pull_number).reviews, _review)


@route("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", "pull_requests")
def create_review(request, pull_number):
    pull, data = unlocked(request.pull(pull_number)), request.json
    if data.get("event") in ("COMMENT", "REQUEST_CHANGES") and not (data.get("body") or data.get("comments")):
        raise invalid("body", "body is required")
    review = _submit(request, pull, data.get("body", ""), STATES[data.get("event")], data.get("comments", []))
    return Reply(_review(review))


@route("PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}", "pull_requests")
def update_review(request, pull_number, review_id):
    review = by_id(request.pull(pull_number).reviews, review_id)
    if not request.json["body"].strip():
        raise invalid("body", "body cannot be blank")
    review.body = limited("body", request.json["body"])
    return _review(review)


@route("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", "pull_requests")
def list_review_comments(request, pull_number):
    return request.page(request.pull(pull_number).review_comments, _comment)


@route("POST /repos/{owner}/{repo}/pulls/{pull_number}/comments", "pull_requests")
def create_review_comment(request, pull_number):
    pull = unlocked(request.pull(pull_number))
    _submit(request, pull, "", "COMMENTED", [request.json])
    return _comment(pull.review_comments[-1])


@route("DELETE /repos/{owner}/{repo}/pulls/comments/{comment_id}", "pull_requests")
def delete_review_comment(request, comment_id):
    having = (pull for pull in request.repo.pulls.values() if comment_id in [each.id for each in pull.review_comments])
    comments = found(next(having, None)).review_comments
    comments.remove(by_id(comments, comment_id))
    return Reply(status=204)
