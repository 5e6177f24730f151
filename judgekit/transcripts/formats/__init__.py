"""One reader for each format of messages, logs and traces."""
