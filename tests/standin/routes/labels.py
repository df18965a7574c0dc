"""Labels of a repository and of a pull request."""

from tests.standin.exchange import Refusal, Reply, found, invalid, limited, route

NAME_CHARACTERS = 50


@route("GET /repos/{owner}/{repo}/labels", "pull_requests")
def list_labels(request):
    return request.page(request.repo.labels.values())


@route("GET /repos/{owner}/{repo}/labels/{name}", "pull_requests")
def get_label(request, name):
    return found(request.repo.labels.get(name.casefold()))


@route("POST /repos/{owner}/{repo}/labels", "pull_requests")
def create_label(request):
    name = limited("name", request.json["name"], NAME_CHARACTERS)
    limited("description", request.json.get("description"), 100)
    if name.casefold() in request.repo.labels:
        raise invalid("name", "name already exists", "already_exists")
    label = request.repo.label(name)
    label.update(request.json)
    return label


@route("GET /repos/{owner}/{repo}/issues/{issue_number}/labels", "pull_requests")
def list_pull_labels(request, issue_number):
    return request.page(request.pull(issue_number).labels, request.repo.label)


@route("POST /repos/{owner}/{repo}/issues/{issue_number}/labels", "pull_requests")
def add_labels(request, issue_number):
    pull, data = request.pull(issue_number), request.json
    names = [limited("name", name, NAME_CHARACTERS) for name in (data if isinstance(data, list) else data["labels"])]
    is_new = any(name.casefold() not in request.repo.labels for name in names)
    if is_new and request.repo.refuses_new_labels:
        raise Refusal(403, "You do not have permission to create labels on this repository.")
    pull.label(*names, by=request.caller.login)
    return Reply([request.repo.label(name) for name in pull.labels])


@route("DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}", "pull_requests")
def remove_label(request, issue_number, name):
    pull = request.pull(issue_number)
    if name.casefold() not in map(str.casefold, pull.labels):
        raise Refusal(404, "Label does not exist")
    pull.unlabel(name, by=request.caller.login)
    return [request.repo.label(name) for name in pull.labels]
