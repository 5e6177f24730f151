"""A Python function for each command. Each returns its result, and none prints."""
