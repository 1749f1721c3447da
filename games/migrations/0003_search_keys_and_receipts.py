from typing import Any

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.fields
from games.rules.wordlists import text_key


def fill_keys(apps: Any, _schema_editor: Any) -> None:
    for table, source, key in (("WordList", "name", "key"), ("Entry", "clue", "clue_key")):
        rows = apps.get_model("games", table).objects
        last = 0
        while batch := list(rows.filter(pk__gt=last).exclude(**{source: ""}).order_by("pk")[:500]):
            for row in batch:
                setattr(row, key, text_key(getattr(row, source)))
            rows.bulk_update(batch, [key])
            last = batch[-1].pk


def clear_own_fallbacks(apps: Any, _schema_editor: Any) -> None:
    """A category never borrowed from itself, so no card changes."""
    apps.get_model("games", "Category").objects.filter(fallback=models.F("pk")).update(
        fallback=None
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_translatable_names"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="category",
            options={
                "ordering": ["pk"],
                "verbose_name": "category",
                "verbose_name_plural": "categories",
            },
        ),
        migrations.AlterModelOptions(
            name="entry",
            options={"ordering": ["pk"], "verbose_name": "entry", "verbose_name_plural": "entries"},
        ),
        migrations.AlterModelOptions(
            name="wordlist",
            options={
                "ordering": ["name", "pk"],
                "verbose_name": "word list",
                "verbose_name_plural": "word lists",
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="clue_key",
            field=games.models.fields.KeyField(blank=True, source="clue"),
        ),
        migrations.AddField(
            model_name="wordlist",
            name="key",
            field=games.models.fields.KeyField(blank=True, source="name"),
        ),
        migrations.AddField(
            model_name="wordlist",
            name="receipt",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=64),
        ),
        migrations.AlterField(
            model_name="category",
            name="fallback",
            field=models.ForeignKey(
                blank=True,
                help_text="Makes up the shortfall if this category has fewer entries than its least.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.category",
                verbose_name="fallback",
            ),
        ),
        migrations.AlterField(
            model_name="category",
            name="least",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="The fewest on each card.",
                validators=[django.core.validators.MaxValueValidator(5000)],
                verbose_name="least",
            ),
        ),
        migrations.AlterField(
            model_name="category",
            name="most",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="The most on each card. Empty for no limit.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(5000)],
                verbose_name="most",
            ),
        ),
        migrations.AlterField(
            model_name="category",
            name="name",
            field=models.CharField(max_length=100, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="category",
            name="word_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="categories",
                to="games.wordlist",
                verbose_name="word list",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="category",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="games.category",
                verbose_name="category",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="clue",
            field=models.CharField(blank=True, max_length=300, verbose_name="clue"),
        ),
        migrations.AlterField(
            model_name="entry",
            name="text",
            field=models.CharField(max_length=120, verbose_name="text"),
        ),
        migrations.AlterField(
            model_name="entry",
            name="word_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.wordlist",
                verbose_name="word list",
            ),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="description",
            field=models.CharField(blank=True, max_length=300, verbose_name="description"),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="language",
            field=models.CharField(
                default="en",
                help_text="A code such as en, de or zh-TW. It sets how long words are hyphenated.",
                max_length=20,
                validators=[
                    django.core.validators.RegexValidator(
                        "^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*\\Z", "Use a code such as fr."
                    )
                ],
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="name",
            field=models.CharField(max_length=100, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                help_text="Empty for a list that belongs to the site, which every curator can open.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="word_lists",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="slug",
            field=models.SlugField(max_length=60, unique=True, verbose_name="slug"),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="updated_at",
            field=models.DateTimeField(auto_now=True, verbose_name="updated at"),
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.RunPython(clear_own_fallbacks, migrations.RunPython.noop),
    ]
