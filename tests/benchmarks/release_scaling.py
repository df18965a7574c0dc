"""How the time, the memory and the git calls of `relnote changelog` in a clone grow with the number of changes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (200, 2_000)
CONFIGS = {
    "descriptions": "preset: default",
    "titles": "notes: {origins: [title]}",
    "note files": "notes: {origins: [files], folders: [news]}",
    "an Unreleased section": "notes: {origins: [changelog]}",
}
_COUNTING_GIT = """
import atexit, runpy, sys
calls = []
sys.addaudithook(lambda event, arguments: event == "subprocess.Popen" and calls.append(arguments))
atexit.register(lambda: print(len(calls), file=sys.stderr))
runpy.run_module("bot", run_name="__main__")
"""


def commit(branch, message, files, parents=""):
    def data(text):
        return f"data {len(text.encode())}\n{text}\n"

    head = f"commit refs/heads/{branch}\ncommitter contributor <contributor@example.com> 1600000000 +0000\n"
    return (
        head + data(message) + parents + "".join(f"M 644 inline {path}\n{data(text)}" for path, text in files.items())
    )


def stream(config, size):
    """Yield a history for `git fast-import`: squashes and merges in turn, of which every tenth reverts another."""
    entries, old = [], "\n## 1.0.0\n\n- Added the first part.\n"
    yield commit("main", "Start", {".github/relnote.yml": config, "CHANGELOG.md": f"## Unreleased\n\n{old}"})
    yield "reset refs/tags/v1.0.0\nfrom refs/heads/main\n"
    for number in range(1, size + 1):
        title = f"Add the part{number} option" if number % 10 else f"Revert #{number - 5}"
        body = f"```release-note\n{title}\n```" if "preset" in config else ""
        entries.append(f"- {title}\n")
        files = {f"src/{number % 50}/part{number}.py": "1\n"}
        files |= {f"news/{number}.md": f"{title}\n"} if "files" in config else {}
        files |= {"CHANGELOG.md": f"## Unreleased\n\n{''.join(entries)}{old}"} if "changelog" in config else {}
        if number % 2:
            yield commit("main", f"{title} (#{number})\n\n{body}", files)
        else:
            yield commit("topic", "Work", files, "from refs/heads/main\n")
            message = f"Merge pull request #{number} from dev/topic\n\n{title}\n\n{body}"
            yield commit("main", message, files, "merge refs/heads/topic\n")


def measured(config, size):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        for command, given in [
            ("init -q -b main", ""),
            ("fast-import --quiet", "".join(stream(config, size))),
            ("reset -q --hard", ""),
        ]:
            subprocess.run(["git", *command.split()], input=given, text=True, cwd=folder, check=True)
        arguments = [sys.executable, "-c", _COUNTING_GIT, "changelog", "--from", "v1.0.0", "--release", "v1.1.0"]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "RELNOTE_NO_CACHE": "1"}
        with subprocess.Popen(
            arguments, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        ) as child:
            usage = os.wait4(child.pid, 0)[2]
        errors.seek(0)
        *_, summary, calls = errors.read().splitlines()
    assert f": {size * 8 // 10} published" in summary, summary
    return f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss // 1024} MB, {calls} git calls"


def run():
    for name, config in CONFIGS.items():
        for size in SIZES:
            yield f"Changelog of {size:,} changes in a clone, from {name}", measured(config, size)


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
