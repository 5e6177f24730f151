"""People's labels: the label table, the sheets that it is read from, and samples for raters."""
