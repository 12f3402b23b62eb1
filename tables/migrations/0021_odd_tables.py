from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0020_went_on_without'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='odd',
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
