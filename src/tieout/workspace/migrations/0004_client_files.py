"""Client files, and the readings of their documents."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("workspace", "0003_vault_and_model_calls")]

    operations = [
        migrations.CreateModel(
            name="ClientFile",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("is_purged", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("client_file", models.ForeignKey(on_delete=models.PROTECT, to="workspace.clientfile")),
                ("document", models.IntegerField(db_index=True)),
                ("original", models.CharField(max_length=80)),
                ("extraction", models.TextField()),
                ("lines", models.TextField()),
            ],
        ),
    ]
