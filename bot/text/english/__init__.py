"""What relnote knows of English: its words, its verbs and enough grammar to find a sentence's verb."""
