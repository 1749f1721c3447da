"""All that the site holds about one user, for them to take away.

Fields are named one by one, so that no secret leaves: no deck, call to come, key or password hash.
"""

from typing import Any

from games.models import CardSet, HiLowGame, HiLowSession, Player, Room, Round, User, WordList
from games.rules.playing_cards import write_cards

_Record = dict[str, Any]


def personal_data(user: User) -> _Record:
    account = "username email date_joined last_login hides_scores barred_from_boards"
    sessions = user.hilow_sessions.order_by("pk").prefetch_related("games")
    rooms = Room.objects.filter(owner=user).prefetch_related("players__cards", "rounds__claims")
    return {
        "account": _fields(user, account),
        "lists": [_list(word_list) for word_list in user.word_lists.all()],
        "sets": [_set(card_set) for card_set in CardSet.objects.filter(owner=user)],
        "rooms": [_room(room) for room in rooms],
        "hilow_sessions": [_hilow_session(session) for session in sessions],
        "high_scores": list(user.high_scores.values("board", "period", "value", "reached_at")),
    }


def _list(word_list: WordList) -> _Record:
    return {**word_list.to_pool().to_json(), **_fields(word_list, "slug description is_public")}


def _set(card_set: CardSet) -> _Record:
    return {
        **_fields(card_set, "token code title game size free_centre free_text seed created_at"),
        "list": card_set.snapshot,
        "cards": list(card_set.cards.values("number", "squares")),
    }


def _room(room: Room) -> _Record:
    return {
        **_fields(room, "code mode paper cards_each no_ties locked created_at"),
        "set": CardSet.objects.values_list("token", flat=True).get(pk=room.card_set_id),
        "players": [_player(player) for player in room.players.all()],
        "rounds": [_round(played) for played in room.rounds.all()],
    }


def _player(player: Player) -> _Record:
    cards = [_fields(card, "label squares") for card in player.cards.all()]
    return {**_fields(player, "name joined_at removed"), "cards": cards}


def _round(played: Round) -> _Record:
    claims = [_fields(claim, "stage card squares call status") for claim in played.claims.all()]
    return {**_fields(played, "number started_at stages calls"), "claims": claims}


def _hilow_session(session: HiLowSession) -> _Record:
    games = [_hilow_game(game) for game in sorted(session.games.all(), key=lambda game: game.pk)]
    return {**_fields(session, "points peak started_at ended_at"), "games": games}


def _hilow_game(game: HiLowGame) -> _Record:
    cards = write_cards(game.state.seen)
    return {**_fields(game, "guesses outcome stake prize ended_at"), "cards": cards}


def _fields(row: object, names: str) -> _Record:
    return {name: getattr(row, name) for name in names.split()}
