"""relnote drafts and validates the release notes of pull requests."""

from bot import moved

moved.install()
