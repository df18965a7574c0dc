"""Release notes in the Markdown of a pull request."""
