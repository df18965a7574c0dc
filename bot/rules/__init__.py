"""One definition per rule, the engine that runs them, and the fixer."""
