# Any project: a check and a comment, and no labels.
feedback: comment
