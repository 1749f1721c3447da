"""Each stage takes a table and gives a new one, with notes of what it did."""
