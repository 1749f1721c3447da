"""A theme's colours for the board and the phones, as the custom properties of css/themes.css."""

from games.printing.themes._theme import WHITE, Theme, mixed
from games.rules.cards import BALL_GAMES

_COLUMNS = max(len(game.spec.columns) for game in BALL_GAMES)


def screen_colours(theme: Theme) -> dict[str, str]:
    tint = next((fill for fill in theme.fills if fill != WHITE), theme.tint)
    return {
        "theme-ink": theme.ink,
        "theme-tint": mixed(tint, WHITE, 0.2),
        "theme-shade": mixed(tint, theme.lines[0], 0.12),
        "theme-night": theme.night,
        "theme-night-2": mixed(theme.night, WHITE, 0.07),
        "theme-night-3": mixed(theme.night, WHITE, 0.13),
        "theme-glow": theme.glow,
        **{f"ball-{n}": theme.colours[n % len(theme.colours)] for n in range(_COLUMNS)},
    }
