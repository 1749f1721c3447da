import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_search_keys_and_receipts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Photo",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("stored_bytes", models.PositiveIntegerField()),
                ("small", models.BinaryField()),
                ("medium", models.BinaryField()),
                ("large", models.BinaryField()),
            ],
            options={"verbose_name": "photo", "verbose_name_plural": "photos"},
        ),
        migrations.AddField(
            model_name="cardset",
            name="free_picture",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="cardset",
            name="ink",
            # The sets that are already stored printed their emoji in outline, and go on doing so.
            field=models.CharField(default="outline", max_length=10),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="ink",
            field=models.CharField(default="colour", max_length=10),
        ),
        migrations.AddField(
            model_name="cardset",
            name="show",
            field=models.CharField(default="both", max_length=10),
        ),
        migrations.AddField(
            model_name="entry",
            name="picture",
            field=models.CharField(
                blank=True, db_index=True, max_length=40, verbose_name="picture"
            ),
        ),
        migrations.CreateModel(
            name="SetPhoto",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "card_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.cardset",
                    ),
                ),
                (
                    "photo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.photo",
                    ),
                ),
            ],
            options={
                "verbose_name": "photo in a set",
                "verbose_name_plural": "photos in sets",
                "constraints": [
                    models.UniqueConstraint(fields=("card_set", "photo"), name="set_photo_once")
                ],
            },
        ),
        migrations.AddField(
            model_name="cardset",
            name="photos",
            field=models.ManyToManyField(
                related_name="sets", through="games.SetPhoto", to="games.photo"
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "visitor_key",
                    models.CharField(blank=True, db_index=True, editable=False, max_length=32),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created at"
                    ),
                ),
                (
                    "last_used_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
                (
                    "photo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="games.photo",
                    ),
                ),
            ],
            options={"verbose_name": "upload", "verbose_name_plural": "uploads"},
        ),
    ]
