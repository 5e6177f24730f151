"""The catalogue of named sets, and fetching them."""
