from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_music_and_checker"),
    ]

    operations = [
        migrations.AddField(
            model_name="wordlist",
            name="sign_line",
            field=models.BooleanField(
                default=False,
                help_text="Its cards start with a line to sign in each square.",
                verbose_name="line to sign",
            ),
        ),
    ]
