import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Gear",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "example",
                    models.BooleanField(
                        default=False,
                        help_text="Made up for Shirma: the game itself lists no such thing.",
                        verbose_name="example",
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("tarawa", "Tarawa"), ("road", "Road Shooters")], max_length=20, verbose_name="game"
                    ),
                ),
                (
                    "load",
                    models.SmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="load",
                    ),
                ),
                (
                    "pack",
                    models.BooleanField(
                        default=False, help_text="Tarawa: Physics never cancels its load.", verbose_name="is a pack"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("item", "Not a weapon"),
                            ("gun", "Gun"),
                            ("melee", "Melee weapon"),
                            ("thrown", "Thrown weapon"),
                        ],
                        default="item",
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "damage",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="damage",
                    ),
                ),
                (
                    "harm",
                    models.CharField(
                        choices=[
                            ("ordinary", "Ordinary"),
                            ("nonlethal", "Non-lethal"),
                            ("fire", "Fire"),
                            ("explosion", "Explosion"),
                        ],
                        default="ordinary",
                        max_length=20,
                        verbose_name="sort of harm",
                    ),
                ),
                (
                    "range_from",
                    models.CharField(
                        choices=[
                            ("personal", "Personal"),
                            ("close", "Close range"),
                            ("medium", "Medium range"),
                            ("long", "Long"),
                            ("sniper", "Sniper"),
                        ],
                        default="personal",
                        max_length=20,
                        verbose_name="range from",
                    ),
                ),
                (
                    "range_to",
                    models.CharField(
                        choices=[
                            ("personal", "Personal"),
                            ("close", "Close range"),
                            ("medium", "Medium range"),
                            ("long", "Long"),
                            ("sniper", "Sniper"),
                        ],
                        default="personal",
                        max_length=20,
                        verbose_name="range to",
                    ),
                ),
                (
                    "ammo",
                    models.SmallIntegerField(
                        default=0,
                        help_text="With none, it never runs out.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="ammo boxes",
                    ),
                ),
                ("burst", models.BooleanField(default=False, verbose_name="fires bursts or shot")),
                (
                    "armour",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="armour",
                    ),
                ),
            ],
            options={
                "verbose_name": "item of gear",
                "verbose_name_plural": "gear",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Perk",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
            ],
            options={
                "verbose_name": "perk",
                "verbose_name_plural": "perks",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stamp", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "energy",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Paid before the roll.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs Energy",
                    ),
                ),
                ("full_en", models.TextField(blank=True, max_length=1000, verbose_name="on 10+, in English")),
                ("full_ru", models.TextField(blank=True, max_length=1000, verbose_name="on 10+, in Russian")),
                (
                    "picks_full",
                    models.SmallIntegerField(
                        default=0,
                        help_text="How many of the choices below are picked, or how many questions are held.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="picks on 10+",
                    ),
                ),
                ("partial_en", models.TextField(blank=True, max_length=1000, verbose_name="on 7–9, in English")),
                ("partial_ru", models.TextField(blank=True, max_length=1000, verbose_name="on 7–9, in Russian")),
                (
                    "picks_partial",
                    models.SmallIntegerField(
                        default=0,
                        help_text="How many of the choices below are picked, or how many questions are held.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="picks on 7–9",
                    ),
                ),
                (
                    "risks_en",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. The GM is prompted with them on a miss.",
                        max_length=1000,
                        verbose_name="risks in English",
                    ),
                ),
                (
                    "risks_ru",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. The GM is prompted with them on a miss.",
                        max_length=1000,
                        verbose_name="risks in Russian",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        blank=True,
                        choices=[("enemy", "An enemy"), ("patient", "Someone hurt"), ("vehicle", "A vehicle")],
                        max_length=20,
                        verbose_name="used on",
                    ),
                ),
                (
                    "reach",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("personal", "Personal"),
                            ("close", "Close range"),
                            ("medium", "Medium range"),
                            ("long", "Long"),
                            ("sniper", "Sniper"),
                        ],
                        max_length=20,
                        verbose_name="reaches as far as",
                    ),
                ),
                (
                    "boost",
                    models.SmallIntegerField(
                        default=0,
                        help_text="After the roll, 1 Energy adds this, once.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="boost",
                    ),
                ),
                (
                    "set_ahead",
                    models.BooleanField(
                        default=False,
                        help_text="Like a trap: set now, and rolled when it matters.",
                        verbose_name="set ahead",
                    ),
                ),
            ],
            options={
                "verbose_name": "skill",
                "verbose_name_plural": "skills",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="VehicleTemplate",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "example",
                    models.BooleanField(
                        default=False,
                        help_text="Made up for Shirma: the game itself lists no such thing.",
                        verbose_name="example",
                    ),
                ),
                (
                    "boxes",
                    models.SmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Damage boxes",
                    ),
                ),
                (
                    "hull",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Hull",
                    ),
                ),
                (
                    "fuel",
                    models.SmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Fuel",
                    ),
                ),
                (
                    "wheels",
                    models.SmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Wheels",
                    ),
                ),
                (
                    "headlights",
                    models.SmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Headlights",
                    ),
                ),
                (
                    "cargo_limit",
                    models.SmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Cargo limit",
                    ),
                ),
            ],
            options={
                "verbose_name": "vehicle template",
                "verbose_name_plural": "vehicle templates",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="EnemyTemplate",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "example",
                    models.BooleanField(
                        default=False,
                        help_text="Made up for Shirma: the game itself lists no such thing.",
                        verbose_name="example",
                    ),
                ),
                (
                    "health_boxes",
                    models.SmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Health",
                    ),
                ),
                (
                    "energy_boxes",
                    models.SmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Energy",
                    ),
                ),
                (
                    "morale_boxes",
                    models.SmallIntegerField(
                        default=3,
                        help_text="With none, he never gives up.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Morale",
                    ),
                ),
                (
                    "armour",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="armour",
                    ),
                ),
                (
                    "weapon",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"game": "road"},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.gear",
                        verbose_name="weapon",
                    ),
                ),
            ],
            options={
                "verbose_name": "enemy template",
                "verbose_name_plural": "enemy templates",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "energy",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Paid before the roll.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs Energy",
                    ),
                ),
                ("full_en", models.TextField(blank=True, max_length=1000, verbose_name="on 10+, in English")),
                ("full_ru", models.TextField(blank=True, max_length=1000, verbose_name="on 10+, in Russian")),
                (
                    "picks_full",
                    models.SmallIntegerField(
                        default=0,
                        help_text="How many of the choices below are picked, or how many questions are held.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="picks on 10+",
                    ),
                ),
                ("partial_en", models.TextField(blank=True, max_length=1000, verbose_name="on 7–9, in English")),
                ("partial_ru", models.TextField(blank=True, max_length=1000, verbose_name="on 7–9, in Russian")),
                (
                    "picks_partial",
                    models.SmallIntegerField(
                        default=0,
                        help_text="How many of the choices below are picked, or how many questions are held.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="picks on 7–9",
                    ),
                ),
                (
                    "risks_en",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. The GM is prompted with them on a miss.",
                        max_length=1000,
                        verbose_name="risks in English",
                    ),
                ),
                (
                    "risks_ru",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. The GM is prompted with them on a miss.",
                        max_length=1000,
                        verbose_name="risks in Russian",
                    ),
                ),
                (
                    "stat",
                    models.CharField(
                        choices=[
                            ("might", "Might"),
                            ("aim", "Aim"),
                            ("expertise", "Expertise"),
                            ("personality", "Personality"),
                            ("luck", "Luck"),
                            ("plain", "Plain 2d6"),
                            ("any", "Any stat or none, chosen when rolling"),
                            ("no-roll", "Not rolled"),
                        ],
                        max_length=20,
                        verbose_name="stat",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("plain", "Plain"),
                            ("shot", "A shot: takes a weapon, a target and a range"),
                            ("melee", "Hand to hand: takes a weapon and a target"),
                            ("ram", "A ram: takes a vehicle, a target and a speed"),
                            ("driving", "Driving: takes a vehicle"),
                            ("social", "Social: takes a target"),
                            ("help", "Help or hindrance: offered on other people's cards"),
                        ],
                        default="plain",
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                ("miss_en", models.TextField(blank=True, max_length=1000, verbose_name="on a miss, in English")),
                ("miss_ru", models.TextField(blank=True, max_length=1000, verbose_name="on a miss, in Russian")),
                ("gm_picks", models.BooleanField(default=False, verbose_name="the GM picks")),
                ("two_weapons", models.BooleanField(default=False, verbose_name="fires two weapons")),
                (
                    "ammo",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Paid before the roll.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs ammo",
                    ),
                ),
                (
                    "extra_ammo",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Up to this many more boxes may be spent, for +1 each.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="extra ammo",
                    ),
                ),
                (
                    "burst_bonus",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="bonus with a burst weapon",
                    ),
                ),
                (
                    "vehicle_ammo",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="more ammo against a vehicle",
                    ),
                ),
                (
                    "granted",
                    models.BooleanField(
                        default=False, help_text="A perk must grant it.", verbose_name="only by a perk"
                    ),
                ),
                (
                    "unskilled",
                    models.ForeignKey(
                        blank=True,
                        help_text="Set this, and the move asks for a skill.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                        verbose_name="move for an unknown skill",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MoveConsequence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_en", models.CharField(blank=True, max_length=300, verbose_name="text in English")),
                ("text_ru", models.CharField(blank=True, max_length=300, verbose_name="text in Russian")),
                (
                    "energy",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs Energy",
                    ),
                ),
                (
                    "when",
                    models.CharField(
                        choices=[("hit", "On 7+"), ("full", "On 10+"), ("partial", "On 7–9"), ("miss", "On a miss")],
                        default="hit",
                        max_length=20,
                        verbose_name="when",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("pick", "A choice to pick"),
                            ("automatic", "Always happens"),
                            ("optional", "Happens if ticked"),
                            ("question", "A question to ask"),
                        ],
                        default="pick",
                        max_length=20,
                        verbose_name="how",
                    ),
                ),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("deal", "Deal the weapon's or ram's damage, plus the amount"),
                            ("trade", "Take the target's damage in return"),
                            ("damage", "Add the amount to the damage dealt"),
                            ("half", "Halve the damage dealt, rounding up"),
                            ("pierce", "Ignore armour"),
                            ("guard", "Take the amount less damage"),
                            ("morale", "The target loses the amount of Morale"),
                            ("ammo", "Cross the amount of ammo"),
                            ("harm", "Cross the amount of own Health"),
                            ("tire", "Cross the amount of own Energy"),
                            ("dent", "Own vehicle takes the amount of damage"),
                            ("fuel", "Own vehicle loses the amount of fuel"),
                            ("repair", "Clear the amount of a vehicle's crossed boxes"),
                            ("mend", "Clear one minor defect of a vehicle"),
                            ("heal", "Someone with no clean Health regains the amount of boxes"),
                            ("bonus-next", "A bonus of the amount to the very next move"),
                            ("bonus-against", "A bonus of the amount to the next roll against the target"),
                            ("bonus-ally", "A bonus of the amount to all of an ally's rolls against the target"),
                            ("unawares", "One action against the target succeeds without a roll"),
                        ],
                        max_length=20,
                        verbose_name="effect",
                    ),
                ),
                (
                    "amount",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="amount",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="consequences", to="catalog.move"
                    ),
                ),
            ],
            options={
                "verbose_name": "choice or consequence",
                "verbose_name_plural": "choices and consequences",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PerkEffect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_en", models.CharField(blank=True, max_length=300, verbose_name="text in English")),
                ("text_ru", models.CharField(blank=True, max_length=300, verbose_name="text in Russian")),
                (
                    "energy",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs Energy",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("modifier", "Modifier: add the amount to a roll"),
                            ("damage", "Damage: add the amount to damage dealt"),
                            ("box", "Boxes: add the amount to a track"),
                            ("load", "Load: add the amount to the limit"),
                            ("reroll", "Reroll a move"),
                            ("bonus", "Bonus: after downing an enemy, the amount to the next roll"),
                            ("steady", "Ignore every penalty to a roll"),
                            ("grant", "Grant a move"),
                            ("last-move", "One more move after Health runs out"),
                            ("free-reload", "Reloading takes no turn"),
                            ("reminder", "A reminder for the GM"),
                        ],
                        max_length=20,
                        verbose_name="effect",
                    ),
                ),
                (
                    "amount",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="amount",
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True,
                        choices=[("attacks", "Attacks"), ("driving", "Driving"), ("social", "Social moves")],
                        help_text="With neither: all.",
                        max_length=20,
                        verbose_name="or a sort of moves",
                    ),
                ),
                (
                    "track",
                    models.CharField(
                        blank=True,
                        choices=[("health", "Health"), ("energy", "Energy")],
                        max_length=20,
                        verbose_name="track",
                    ),
                ),
                ("once_a_scene", models.BooleanField(default=False, verbose_name="once a scene")),
                ("only_on_miss", models.BooleanField(default=False, verbose_name="only on a miss")),
                (
                    "move",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                        verbose_name="move",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="effects", to="catalog.perk"
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "verbose_name_plural": "effects",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SkillConsequence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_en", models.CharField(blank=True, max_length=300, verbose_name="text in English")),
                ("text_ru", models.CharField(blank=True, max_length=300, verbose_name="text in Russian")),
                (
                    "energy",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="costs Energy",
                    ),
                ),
                (
                    "when",
                    models.CharField(
                        choices=[("hit", "On 7+"), ("full", "On 10+"), ("partial", "On 7–9"), ("miss", "On a miss")],
                        default="hit",
                        max_length=20,
                        verbose_name="when",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("pick", "A choice to pick"),
                            ("automatic", "Always happens"),
                            ("optional", "Happens if ticked"),
                            ("question", "A question to ask"),
                        ],
                        default="pick",
                        max_length=20,
                        verbose_name="how",
                    ),
                ),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("deal", "Deal the weapon's or ram's damage, plus the amount"),
                            ("trade", "Take the target's damage in return"),
                            ("damage", "Add the amount to the damage dealt"),
                            ("half", "Halve the damage dealt, rounding up"),
                            ("pierce", "Ignore armour"),
                            ("guard", "Take the amount less damage"),
                            ("morale", "The target loses the amount of Morale"),
                            ("ammo", "Cross the amount of ammo"),
                            ("harm", "Cross the amount of own Health"),
                            ("tire", "Cross the amount of own Energy"),
                            ("dent", "Own vehicle takes the amount of damage"),
                            ("fuel", "Own vehicle loses the amount of fuel"),
                            ("repair", "Clear the amount of a vehicle's crossed boxes"),
                            ("mend", "Clear one minor defect of a vehicle"),
                            ("heal", "Someone with no clean Health regains the amount of boxes"),
                            ("bonus-next", "A bonus of the amount to the very next move"),
                            ("bonus-against", "A bonus of the amount to the next roll against the target"),
                            ("bonus-ally", "A bonus of the amount to all of an ally's rolls against the target"),
                            ("unawares", "One action against the target succeeds without a roll"),
                        ],
                        max_length=20,
                        verbose_name="effect",
                    ),
                ),
                (
                    "amount",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="amount",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="consequences", to="catalog.skill"
                    ),
                ),
            ],
            options={
                "verbose_name": "choice or consequence",
                "verbose_name_plural": "choices and consequences",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
