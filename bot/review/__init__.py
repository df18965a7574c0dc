"""The verdict on a pull request, the plan that follows from it, and what the bot says."""
