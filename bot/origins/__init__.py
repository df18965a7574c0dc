"""Finding the notes of a change at every origin, and making new ones there."""
