"""Check runs."""

from tests.standin import shapes
from tests.standin.exchange import Refusal, by_id, invalid, limited, route
from tests.standin.records import CheckRun

OUTPUT_BYTES = 65_535
BUTTONS = 3
BUTTON_CHARACTERS = {"label": 20, "description": 40, "identifier": 20}
ANNOTATIONS = 50


def _validate(data):
    output = data.get("output", {})
    for name in ("summary", "text"):
        if len(output.get(name, "").encode()) > OUTPUT_BYTES:
            raise invalid(name, f"{name} exceeds a maximum bytesize of {OUTPUT_BYTES}")
    if len(data.get("actions", ())) > BUTTONS or len(output.get("annotations", ())) > ANNOTATIONS:
        raise invalid("output", "too many actions or annotations")
    for action in data.get("actions", ()):
        for name, most in BUTTON_CHARACTERS.items():
            limited(name, action[name], most)
    if data.get("status") == "completed" and "conclusion" not in data:
        raise invalid("conclusion", "conclusion is required when status is completed")


def _store(request, run, action):
    data = request.json
    output = data.get("output", {})
    fields = ("name", "status", "conclusion", "external_id", "details_url", "actions")
    vars(run).update({name: data[name] for name in fields if name in data})
    vars(run).update({name: output[name] for name in ("title", "summary", "text") if name in output})
    run.annotations += output.get("annotations", [])
    if "conclusion" in data:
        run.status = "completed"
    shape = shapes.check_run(request.repo, run)
    if run.app is request.github.app:
        for each in [*action, *(["completed"] if "conclusion" in data else [])]:
            request.repo.emit("check_run", {"action": each, "check_run": shape}, by=run.app.login)
    return shape


def _commit(repo, ref):
    if not (commit := repo.resolve(ref)):
        raise Refusal(422, f"No commit found for SHA: {ref}")
    return commit


@route("POST /repos/{owner}/{repo}/check-runs", "checks")
def create_check_run(request):
    github, data = request.github, request.json
    _validate(data)
    sha = _commit(request.repo, data["head_sha"]).sha
    run = CheckRun(github.next_id(), request.caller.app, data["name"], sha, github.now())
    request.repo.check_runs.append(run)
    return _store(request, run, ["created"])


@route("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", "checks")
def update_check_run(request, check_run_id):
    run = by_id(request.repo.check_runs, check_run_id)
    if run.app is not request.caller.app:
        raise Refusal(403, "Invalid app_id: check run can only be modified by the GitHub App that created it.")
    _validate(request.json)
    return _store(request, run, [])


@route("GET /repos/{owner}/{repo}/check-runs/{check_run_id}", "checks")
def get_check_run(request, check_run_id):
    return shapes.check_run(request.repo, by_id(request.repo.check_runs, check_run_id))


@route("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", "checks")
def list_check_runs(request, ref):
    repo, query = request.repo, request.query
    runs = repo.checks_on(_commit(repo, ref).sha)
    if query.get("filter", "latest") == "latest":
        runs = list({(run.app.id, run.name): run for run in runs}.values())
    runs = [
        run
        for run in reversed(runs)
        if query.get("check_name", run.name) == run.name
        and query.get("status", run.status) == run.status
        and int(query.get("app_id", run.app.id)) == run.app.id
    ]
    return request.page(runs, lambda run: shapes.check_run(repo, run), key="check_runs")
