"""All traffic to GitHub."""
