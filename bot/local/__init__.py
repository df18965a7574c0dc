"""The disk, git and the environment."""
