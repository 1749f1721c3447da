import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.accounts
import games.models.cards
import games.models.fields
import games.models.rooms


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteValue",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("value", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="ThrottleCount",
            fields=[
                ("key", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("spent", models.PositiveIntegerField(default=0)),
                ("resets_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That name is taken. Choose another."},
                        help_text="Shown on the leaderboards. Letters, digits and @ . + - _",
                        max_length=150,
                        unique=True,
                        validators=[games.models.accounts.validate_username],
                    ),
                ),
                ("username_key", games.models.fields.KeyField(source="username", unique=True)),
                (
                    "hides_scores",
                    models.BooleanField(default=False, verbose_name="stays off the leaderboards"),
                ),
                (
                    "barred_from_boards",
                    models.BooleanField(default=False, verbose_name="taken off the leaderboards"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", games.models.accounts.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="CardSet",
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
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "last_used_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.models.cards.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.cards.new_set_code, editable=False, max_length=4
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=100)),
                (
                    "game",
                    models.CharField(
                        choices=[("words", "Words"), ("75", "75-ball"), ("90", "90-ball")],
                        max_length=5,
                    ),
                ),
                ("size", models.PositiveSmallIntegerField(default=5)),
                ("free_centre", models.BooleanField(default=True)),
                ("free_text", models.CharField(default="FREE", max_length=40)),
                ("snapshot", models.JSONField(editable=False, null=True)),
                ("seed", models.CharField(blank=True, max_length=100)),
                ("print_choices", models.JSONField(blank=True, default=dict, editable=False)),
                ("card_count", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("key", games.models.fields.KeyField(source="name")),
                (
                    "least",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The fewest on each card.",
                        validators=[django.core.validators.MaxValueValidator(5000)],
                    ),
                ),
                (
                    "most",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="The most on each card. Empty for no limit.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(5000)],
                    ),
                ),
                (
                    "fallback",
                    models.ForeignKey(
                        blank=True,
                        help_text="Makes up the shortfall if this category has fewer entries than its least.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.category",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HiLowSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveIntegerField(default=100)),
                ("peak", models.PositiveIntegerField(default=100)),
                (
                    "streak",
                    models.PositiveIntegerField(default=0, verbose_name="right guesses in a row"),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hilow_sessions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "HiLow session",
            },
        ),
        migrations.CreateModel(
            name="HiLowGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deck", models.CharField(editable=False, max_length=155)),
                ("guesses", models.CharField(blank=True, max_length=16)),
                ("best_guesses", models.PositiveSmallIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("left", "Left"),
                        ],
                        default="playing",
                        max_length=7,
                    ),
                ),
                ("stake", models.PositiveSmallIntegerField(default=10)),
                ("prize", models.PositiveSmallIntegerField(default=0)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.hilowsession",
                    ),
                ),
            ],
            options={
                "verbose_name": "HiLow game",
            },
        ),
        migrations.CreateModel(
            name="Room",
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
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "last_used_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.rooms.new_room_code,
                        editable=False,
                        max_length=6,
                        unique=True,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("drawn", "Drawn"), ("hand", "By hand"), ("spoken", "Spoken")],
                        default="drawn",
                        max_length=6,
                    ),
                ),
                ("paper", models.TextField(blank=True, verbose_name="paper cards in play")),
                ("cards_each", models.PositiveSmallIntegerField(default=1)),
                ("no_ties", models.BooleanField(default=False)),
                ("locked", models.BooleanField(default=False)),
                ("timer_on", models.BooleanField(default=False)),
                ("timer_seconds", models.PositiveSmallIntegerField(default=10)),
                ("sequence", models.PositiveBigIntegerField(default=0, editable=False)),
                ("step", models.PositiveIntegerField(default=0, editable=False)),
                ("lineup", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "card_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="games.cardset",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=32)),
                ("name", models.CharField(max_length=30)),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("removed", models.BooleanField(default=False)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="games.room",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PhoneCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("squares", models.JSONField()),
                ("marks", models.PositiveIntegerField(default=0)),
                ("marked_in", models.PositiveBigIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="games.player",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="phone_cards",
                        to="games.room",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="KnownAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("stages", models.JSONField()),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                ("calls", models.JSONField(default=list)),
                ("revealed", models.JSONField(default=list)),
                ("to_come", models.JSONField(editable=False)),
                ("untied_for", models.CharField(blank=True, editable=False, max_length=30)),
                ("tie_unavoidable", models.BooleanField(default=False, editable=False)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.room",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.PositiveSmallIntegerField()),
                ("card", models.CharField(max_length=10)),
                ("squares", models.JSONField()),
                ("ticked", models.JSONField(default=list)),
                ("call", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("waiting", "Waiting"),
                            ("rejected", "Rejected"),
                            ("undone", "Undone"),
                        ],
                        max_length=8,
                    ),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "ordering": ["stage", "pk"],
            },
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("description", models.CharField(blank=True, max_length=300)),
                (
                    "language",
                    models.CharField(
                        default="en",
                        help_text="A code such as en, de or zh-TW. It sets how long words are hyphenated.",
                        max_length=20,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*\\Z", "Use a code such as fr."
                            )
                        ],
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        default=False, help_text="Anyone can use it.", verbose_name="public"
                    ),
                ),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for a list that the admins curate.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_lists",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=120)),
                ("key", games.models.fields.KeyField(source="text")),
                ("clue", models.CharField(blank=True, max_length=300)),
                (
                    "category",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="games.category",
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.wordlist",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="category",
            name="word_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="categories",
                to="games.wordlist",
            ),
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("squares", models.JSONField()),
                ("fingerprint", models.CharField(editable=False, max_length=24)),
                (
                    "card_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="games.cardset",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("card_set", "number"), name="card_number_once"),
                    models.UniqueConstraint(
                        fields=("card_set", "fingerprint"), name="card_once_in_set"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="HighScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "board",
                    models.CharField(
                        choices=[
                            ("score", "High score"),
                            ("streak", "Longest run"),
                            ("wins", "Games won"),
                        ],
                        max_length=6,
                    ),
                ),
                ("period", models.CharField(max_length=10)),
                ("value", models.PositiveIntegerField()),
                ("reached_at", models.DateTimeField()),
                ("is_listed", models.BooleanField(default=True, editable=False)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="high_scores",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_listed", True)),
                        fields=["board", "period", "-value", "reached_at", "user", "id"],
                        name="rank_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "board", "period"), name="one_row_a_player"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="hilowsession",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("user",),
                name="one_open_session_a_user",
            ),
        ),
        migrations.AddConstraint(
            model_name="hilowgame",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("session",),
                name="one_open_game_a_session",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("room", "key"), name="player_once"),
        ),
        migrations.AddConstraint(
            model_name="phonecard",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="phone_card_once"),
        ),
        migrations.AddConstraint(
            model_name="knownaddress",
            constraint=models.UniqueConstraint(fields=("room", "digest"), name="address_once"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="round_once"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                fields=("round", "stage", "card"), name="claim_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("word_list", "key"), name="entry_once_in_list"
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.UniqueConstraint(
                fields=("word_list", "key"), name="category_once_in_list"
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("most", None), ("most__gte", models.F("least")), _connector="OR"
                ),
                name="category_most_not_below_least",
                violation_error_message="The most cannot be below the least.",
            ),
        ),
    ]
