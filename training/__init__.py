"""Builds and measures the weights that relnote ships. Nothing here is needed to run it."""
