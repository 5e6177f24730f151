"""Files as rows: JSON Lines, JSON, CSV and xlsx, in the ways that people save them."""
