from decimal import ROUND_DOWN, Decimal

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def make_spare_tickets(apps: Apps, schema_editor: object) -> None:
    """A guest's amount is for all their tickets. With none, a spare counts once it is used."""
    Guest, Ticket = (apps.get_model("tables", name) for name in ("Guest", "Ticket"))
    for buyer in Guest.objects.filter(spare_tickets__gt=0):
        count, price = buyer.spare_tickets, None
        if buyer.amount is not None:
            price = (buyer.amount / (count + 1)).quantize(Decimal("0.01"), ROUND_DOWN)
        paid = buyer.paid and price is not None
        Ticket.objects.bulk_create(
            Ticket(party_id=buyer.party_id, buyer=buyer, paid=paid, price=price)
            for _ in range(count)
        )


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0022_times_of_changes_and_staged_nights'),
    ]

    operations = [
        migrations.CreateModel(
            name='TicketList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('headings', models.JSONField(default=list)),
                ('choices', models.JSONField(default=dict)),
                ('extras', models.JSONField(default=dict)),
                ('undo', models.TextField(blank=True)),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ticket_lists', to='tables.party')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Ticket',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('paid', models.BooleanField(default=False)),
                ('price', models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ('stands', models.BooleanField(default=True)),
                ('listed', models.JSONField(null=True)),
                ('buyer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='bought', to='tables.guest')),
                ('guest', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='ticket', to='tables.guest')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tickets', to='tables.party')),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='tickets', to='tables.ticketlist')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.RunPython(make_spare_tickets, migrations.RunPython.noop),
    ]
