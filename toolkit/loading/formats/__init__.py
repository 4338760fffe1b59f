"""One module for each file format. Each has `read(attempt, file) -> FileTable`, and is imported on demand."""
