"""Jobs that only find out which pull requests need a job."""

from contextlib import suppress
from datetime import datetime

from bot.github.api import Api
from bot.github.errors import Forbidden, NotFound
from bot.jobs.encoding import RerunSuite, Rescan
from bot.jobs.events import repo_of, rerun_of
from bot.model.pull import PullRef, Repo
from bot.model.tasks import Refresh, Rerun, Task


async def reruns(suite: RerunSuite, api: Api, app_id: int) -> list[Task]:
    where = {"owner": suite.repo.owner, "repo": suite.repo.name, "ref": suite.head_sha, "app_id": str(app_id)}
    runs = api.iterate("/repos/{owner}/{repo}/commits/{ref}/check-runs{?app_id}", where, key="check_runs")
    found = [rerun_of(run, suite.repo, suite.key) async for run in runs]
    found += [Rerun(PullRef(suite.repo, number), suite.key) for number in suite.numbers]
    return [task for task in dict.fromkeys(found) if task]


async def missed_refreshes(rescan: Rescan, api: Api) -> list[Refresh]:
    """Newest first."""
    found: list[Refresh] = []
    async for repository in api.iterate("/installation/repositories", key="repositories"):
        if not repository.get("archived"):
            with suppress(Forbidden, NotFound):
                found += await _changed_pulls(api, repo_of(repository), rescan.since)
    return sorted(found, key=lambda refresh: refresh.updated_at, reverse=True)


async def _changed_pulls(api: Api, repo: Repo, since: float) -> list[Refresh]:
    found = []
    url = "/repos/{owner}/{repo}/pulls?state=open&sort=updated&direction=desc"
    async for pull in api.iterate(url, {"owner": repo.owner, "repo": repo.name}):
        if datetime.fromisoformat(pull["updated_at"]).timestamp() < since:
            break
        found.append(Refresh(PullRef(repo, pull["number"]), pull["updated_at"], pull["head"]["sha"]))
    return found
