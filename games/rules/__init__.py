"""The games themselves. No Django and no I/O; randomness is passed in."""
