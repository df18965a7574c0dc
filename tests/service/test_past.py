"""The App learns from merged pull requests, in the background."""

from bot.service import past
from tests.cases import block

SIZES = [f"{number} rows" for number in range(2, 18)]


def merged_before_install(app, github):
    repo = github.create_repo(files={"README.md": "Widgets\n"})
    for size in SIZES:
        repo.open_pull(block(f"runtime: Skipped {size}."), title=f"rt: skip {size}", files=["rt/a.go"]).merge("squash")
    return repo
