"""The released place of `games.middleware.deleted`."""

from games.middleware.deleted import DeletedMeanwhileMiddleware

__all__ = ["DeletedMeanwhileMiddleware"]
