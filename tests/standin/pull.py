"""A pull request, and what people do to it. `by` is a login, and defaults to the author or a maintainer."""

import copy

from tests.standin import git, shapes
from tests.standin.records import Comment, locked


class PullRequest:
    def __init__(self, repo, number, title, body, author, base, *, draft, fork):
        self.github, self.repo, self.id = repo.github, repo, repo.github.next_id()
        self.number, self.title, self.body, self.author, self.base = number, title, body, author, base
        self.draft, self.fork, self.locked = draft, fork, False
        self.base_commit = repo.branches[base]
        self.created_at = self.updated_at = self.github.now()
        self.closed_at = self.merged_at = self.merge_commit_sha = None
        self.labels, self.commits, self.files, self.contents = [], [], {}, {}
        self.comments, self.reviews, self.review_comments = [], [], []
        self.previous = self
        """The state before the last change, which a stale read shows."""

    @property
    def url(self):
        return f"{self.github.web_url}/{self.repo.full_name}/pull/{self.number}"

    @property
    def head_sha(self):
        return self.commits[-1].sha

    @property
    def checks(self):
        """The check runs on the head commit, oldest first."""
        return self.repo.checks_on(self.head_sha)

    @property
    def check(self):
        """The check run that GitHub shows, or None."""
        return next(reversed(self.checks), None)

    @property
    def bot_comments(self):
        return [comment for comment in self.comments if comment.author.endswith("[bot]")]

    def emit(self, action, *, by, **extra):
        payload = {"action": action, "number": self.number, "pull_request": shapes.pull(self), **extra}
        self.repo.emit("pull_request", payload, by=by)

    def touch(self):
        """Call before a change. Each one takes a second at least, so that `updated_at` tells states apart."""
        self.previous = None
        self.previous = copy.copy(self)
        self.updated_at = max(self.github.now(), self.updated_at + 1)

    def add_commits(self, messages, files, contents):
        for message in messages:
            parent = self.commits[-1] if self.commits else self.base_commit
            self.commits = [*self.commits, self.repo.new_commit(message, [parent], contents, self.author)]
        for entry in files:
            entry = {"filename": entry} if isinstance(entry, str) else entry
            self.files[entry["filename"]] = {"status": "modified", **entry}
        self.contents.update(contents or {})
        for path in contents or ():
            self.files[path] = git.diff_entry(path, self.base_commit.files.get(path), self.commits[-1].files.get(path))

    @locked
    def edit(self, body=..., *, title=..., base=..., by=None):
        asked = {"body": body, "title": title, "base": base}
        new = {name: value for name, value in asked.items() if value is not ... and value != getattr(self, name)}
        if new:
            changes = {name: {"from": getattr(self, name) or ""} for name in new}
            if "base" in changes:
                changes["base"] = {"ref": changes["base"], "sha": {"from": self.base_commit.sha}}
            self.touch()
            vars(self).update(new)
            self.emit("edited", by=by or self.author, changes=changes)

    @locked
    def push(self, message="Address review comments", *, files=(), contents=None):
        before = self.head_sha
        self.touch()
        self.add_commits([message], files, contents)
        for comment in self.review_comments:
            commit = next(each for each in self.commits if each.sha == comment.commit_id)
            lines = commit.files[comment.path].splitlines()[(comment.start_line or comment.line) - 1 : comment.line]
            comment.is_outdated |= not set(lines) <= set(self.commits[-1].files.get(comment.path, b"").splitlines())
        self.emit("synchronize", by=self.author, before=before, after=self.head_sha)

    @locked
    def label(self, *names, by="maintainer"):
        for label in map(self.repo.label, names):
            if label["name"] not in self.labels:
                self.touch()
                self.labels = [*self.labels, label["name"]]
                self.emit("labeled", by=by, label=label)

    @locked
    def unlabel(self, *names, by="maintainer"):
        for label in map(self.repo.label, names):
            if label["name"] in self.labels:
                self.touch()
                self.labels = [name for name in self.labels if name != label["name"]]
                self.emit("unlabeled", by=by, label=label)

    @locked
    def _change(self, action, by, **state):
        self.touch()
        vars(self).update(state)
        self.emit(action, by=by or self.author)

    def mark_ready(self, *, by=None):
        self._change("ready_for_review", by, draft=False)

    def convert_to_draft(self, *, by=None):
        self._change("converted_to_draft", by, draft=True)

    def lock(self, *, by="maintainer"):
        self._change("locked", by, locked=True)

    def close(self, *, by=None):
        self._change("closed", by, closed_at=self.github.now())

    def reopen(self, *, by=None):
        self._change("reopened", by, closed_at=None)

    @locked
    def merge(self, method="merge", *, by="maintainer"):
        """`method` is "merge", "squash" or "rebase"."""
        tip, new_commit = self.repo.branches[self.base], self.repo.new_commit
        if method == "merge":
            message = f"Merge pull request #{self.number} from {self.author}/topic-{self.number}\n\n{self.title}"
            tip = new_commit(message, [tip, self.commits[-1]], self.contents, by)
        else:
            squashed = [f"{self.title} (#{self.number})"]
            for message in {"squash": squashed, "rebase": [commit.message for commit in self.commits]}[method]:
                tip = new_commit(message, [tip], self.contents, self.author)
        self._change("closed", by, closed_at=tip.time, merged_at=tip.time, merge_commit_sha=tip.sha)
        self.repo.move_branch(self.base, tip, by=by)
        return self

    @locked
    def comment(self, body, *, by=None):
        comment = Comment(self.github.next_id(), by or self.author, body, self.github.now(), self.github.now())
        self.touch()
        self.comments.append(comment)
        self._emit_comment("created", comment, comment.author)
        return comment

    @locked
    def edit_comment(self, comment, body, *, by=None):
        changes = {"body": {"from": comment.body}}
        comment.body, comment.updated_at = body, self.github.now()
        self._emit_comment("edited", comment, by or comment.author, changes=changes)

    @locked
    def delete_comment(self, comment, *, by=None):
        self.comments.remove(comment)
        self._emit_comment("deleted", comment, by or comment.author)

    def _emit_comment(self, action, comment, by, **extra):
        payload = {"action": action, "issue": shapes.issue(self), "comment": shapes.comment(self, comment), **extra}
        self.repo.emit("issue_comment", payload, by=by)

    @locked
    def click(self, identifier, *, by=None, check=None):
        """Press a button of the shown check run, or of an older one."""
        check = check or self.check
        assert identifier in check.buttons, f"the check run offers only {check.buttons}"
        payload = {"check_run": shapes.check_run(self.repo, check), "requested_action": {"identifier": identifier}}
        self.repo.emit("check_run", {"action": "requested_action", **payload}, by=by or self.author)

    @locked
    def rerun_check(self, *, by="maintainer"):
        self.repo.emit(
            "check_run", {"action": "rerequested", "check_run": shapes.check_run(self.repo, self.check)}, by=by
        )

    @locked
    def rerun_suite(self, *, by="maintainer"):
        suite = shapes.check_suite(self.repo, self.head_sha, self.github.app)
        self.repo.emit("check_suite", {"action": "rerequested", "check_suite": suite}, by=by)

    @locked
    def enqueue(self, *, by="maintainer"):
        """Enter the merge queue. Returns the SHA on which the queue waits for checks."""
        tip = self.repo.branches[self.base]
        head = self.repo.new_commit(f"Merge pull request #{self.number}", [tip, self.commits[-1]], self.contents, by)
        group = {
            "head_sha": head.sha,
            "head_ref": f"refs/heads/gh-readonly-queue/{self.base}/pr-{self.number}-{tip.sha}",
            "base_sha": tip.sha,
            "base_ref": f"refs/heads/{self.base}",
            "head_commit": {"id": head.sha, "message": head.message, "timestamp": shapes.timestamp(head.time)},
        }
        self.repo.emit("merge_group", {"action": "checks_requested", "merge_group": group}, by=by)
        return head.sha
