"""Drafting for a pull request of 3,000 files, and from patches shaped to make its patterns slow."""

import os
import time
import tracemalloc
from unittest.mock import patch

from bot.change.diff.facts import READ_CHARACTERS
from bot.cli.sources import pull_ref
from bot.drafting.propose import propose
from bot.model.limits import GITHUB_COMMITS, GITHUB_FILES
from bot.model.pull import ChangedFile
from bot.review.verdict import review
from bot.service.single_run import read_context
from tests.cases import block, context_of
from tests.diffs import as_json, changed
from tests.standin import GitHub

CODE = '+\tfs.IntVar(&o.Depth, "depth-{0}", 3, "Levels of part {0}.")\n' + "+\tresult = merge(result, next(part))\n"
HOSTILE = {
    "calls": ("a.go", "fs.Int("),
    "flags": ("a.go", 'fs.Int("a{}",1,"")'),
    "quotes": ("a.go", 'fs.Int("' + '\\"' * 400),
    "brackets": ("a.py", "add_argument(" + "(" * 900),
    "gates": ("features.go", "\tG{}: {{Default: true, PreRelease: Beta}},\n+"),
    "chains": ("a.go", '.Flag("a", "b")' + ".A()" * 200),
    "fields": ("api/a.py", "    a: " + "b " * 400 + ",\n+"),
    "words": ("a.ts", "a" * 900 + " "),
    "hunks": ("a.go", "x\n@@ -1 +1 @@\n+"),
    "versions": ("go.mod", "\ta{0} v1.0.0\n-\ta{0} v1.1.0\n+"),
    "sections": ("pyproject.toml", "[dev]\n+"),
}


def measured(work):
    started = time.thread_time()
    work()
    seconds = time.thread_time() - started
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s of CPU, {peak / 1e6:.0f} MB"


def large_pull(lines):
    files = [
        as_json(changed(f"pkg/part{n}/code.go", CODE.format(n) + CODE.partition("\n")[2] * lines))
        for n in range(GITHUB_FILES)
    ]
    with GitHub() as github, patch.dict(os.environ, github.cli_environment()):
        commits = [f"Add part {n}" for n in range(GITHUB_COMMITS)]
        pull = github.create_repo("acme/widgets").open_pull(title="Add depth limits", files=files, commits=commits)
        figure = measured(lambda: propose(read_context(pull_ref(pull.url), None, None)))
        github.log.clear()
        assert propose(read_context(pull_ref(pull.url), None, None)).text
        size = sum(len(file["patch"]) for file in files)
        return f"Draft for 3,000 files, {size / 1e6:.1f} MB of patches", f"{figure}, {len(github.log.reads)} requests"


def hostile_seconds(path, piece):
    pieces = (piece.format(n) for n in range(READ_CHARACTERS // len(piece)))
    lines = "".join(it + "\n+" * (n % (900 // len(piece) or 1) == 0) for n, it in enumerate(pieces))
    files = (ChangedFile(path, patch=f"+{lines}"[:READ_CHARACTERS]),)
    started = time.thread_time()
    review(context_of("", title="Update parts", files=files))
    review(context_of(block("Updated `somePart` and `--some-flag` to v1.2.3."), files=files))
    return time.thread_time() - started


def run():
    review(context_of("", title="Add retry limit"))
    yield large_pull(4)
    yield large_pull(200)
    times = {name: hostile_seconds(*shape) for name, shape in HOSTILE.items()}
    slowest = max(times, key=times.get)
    yield f"Slowest of {len(times)} hostile patches of 1 MB, drafted and checked ({slowest})", f"{times[slowest]:.2f} s"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
