"""An event becomes tables, and the tables become files."""
