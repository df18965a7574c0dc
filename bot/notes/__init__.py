"""Finding a note at its origin, and writing it back."""
