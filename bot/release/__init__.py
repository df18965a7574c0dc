"""Changelogs and audits of a range of merged pull requests."""
