"""Rules about how a note is worded."""
