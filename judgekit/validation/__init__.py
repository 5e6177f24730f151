"""Join verdicts to labels, and measure how well they agree."""
