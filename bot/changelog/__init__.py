"""A changelog as one document: reading it, learning its form, and writing into it."""
