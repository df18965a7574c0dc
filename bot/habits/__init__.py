"""What a project does, learnt from its earlier notes and past changes."""
