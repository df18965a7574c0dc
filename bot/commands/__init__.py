"""Slash commands and check buttons."""
