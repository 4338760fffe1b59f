"""The miners that run wholly in SQL."""
