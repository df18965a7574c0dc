"""Jobs that only find out which pull requests need a job."""

from contextlib import suppress

from bot.github.api import Api
from bot.github.apps import active_repositories
from bot.github.errors import Forbidden, NotFound
from bot.github.posts import list_check_runs
from bot.github.pulls import open_pulls_since
from bot.jobs.encoding import RerunSuite, Rescan
from bot.jobs.events import rerun_of
from bot.model.pull import PullRef
from bot.model.tasks import Refresh, Rerun, Task


async def reruns(suite: RerunSuite, api: Api, app_id: int) -> list[Task]:
    """Find what the App's checks on a commit are about, to review each again."""
    runs = list_check_runs(api, suite.repo, suite.head_sha, app_id)
    found = [rerun_of(run, suite.repo, suite.key) async for run in runs]
    found += [Rerun(PullRef(suite.repo, number), suite.key) for number in suite.numbers]
    return [task for task in dict.fromkeys(found) if task]


async def missed_refreshes(rescan: Rescan, api: Api) -> list[Refresh]:
    """Find the open pull requests that a rescan covers, newest first."""
    found: list[Refresh] = []
    quiet = rescan.repo is not None
    repos = [rescan.repo] if rescan.repo else [repo async for repo in active_repositories(api)]
    for repo in repos:
        with suppress(Forbidden, NotFound):
            pulls = await open_pulls_since(api, repo, rescan.since)
            for number, pull in pulls.items():
                found.append(Refresh(PullRef(repo, number), pull.updated_at, pull.head_sha, quiet))
    return sorted(found, key=lambda refresh: refresh.updated_at, reverse=True)
