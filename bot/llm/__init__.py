"""The optional model endpoint."""
