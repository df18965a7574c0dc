"""Repository config."""
