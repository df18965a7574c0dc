"""Getting started: the config that suits a project, and what is wrong with an App that was set up."""
