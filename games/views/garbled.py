"""The released place of `games.middleware.garbled`."""

from games.middleware.garbled import GarbledAdminRequestMiddleware

__all__ = ["GarbledAdminRequestMiddleware"]
