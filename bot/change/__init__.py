"""What the title, labels and diff of a pull request say about its change."""
