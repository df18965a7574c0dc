"""Words and Markdown. Nothing here knows about releases."""
