import secrets
from random import Random
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from games.forms.odds import GameForm
from games.forms.patterns import PatternField
from games.models import CardSet
from games.rules.cards import Game
from games.rules.dealing import deal
from games.rules.watching import MAX_WATCHED_CARDS, WatchedGame, play_out
from games.services.cards import draft_set, stored_cards

_DEFAULT_CARDS = 5


class WatchForm(GameForm):
    game = forms.ChoiceField(
        choices=[(game.value, game.label) for game in (Game.BALL_75, Game.BALL_90)],
        error_messages=dict.fromkeys(["invalid_choice", "required"], "Choose 75-ball or 90-ball."),
    )
    cards = forms.IntegerField(
        help_text=f"From 1 to {MAX_WATCHED_CARDS}.",
        min_value=1,
        max_value=MAX_WATCHED_CARDS,
        error_messages=dict.fromkeys(
            ["min_value", "max_value"], f"Choose from 1 to {MAX_WATCHED_CARDS} cards."
        ),
    )

    def __init__(self, query: QueryDict, card_set: CardSet | None) -> None:
        cards = min(_DEFAULT_CARDS, card_set.card_count) if card_set else _DEFAULT_CARDS
        super().__init__(query, card_set, {"game": Game.BALL_75, "cards": cards, "pattern": "line"})
        self.fields["pattern"] = PatternField(self.grid)

    def link_query(self, seed: str | None = None) -> str:
        """Everything that fixes the game. Without a seed, opening it starts a new one."""
        values = self.cleaned_data
        source = {"set": self.card_set.token} if self.card_set else {"game": values["game"]}
        query = {**source, "cards": values["cards"], "pattern": values["pattern"].key}
        return urlencode({**query, "seed": seed} if seed else query, safe=":,")

    def replay_query(self) -> str:
        return self.link_query(self.query.get("seed") or secrets.token_hex(4))

    def play(self) -> tuple[CardSet, WatchedGame]:
        """The set, which is unsaved in a game of fresh cards, and the game that the seed gives."""
        seed, count = self.query["seed"], self.cleaned_data["cards"]
        if card_set := self.card_set:
            # Its first cards, so that adding more to the set leaves the game as it was.
            cards = list(stored_cards(card_set, 1, count).values())
        else:
            card_set = draft_set(game=self.grid.game)
            cards = deal(self.grid, None, count, Random(f"{seed}/cards"))
        return card_set, play_out(cards, card_set.items, self.cleaned_data["pattern"], str(seed))
