"""From a source to encoded lines: a number for each basket, and an id for each item."""
