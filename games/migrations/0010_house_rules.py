from typing import Any

from django.db import migrations, models

import games.models.fields
from games.rules.wordlists import text_key


def _key_the_names(apps: Any, _schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    named = list(players.only("name"))
    for player in named:
        player.name_key = text_key(player.name)
    players.bulk_update(named, ["name_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_blank_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="claim",
            name="won_draw",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="name_key",
            field=games.models.fields.KeyField(default="", source="name"),
        ),
        migrations.AddField(
            model_name="room",
            name="claim_on_last_call",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="draw_for_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="paper_is_known",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="skip_columns",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="last_marks",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AlterField(
            model_name="claim",
            name="status",
            field=models.CharField(
                choices=[
                    ("won", "Won"),
                    ("waiting", "Waiting"),
                    ("rejected", "Rejected"),
                    ("undone", "Undone"),
                    ("outdrawn", "Outdrawn"),
                ],
                max_length=8,
            ),
        ),
        migrations.RunPython(_key_the_names, migrations.RunPython.noop),
    ]
