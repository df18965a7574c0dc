"""Inbound HTTP: Flask routes and pages."""
