"""Generates a project's history from a seed, as a clone and on the stand-in, with the notes that its release must hold.

Each commit has a state: which features the code has, and the note of each. The files are drawn from that state. The
release must hold the notes of the features that the last state has and the previous release's lacks, so the answer
owes nothing to the shape of the graph.

    python -m tests.release.histories FIRST_SEED COUNT
"""

import hashlib
import itertools
import random
import re
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from tests.standin import GitHub, git
from tests.standin.pull import PullRequest
from tests.terminal import relnote

CONFIGS = {
    "description": "preset: default",
    "title": "notes: {origins: [title]}",
    "files": "notes: {origins: [files], folders: [news]}",
    "numbered files": "preset: go-changelog",
    "changelog": "notes: {origins: [changelog]}",
    "numbered changelog": "notes: {origins: [changelog]}",
}
WORDS = ["cache", "parser", "router", "socket", "loader", "logger", "buffer", "cookie", "header", "session", "stream"]
HOUR = 3600


@dataclass(frozen=True)
class Note:
    text: str
    name: str
    number: int | None
    release: str = "Unreleased"


@dataclass
class Unit:
    """What one pull request or direct commit did, which a revert can undo."""

    title: str
    number: int | None
    commits: list
    before: dict
    after: dict
    feature: int | None = None

    @property
    def keys(self):
        return [key for key in {**self.before, **self.after} if self.before.get(key) != self.after.get(key)]


@dataclass
class Branch:
    tip: git.Commit | None
    state: dict
    units: list = field(default_factory=list)
    own: set | None = None
    """On a side branch, the features that it may touch, so that merging it has no conflict."""
    has_loose_commits: bool = False

    def fork(self):
        return Branch(self.tip, self.state, own=set())


def updated(state, changes):
    return {key: value for key, value in {**state, **changes}.items() if value is not None}


def merged(base, ours, theirs):
    return updated(ours, {key: theirs.get(key) for key in {**base, **theirs} if base.get(key) != theirs.get(key)})


class History:
    def __init__(self, seed, size=None, origin=None):
        self.random = random.Random(seed)
        self.origin = origin or self.random.choice(list(CONFIGS))
        self.objects, self.commits, self.pulls, self.tags, self.steps = {}, [], [], {}, Counter()
        self.ids, self.time, self.shipped = itertools.count(1), 1_600_000_000, set()
        main = Branch(None, {})
        self.commit(main, "Start", {})
        for _ in range(2):
            self.add(main)
        self.release(main, "1.0.0")
        stable, main.units = main.fork(), []
        self.start, self.name, previous = "v1.0.0", "v1.1.0", main.state
        for _ in range(size or self.random.randint(3, 10)):
            self.step(main, 0)
            if not size and self.random.random() < 0.08:
                self.steps["pre-release"] += 1
                self.release(main, f"1.1.0-rc.{len(self.tags)}")
        if not size and self.random.random() < 0.3 and self.pick(main, stable):
            self.tags["v1.0.1"] = stable.tip
            if self.random.random() < 0.3:
                self.steps["maintenance release"] += 1
                self.name, main = "v1.0.1", stable
            else:
                self.steps["after a maintenance release"] += 1
                self.start, previous = "v1.0.1", stable.state
                if self.random.random() < 0.4:
                    self.commit(main, "Merge tag 'v1.0.1'", main.state, stable.tip)
        self.tip = main.tip
        new = (key[1] for key in main.state if key[0] == "code" and key not in previous)
        # No revert can take away a note that is in no file.
        kept = "code" if self.origin in ("description", "title") else "note"
        self.expected = sorted(main.state[kept, feature].text for feature in new if (kept, feature) in main.state)

    def step(self, branch, depth):
        steps = [self.add] * 4 + [self.revert] * 3 + [self.land_again]
        if "files" in self.origin or "changelog" in self.origin:
            steps += [self.correct, self.note_later, self.rename]
        if depth < 2 and self.random.random() < 0.2:
            self.bring_branch(branch, depth)
        elif not (step := self.random.choice(steps))(branch):
            self.add(branch)
        else:
            self.steps[step.__name__] += 1

    def add(self, branch, feature=None):
        feature, number, method = feature or next(self.ids), next(self.ids), self.method()
        text = f"Add the {' '.join(self.random.sample(WORDS, 3))} gadget{feature}"
        is_numbered = "numbered" in self.origin and method in ("squash", "merge")
        note = Note(text, str(number) if is_numbered else f"x{feature}-{number}", number if is_numbered else None)
        changes = {("code", feature): note} | (
            {} if is_numbered and self.random.random() < 0.3 else {("note", feature): note}
        )
        self.land(branch, text, changes, method, number, text).feature = feature
        if branch.own is not None:
            branch.own.add(feature)
        return True

    def land_again(self, branch):
        gone = [unit.feature for unit in branch.units if unit.feature and not self.has_any(branch, unit.feature)]
        if gone:
            feature = self.random.choice(gone)
            branch.units = [unit for unit in branch.units if ("code", feature) not in unit.keys]
            self.add(branch, feature)
        return gone

    def has_any(self, branch, feature):
        return ("code", feature) in branch.state or ("note", feature) in branch.state

    def features(self, branch, *, noted):
        ids = (key[1] for key in branch.state if key[0] == "code" and (("note", key[1]) in branch.state) == noted)
        return [
            feature
            for feature in ids
            if branch.own is None or feature in branch.own or (feature in self.shipped and not branch.units)
        ]

    def change_note(self, branch, title, change, *, noted=True):
        ids = self.features(branch, noted=noted)
        # What a release has taken out of the folder, or out of the Unreleased section, stays as it is.
        candidates = [
            feature for feature in ids if noted and branch.state["note", feature].release in ("Unreleased", "kept")
        ]
        candidates += [feature for feature in ids if not noted and feature not in self.shipped]
        if candidates:
            feature = self.random.choice(candidates)
            note = change(branch.state["note" if noted else "code", feature])
            self.land(branch, title, {("note", feature): note}, self.method())
        return candidates

    def correct(self, branch):
        return self.change_note(branch, "Reword a note", lambda note: replace(note, text=f"{note.text} too"))

    def rename(self, branch):
        title = "Rename a note"
        return self.origin == "files" and self.change_note(
            branch, title, lambda note: replace(note, name=f"{note.name}b")
        )

    def note_later(self, branch):
        return self.change_note(branch, "Supply a note", lambda note: note, noted=False)

    def revert(self, branch):
        def can_undo(unit, keys):
            return keys and all(branch.state.get(key) == unit.after.get(key) for key in keys)

        # People often forget to take the note away.
        forgets = self.random.random() < 0.3
        choices = [(unit, [("code", unit.feature)] if forgets and unit.feature else unit.keys) for unit in branch.units]
        choices = [(unit, keys) for unit, keys in choices if can_undo(unit, keys)]
        if not choices:
            return None
        unit, keys = self.random.choice(choices[-4:])
        # Undoing what was done before this unit, and then this unit, would conflict in git.
        branch.units = [other for other in branch.units if not set(other.keys) & set(unit.keys)]
        last = unit.commits[-1]
        title = f'Revert "{last.message.splitlines()[0]}"'
        body = "\n".join(f"This reverts commit {commit.sha}." for commit in reversed(unit.commits))
        method = self.method()
        if unit.number and method in ("squash", "merge") and self.random.random() < 0.6:
            title, body = self.random.choice(
                [
                    (f'Revert "{unit.title}"', f"Reverts acme/widgets#{unit.number}"),
                    (f"Revert #{unit.number} (it broke the build)", ""),
                    (f'Revert "{unit.title} (#{unit.number})" for now', ""),
                ]
            )
        method = "squash" if method == "rebase" else method
        return self.land(branch, title, {key: unit.before.get(key) for key in keys}, method, body=body)

    def bring_branch(self, branch, depth):
        side, base = branch.fork(), branch.state
        for _ in range(self.random.randint(1, 3)):
            self.step(side, depth + 1)
        if self.random.random() < 0.5:
            self.add(branch)
            if self.random.random() < 0.5:
                self.commit(
                    side, "Merge branch 'main' into develop", merged(base, side.state, branch.state), branch.tip
                )
                base = branch.state
        # The loose commits of a feature's pull request are parts of it, with no notes of their own.
        has_loose = side.has_loose_commits
        title = self.random.choice(
            [None, "Merge develop into main", "Release 1.1.0", *["Rework it all"] * (not has_loose)]
        )
        number, before = title and next(self.ids), branch.state
        message = f"Merge pull request #{number} from acme/develop\n\n{title}" if title else "Merge branch 'develop'"
        commit = self.commit(branch, message, merged(base, before, side.state), side.tip)
        self.steps["merge inside a merge" if depth else "merged branch"] += 1
        if number:
            self.pulls.append((number, title, "", commit, commit.parents[0]))
        branch.has_loose_commits |= has_loose
        if branch.own is not None:
            branch.own |= side.own
        branch.units += [*side.units, Unit(title or "", number, [commit], before, branch.state)]

    def pick(self, main, stable):
        """Copy some of the features that stand to the stable branch."""
        standing = [
            unit
            for unit in main.units
            if unit.feature
            and {("code", unit.feature), ("note", unit.feature)} <= main.state.keys() & unit.after.keys()
        ]
        for unit in self.random.sample(standing, min(len(standing), 2)):
            changes = {key: unit.after[key] for key in unit.keys}
            if unit.number and self.random.random() < 0.5:
                self.land(stable, unit.title, changes, "squash", note=unit.title, body=f"Backport of #{unit.number}")
            else:
                commit = unit.commits[-1]
                message = f"{unit.title} (#{unit.number})" if unit.number else unit.title
                body = f"{self.block(unit.title)}\n\n(cherry picked from commit {commit.sha})"
                self.commit(stable, f"{message}\n\n{body}", updated(stable.state, changes))
        return standing

    def release(self, branch, version):
        notes = {key: note for key, note in branch.state.items() if key[0] == "note" and note.release == "Unreleased"}
        # Some projects keep their note files for ever.
        name = "kept" if "files" in self.origin and (version == "1.0.0" or "numbered" in self.origin) else version
        changes = {key: replace(note, release=name) for key, note in notes.items()} | {("release", version): True}
        self.tags[f"v{version}"] = self.commit(branch, f"Release {version}", updated(branch.state, changes))
        if version == "1.0.0":
            self.shipped = {feature for kind, feature in branch.state if kind == "code"}

    def method(self):
        return self.random.choice(["squash", "squash", "merge", "merge", "rebase", "direct"])

    def block(self, note):
        return f"```release-note\n{note}\n```" if note and self.origin == "description" else ""

    def land(self, branch, title, changes, method, number=None, note="", body=""):
        number, base, before = number or next(self.ids), branch.tip, branch.state
        after, body = updated(before, changes), f"{body}\n\n{self.block(note)}".strip()
        self.steps[method] += 1
        branch.has_loose_commits |= method in ("direct", "rebase")
        if method == "merge":
            topic = branch.fork()
            self.commit(topic, "Start on it", before)
            self.commit(topic, f"{title}\n\n{body}" if "reverts commit" in body else "Finish it", after)
            commits = [
                self.commit(branch, f"Merge pull request #{number} from dev/x\n\n{title}\n\n{body}", after, topic.tip)
            ]
        elif method == "rebase":
            commits = [
                self.commit(branch, "test: prepare", before),
                self.commit(branch, f"{title}\n\n{body}", after, pause=1),
            ]
        else:
            commits = [self.commit(branch, f"{title}{f' (#{number})' * (method == 'squash')}\n\n{body}", after)]
        if method != "direct":
            self.pulls.append((number, title, body, commits[-1], base))
        # Git does not know the number of a rebased pull request.
        branch.units.append(Unit(title, number if method in ("squash", "merge") else None, commits, before, after))
        return branch.units[-1]

    def files(self, state):
        files = {f"src/feature{feature}.py": f"feature = {feature}\n" for kind, feature in state if kind == "code"}
        notes = [note for (kind, _), note in state.items() if kind == "note"]
        lines = ["# Changelog", ""]
        for release in ["Unreleased", *reversed([name for kind, name in state if kind == "release"])]:
            listed = sorted((note for note in notes if note.release == release), key=lambda note: note.name)
            listed = listed if "changelog" in self.origin else []
            lines += [
                f"## {release}",
                "",
                *(f"- {note.text}{f' (#{note.number})' * bool(note.number)}" for note in listed),
                "",
            ]
        for note in (note for note in notes if note.release in ("Unreleased", "kept")):
            if self.origin == "files":
                files[f"news/{note.name}.md"] = f"{note.text}\n"
            elif self.origin == "numbered files":
                files[f".changelog/{note.name}.txt"] = f"```release-note:feature\n{note.text}\n```\n"
        files |= {"CHANGELOG.md": "\n".join(lines), ".github/relnote.yml": CONFIGS[self.origin]}
        return {path: text.encode() for path, text in files.items()}

    def commit(self, branch, message, state, other=None, pause=HOUR):
        self.time += pause
        files, parents, message = self.files(state), tuple(filter(None, [branch.tip, other])), message.strip()
        who = f"contributor <contributor@example.com> {self.time} +0000"
        head = [
            f"tree {self.tree(files)}",
            *(f"parent {parent.sha}" for parent in parents),
            f"author {who}",
            f"committer {who}",
        ]
        sha = self.store("commit", "\n".join([*head, "", message, ""]).encode())
        branch.tip, branch.state = (
            git.Commit(sha, message, parents, files, "contributor", self.time, len(self.commits)),
            state,
        )
        self.commits.append(branch.tip)
        return branch.tip

    def tree(self, files):
        folders = {path.partition("/")[0] for path in files if "/" in path}
        rows = {f"{name}/": ("40000", self.tree(git.folder(files, name))) for name in folders}
        rows |= {name: ("100644", self.store("blob", data)) for name, data in files.items() if "/" not in name}
        return self.store(
            "tree",
            b"".join(
                f"{mode} {name.rstrip('/')}\0".encode() + bytes.fromhex(sha)
                for name, (mode, sha) in sorted(rows.items())
            ),
        )

    def store(self, kind, data):
        data = f"{kind} {len(data)}\0".encode() + data
        sha = hashlib.sha1(data).hexdigest()
        self.objects[sha] = data
        return sha

    def write_clone(self, root):
        refs = {"heads/main": self.tip, **{f"tags/{name}": commit for name, commit in self.tags.items()}}
        files = {f"objects/{sha[:2]}/{sha[2:]}": zlib.compress(data, 1) for sha, data in self.objects.items()}
        files |= {f"refs/{name}": commit.sha.encode() for name, commit in refs.items()} | {
            "HEAD": b"ref: refs/heads/main"
        }
        for name, data in files.items():
            (root / ".git" / name).parent.mkdir(parents=True, exist_ok=True)
            (root / ".git" / name).write_bytes(data)
        subprocess.run(["git", "reset", "-q", "--hard"], cwd=root, check=True)

    def serve(self, github):
        github.repos.clear()
        repo = github.create_repo(installed=False)
        repo.commits, repo.tags = {commit.sha: commit for commit in self.commits}, dict(self.tags)
        repo.branches["main"] = self.tip
        for number, title, body, commit, base in self.pulls:
            pull = repo.pulls[number] = PullRequest(
                repo, number, title, body, "contributor", "main", draft=False, fork=False
            )
            pull.commits, pull.merge_commit_sha = [commit], commit.sha
            pull.updated_at = pull.closed_at = pull.merged_at = commit.time
            pull.files = {entry["filename"]: entry for entry in git.diff(base.files, commit.files)}

    def faults(self, folder, github):
        """Compare the release with the model's, from the clone and from the stand-in."""
        self.write_clone(folder)
        self.serve(github)
        arguments = ("changelog", "--from", self.start, "--release", self.name)
        for source in ((), ("--repo", "acme/widgets")):
            done = relnote(*arguments, *source, folder=folder, **github.cli_environment())
            lines = [line for line in done.stdout.splitlines() if "gadget" in line]
            found = sorted(re.sub(r"^- | \((\[|#\d+(, #\d+)*\)$).*", "", line) for line in lines)
            if done.returncode or found != self.expected:
                lost, false = Counter(self.expected) - Counter(found), Counter(found) - Counter(self.expected)
                said = done.stderr.splitlines()[-1]
                yield f"{self.origin} {source[:1]}: lost {list(lost)}, false {list(false)}. {said}"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    steps, failed = Counter(), 0
    with GitHub() as standin:
        standin.hourly_limit = None
        for seed in range(first, first + count):
            history = History(seed)
            steps += history.steps + Counter([history.origin])
            with tempfile.TemporaryDirectory() as scratch:
                faults = list(history.faults(Path(scratch), standin))
            standin.log.clear()
            failed += bool(faults)
            for fault in faults:
                print(f"Seed {seed}: {fault}", flush=True)
    print(f"{count - failed} of {count} histories agree. They hold: {dict(steps)}")
    sys.exit(bool(failed))
