"""Proposing a note."""
