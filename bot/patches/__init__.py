"""What a diff says about a change."""
