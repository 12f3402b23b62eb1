import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('scoring', '0005_index_entries_left_behind'),
        ('tables', '0021_odd_tables'),
    ]

    operations = [
        migrations.AddField(
            model_name='result',
            name='declared_second',
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='uncountedtap',
            name='co_winner',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.guest'),
        ),
    ]
