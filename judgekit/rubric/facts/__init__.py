"""What code reads out of a case: the answer, repeats, views and signals."""
