import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.accounts
import games.models.cards
import games.models.hilow
import games.models.leaderboards
import games.models.rooms


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="card",
            options={
                "ordering": ["number"],
                "verbose_name": "card",
                "verbose_name_plural": "cards",
            },
        ),
        migrations.AlterModelOptions(
            name="cardset",
            options={
                "ordering": ["-created_at", "-pk"],
                "verbose_name": "card set",
                "verbose_name_plural": "card sets",
            },
        ),
        migrations.AlterModelOptions(
            name="claim",
            options={
                "ordering": ["stage", "pk"],
                "verbose_name": "claim",
                "verbose_name_plural": "claims",
            },
        ),
        migrations.AlterModelOptions(
            name="highscore",
            options={"verbose_name": "high score", "verbose_name_plural": "high scores"},
        ),
        migrations.AlterModelOptions(
            name="hilowgame",
            options={"verbose_name": "HiLow game", "verbose_name_plural": "HiLow games"},
        ),
        migrations.AlterModelOptions(
            name="hilowsession",
            options={"verbose_name": "HiLow session", "verbose_name_plural": "HiLow sessions"},
        ),
        migrations.AlterModelOptions(
            name="knownaddress",
            options={"verbose_name": "known address", "verbose_name_plural": "known addresses"},
        ),
        migrations.AlterModelOptions(
            name="phonecard",
            options={
                "ordering": ["number"],
                "verbose_name": "phone card",
                "verbose_name_plural": "phone cards",
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "ordering": ["pk"],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.AlterModelOptions(
            name="room",
            options={
                "ordering": ["-created_at", "-pk"],
                "verbose_name": "room",
                "verbose_name_plural": "rooms",
            },
        ),
        migrations.AlterModelOptions(
            name="round",
            options={
                "ordering": ["number"],
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
            },
        ),
        migrations.AlterField(
            model_name="cardset",
            name="card_count",
            field=models.PositiveIntegerField(default=0, editable=False, verbose_name="card count"),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="code",
            field=models.CharField(
                default=games.models.cards.new_set_code,
                editable=False,
                max_length=4,
                verbose_name="code",
            ),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="created_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, editable=False, verbose_name="created at"
            ),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="game",
            field=models.CharField(
                choices=games.models.cards._game_choices, max_length=5, verbose_name="game"
            ),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="title",
            field=models.CharField(blank=True, max_length=100, verbose_name="title"),
        ),
        migrations.AlterField(
            model_name="highscore",
            name="board",
            field=models.CharField(choices=games.models.leaderboards._board_choices, max_length=6),
        ),
        migrations.AlterField(
            model_name="hilowgame",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="ended at"),
        ),
        migrations.AlterField(
            model_name="hilowgame",
            name="guesses",
            field=models.CharField(blank=True, max_length=16, verbose_name="guesses"),
        ),
        migrations.AlterField(
            model_name="hilowgame",
            name="outcome",
            field=models.CharField(
                choices=games.models.hilow._outcome_choices,
                default="playing",
                max_length=7,
                verbose_name="outcome",
            ),
        ),
        migrations.AlterField(
            model_name="hilowgame",
            name="prize",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="prize"),
        ),
        migrations.AlterField(
            model_name="hilowgame",
            name="stake",
            field=models.PositiveSmallIntegerField(default=10, verbose_name="stake"),
        ),
        migrations.AlterField(
            model_name="hilowsession",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="ended at"),
        ),
        migrations.AlterField(
            model_name="hilowsession",
            name="peak",
            field=models.PositiveIntegerField(default=100, verbose_name="peak"),
        ),
        migrations.AlterField(
            model_name="hilowsession",
            name="points",
            field=models.PositiveIntegerField(default=100, verbose_name="points"),
        ),
        migrations.AlterField(
            model_name="hilowsession",
            name="started_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, verbose_name="started at"
            ),
        ),
        migrations.AlterField(
            model_name="hilowsession",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hilow_sessions",
                to=settings.AUTH_USER_MODEL,
                verbose_name="user",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="card_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rooms",
                to="games.cardset",
                verbose_name="card set",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="code",
            field=models.CharField(
                default=games.models.rooms.new_room_code,
                editable=False,
                max_length=6,
                unique=True,
                verbose_name="code",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="created_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, editable=False, verbose_name="created at"
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="locked",
            field=models.BooleanField(default=False, verbose_name="locked"),
        ),
        migrations.AlterField(
            model_name="room",
            name="mode",
            field=models.CharField(
                choices=[("drawn", "Drawn"), ("hand", "By hand"), ("spoken", "Spoken")],
                default="drawn",
                max_length=6,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken. Choose another."},
                help_text="Shown on the leaderboards. Letters, digits and @ . + - _",
                max_length=150,
                unique=True,
                validators=[games.models.accounts.validate_username],
                verbose_name="username",
            ),
        ),
    ]
