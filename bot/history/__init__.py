"""A project's earlier notes."""
