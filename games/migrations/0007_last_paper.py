from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_planned_pattern"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="paper",
            field=models.CharField(blank=True, editable=False, max_length=10),
        ),
    ]
