"""The stored format and its views. No other package knows the tables' names."""
