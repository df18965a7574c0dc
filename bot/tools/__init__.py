"""The release tools that keep notes in files: a module for each, behind `Tool`."""
