"""Parsers for the files in which projects keep their earlier notes."""
