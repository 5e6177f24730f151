"""Messages, transcripts and cases, and reading them from rows."""
