"""Opening, watching, saving and exporting files."""
