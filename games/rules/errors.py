class RefusalError(Exception):
    """A request that cannot be met. The message is for the user, and says what to change."""
