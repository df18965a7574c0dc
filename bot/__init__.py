"""relnote drafts and validates the release-note blocks of pull requests."""

from bot import moved

moved.install()
