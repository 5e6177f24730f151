"""People's labels: the label table, the sheets that fill it, and samples for raters."""
