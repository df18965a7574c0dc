"""Small git repositories for tests."""

import os
import subprocess

_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}


class Clone:
    def __init__(self, root):
        self.root = root
        root.mkdir(exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=contributor", "-c", "user.email=contributor@example.com", *arguments]
        done = subprocess.run(command, cwd=self.root, env=os.environ | _ALONE, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def commit(self, message, files=None):
        """Commits the files, given by path. A text of None removes the file."""
        for name, text in (files or {}).items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_text(text)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def merge(self, message, files):
        """Commits the files on a branch, and merges that with the message."""
        self.git("checkout", "-q", "-B", "topic")
        self.commit("Work", files)
        self.git("checkout", "-q", "main")
        self.git("merge", "-q", "--no-ff", "-m", message, "topic")
