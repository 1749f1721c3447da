"""Each format gives tables of rows, and decides nothing about what the rows mean."""
