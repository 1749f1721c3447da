from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_programmes"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="checker_links",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="plays_music",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="shown_after",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="shown_card",
            field=models.CharField(blank=True, editable=False, max_length=10),
        ),
    ]
