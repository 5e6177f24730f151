"""One reader for each format. `messages.py` and `logs.py` have the tables that list them."""
