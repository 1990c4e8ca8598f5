"""One module per format. Each has `read(payload) -> Content`."""
