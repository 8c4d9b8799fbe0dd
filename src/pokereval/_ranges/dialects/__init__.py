"""The range languages of other tools. Each has `read`, `read_rows` and `looks_like`."""
