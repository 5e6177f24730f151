"""The report page and the labelling page. `templates/` and `static/` are used as they are."""
