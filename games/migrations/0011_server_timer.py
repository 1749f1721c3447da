from typing import Any

from django.db import migrations, models


def _give_timers_a_deadline(apps: Any, schema_editor: Any) -> None:
    """One that has passed, so that the server pauses them and says why."""
    running = apps.get_model("games", "Room").objects.filter(timer_on=True)
    running.update(next_call_at=models.F("created_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="next_call_at",
            field=models.DateTimeField(db_index=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="sayings",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="timer_missed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="uses_sayings",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(_give_timers_a_deadline, migrations.RunPython.noop),
    ]
