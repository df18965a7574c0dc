"""A repository, and what people do to it."""

import hashlib

from tests.standin import git, shapes
from tests.standin.pull import PullRequest
from tests.standin.records import Release, locked


class Repository:
    def __init__(self, github, full_name, *, private, default_branch):
        self.github = github
        self.id = github.next_id()
        self.owner, self.name = full_name.split("/")
        self.former_names = []
        self.private = private
        self.archived = False
        self.default_branch = default_branch
        self.installation = None
        self.roles = {}
        """Login to "read", "triage", "write", "maintain" or "admin"."""
        self.labels = {}
        self.refuses_new_labels = False
        """Whether adding a label that does not exist is refused, as is reported of tokens without `issues: write`."""
        self.has_huge_tree = False
        """Whether the list of all its files is cut short, as GitHub's is at 100,000."""
        self.commits = {}
        self.branches = {}
        self.tags = {}
        self.tagged_at = {}
        """The time of each annotated tag."""
        self.pulls = {}
        self.check_runs = []
        self.releases = []

    @property
    def full_name(self):
        return f"{self.owner}/{self.name}"

    def emit(self, event, payload, *, by="maintainer"):
        """Send an event about this repository, if the App is installed on it and subscribes."""
        if self.installation and not self.installation.suspended and event in self.github.app.events:
            payload = {**payload, "repository": shapes.repository(self), "installation": {"id": self.installation.id}}
            self.github.webhooks.emit(event, payload, by=by)

    def resolve(self, ref):
        """The commit that a branch, tag or SHA names, or None."""
        name = ref.removeprefix("refs/").removeprefix("heads/").removeprefix("tags/")
        name = self.default_branch if name == "HEAD" else name
        return self.branches.get(name) or self.tags.get(name) or self.commits.get(name)

    def new_commit(self, message, parents, changes=None, author="maintainer"):
        """A commit on no branch."""
        order = self.github.next_id()
        files = git.changed(parents[0].files if parents else {}, changes)
        sha = hashlib.sha1(b"commit %d" % order).hexdigest()
        self.commits[sha] = git.Commit(sha, message, tuple(parents), files, author, self.github.now(), order)
        return self.commits[sha]

    @locked
    def push(self, files=None, *, message="Update files", branch=None, by="maintainer"):
        """Commit straight to a branch. `files` maps a path to its new text, or to None to delete it."""
        branch = branch or self.default_branch
        return self.move_branch(branch, self.new_commit(message, [self.branches[branch]], files, by), by=by)

    def move_branch(self, branch, commit, *, by):
        before, self.branches[branch] = self.branches[branch], commit
        self.emit("push", shapes.push(branch, before, commit), by=by)
        return commit

    @locked
    def branch(self, name, ref="HEAD"):
        self.branches[name] = self.resolve(ref)

    @locked
    def tag(self, name, ref="HEAD", *, annotated=False):
        self.tags[name] = self.resolve(ref)
        if annotated:
            self.tagged_at[name] = self.github.now()

    @locked
    def release(self, tag, body="", *, name=None, draft=False, prerelease=False, target=None):
        target = target or self.default_branch
        if not draft:
            self.tags.setdefault(tag, self.resolve(target))
        release = Release(self.github.next_id(), tag, name, body, draft, prerelease, target, self.github.now())
        self.releases.append(release)
        return release

    def label(self, name):
        """The label of that name in any letter case, created on first use."""
        new = {"id": len(self.labels) + 1, "name": name, "color": "ededed", "description": None, "default": False}
        return self.labels.setdefault(name.casefold(), new)

    @locked
    def open_pull(
        self,
        body="",
        *,
        title="Change something",
        author="contributor",
        labels=(),
        files=(),
        contents=None,
        commits=None,
        base=None,
        draft=False,
        fork=False,
        number=None,
        head_of=None,
    ):
        """`files` are paths or the API's diff entries, served as given. `contents` maps a path to its new text: that
        is diffed against the base, and readable at the head. `commits` are messages. `head_of` is a pull request
        whose commits this one has too."""
        number = number or max(self.pulls, default=0) + 1
        pull = PullRequest(self, number, title, body, author, base or self.default_branch, draft=draft, fork=fork)
        pull.labels = [self.label(name)["name"] for name in labels]
        if head_of:
            pull.commits, pull.files, pull.contents = head_of.commits, dict(head_of.files), dict(head_of.contents)
        else:
            pull.add_commits(commits or [title], files, contents)
        self.pulls[number] = pull
        pull.emit("opened", by=author)
        return pull

    def checks_on(self, sha):
        return [run for run in self.check_runs if run.head_sha == sha]

    @locked
    def rename(self, name):
        old, self.name = self.name, name
        self.former_names.append(f"{self.owner}/{old}".lower())
        self.emit("repository", {"action": "renamed", "changes": {"repository": {"name": {"from": old}}}})

    @locked
    def archive(self):
        self.archived = True
        self.emit("repository", {"action": "archived"})
