"""A room as the hall sees it: the read model behind its pages, and its event streams."""
