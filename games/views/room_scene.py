"""The released place of `games.live.scene`."""

from games.live.scene import Light, Prize, Scene, ShownCall, prizes_of

__all__ = ["Light", "Prize", "Scene", "ShownCall", "prizes_of"]
