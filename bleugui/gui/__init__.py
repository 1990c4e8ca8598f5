"""The window. It shows what a comparison holds, and has no scoring logic of its own."""
