"""The time to answer 50 real-sized deliveries a second for a minute, beside a Probot app that does nothing.

Deliveries go out on schedule whatever the server does, each on a new connection, and are timed from when they were
due. They are three events for each of 1,000 pull requests, which relnote reviews meanwhile.
"""

import asyncio
import json
import multiprocessing
import random
import shutil
import socket
import subprocess
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import aiohttp

from tests.benchmarks import serving
from tests.harness import Deployment, wait_for
from tests.operations.bodies import KUBERNETES
from tests.operations.queries import query
from tests.standin import PullRequest

RATE, SECONDS, DELIVERY_BYTES = 50, 60, 28_000
PROBOT = "probot@14.3.2"

Request = tuple[dict[str, str], bytes]


def deliveries(app: Deployment) -> tuple[list[PullRequest], list[Request]]:
    """The App's echoes stay held, so that the rate is the stated one."""
    chance, webhooks = random.Random(1), app.github.webhooks
    webhooks.hold()
    repos = [app.create_repo(f"owner{number}/widgets", config=KUBERNETES) for number in range(10)]
    pulls = [serving.open_pull(chance.choice(repos), chance) for _ in range(RATE * SECONDS // 3)]
    for pull in pulls:
        pull.edit(serving.body(chance))
        pull.push()
    events = chance.sample(webhooks.held, len(webhooks.held))
    return pulls, [webhooks.request(replace(event, body=_real_sized(event.payload))) for event in events]


def _real_sized(payload: dict[str, object]) -> bytes:
    """The bulk of a real payload is hundreds of URLs, which take longer to parse than one long string."""
    link = "https://github.example/repos/owner/widgets/pulls/comments"
    count = (DELIVERY_BYTES - len(json.dumps(payload))) // len(f'"link_000_url": "{link}", ')
    return json.dumps(payload | {f"link_{number:03}_url": link for number in range(count)}).encode()


def send_all(url: str, requests: list[Request]) -> list[tuple[int, float]]:
    async def send(session: aiohttp.ClientSession, due: float, request: Request) -> tuple[int, float]:
        try:
            async with session.post(url, headers=request[0], data=request[1]) as response:
                await response.read()
                return response.status, time.monotonic() - due
        except (aiohttp.ClientError, TimeoutError):
            return 0, time.monotonic() - due

    async def send_on_schedule() -> list[tuple[int, float]]:
        connector, timeout = aiohttp.TCPConnector(force_close=True, limit=0), aiohttp.ClientTimeout(10)
        async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
            start, sending = time.monotonic(), []
            for index, request in enumerate(requests):
                due = start + index / RATE
                await asyncio.sleep(due - time.monotonic())
                sending.append(asyncio.create_task(send(session, due, request)))
            return await asyncio.gather(*sending)

    return asyncio.run(send_on_schedule())


def measure(url: str, requests: list[Request]) -> str:
    # The sender has a process of its own, so that the stand-in's threads do not hold it up.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        answers = sender.submit(send_all, url, requests).result()
    acknowledged = sum(200 <= status < 300 for status, _ in answers)
    times = serving.milliseconds([seconds for _, seconds in answers], 50, 99)
    return f"{times}; {acknowledged:,} of {len(requests):,} acknowledged"


def measure_probot(app: Deployment, requests: list[Request]) -> str:
    if not shutil.which("npm"):
        return "skipped: needs npm"
    subprocess.run(["npm", "install", "--silent", "--prefix", app.folder, PROBOT], check=True)
    (app.folder / "app.mjs").write_text('export default (app) => app.on("pull_request", async () => {});')
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    credentials = app.github.app
    probot = app.spawn(
        *("node_modules/.bin/probot", "run", "./app.mjs"),
        APP_ID=credentials.id,
        PRIVATE_KEY=credentials.private_key,
        WEBHOOK_SECRET=credentials.webhook_secret,
        GHE_PROTOCOL="http",
        GHE_HOST=app.github.url.removeprefix("http://"),
        NODE_ENV="production",
        HOST="127.0.0.1",
        PORT=port,
    )
    wait_for(lambda: "Listening" in probot.output, lambda: f"Probot to start:\n{probot.output}")
    return measure(f"http://127.0.0.1:{port}/api/github/webhooks", requests)


def run() -> Iterable[tuple[str, str]]:
    for database in serving.DATABASES:
        with serving.deployment(database) as app:
            pulls, requests = deliveries(app)
            yield f"Webhook answer, {database}", measure(app.github.webhooks.url, requests)
            ended = time.monotonic()
            app.settle(seconds=600)
            [(done,)] = query(app, "SELECT count(receipt) FROM jobs WHERE state = 'done'")
            checked, later = sum(bool(pull.check) for pull in pulls), time.monotonic() - ended
            yield f"Finished, {database}", f"{done:,} deliveries and {checked:,} checks, {later:.0f} s after the last"
    with serving.deployment() as app:
        app.server.kill()
        yield f"Webhook answer, {PROBOT} doing nothing", measure_probot(app, deliveries(app)[1])


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
