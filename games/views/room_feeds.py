"""The released place of `games.live.feeds`."""

from games.live.feeds import FEED_HEADER, News, news_since, players_stream, screens_stream

__all__ = ["FEED_HEADER", "News", "news_since", "players_stream", "screens_stream"]
