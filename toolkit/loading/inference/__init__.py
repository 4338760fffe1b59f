"""Works out what a file holds: its header, its rows of data, and the types of its columns."""
