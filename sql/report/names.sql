-- A row is an item whose name occurs in some rules' labels.
SELECT item, label FROM {{ stored.items }} WHERE contains({{ labels }}, label)
