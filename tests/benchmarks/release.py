"""`relnote changelog` and `relnote audit` on a range of 1,000 pull requests, against the stand-in."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from tests.standin import GitHub

PULLS = 1_000
EARLIER_PULLS = 500


def bodies():
    if corpus := os.environ.get("RELNOTE_CORPUS"):
        lines = Path(corpus, "pulls-kubernetes-1.37.jsonl").read_text(encoding="utf-8").strip().split("\n")
        return [json.loads(line)["body"] for line in lines]
    return [f"Why it is needed.\n\n```release-note\nadd the --limit-{n} flag to the server\n```" for n in range(PULLS)]


def repository(github, method):
    repo, texts = github.create_repo(f"acme/{method}", files={".github/relnote.yml": "preset: kubernetes"}), bodies()
    for number in range(EARLIER_PULLS + PULLS):
        if number == EARLIER_PULLS:
            repo.tag("v1.0.0")
        github.advance(3600)
        # A prefix of its own keeps each note from being dropped as a duplicate.
        body = re.sub(r"(```release-note\s+)(?=\w)", rf"\1part{number}: ", texts[number % len(texts)])
        repo.open_pull(body, title=f"Change {number}", labels=["kind/feature"]).merge(method)
    return repo


def measured(github, repo, *arguments):
    github.log.clear()
    command = [sys.executable, "-m", "bot", *arguments, "--repo", repo.full_name, "--from", "v1.0.0", "--to", "main"]
    started = time.perf_counter()
    result = subprocess.run(command, env=os.environ | github.cli_environment(), capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert f"{PULLS} pull requests" in result.stdout + result.stderr, result.stderr
    return f"{len(github.log)} requests, {seconds:.1f} s"


def run():
    with GitHub() as github:
        for method in ("squash", "rebase", "merge"):
            repo = repository(github, method)
            yield f"Changelog of {PULLS:,} PRs, method {method}", measured(github, repo, "changelog")
        yield "The same with --fix", measured(github, repo, "changelog", "--fix")
        yield "Audit of the same as HTML", measured(github, repo, "audit", "--format", "html")


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
