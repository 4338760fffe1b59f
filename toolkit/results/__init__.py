"""What can be done with a stored run: list, summarise, recommend, evaluate and export."""
