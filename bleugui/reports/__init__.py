"""Results as charts, tables and files. Nothing here needs Qt."""
