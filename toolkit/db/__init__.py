"""Where SQL is written and run: connections, names, templates, transactions and types."""
