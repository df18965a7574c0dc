"""relnote drafts and validates the release notes of pull requests."""
