from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_library"),
    ]

    operations = [
        migrations.AddField(
            model_name="cardset",
            name="is_blank",
            field=models.BooleanField(default=False),
        ),
    ]
