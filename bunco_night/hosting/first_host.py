"""The link that makes the first account. Only the terminal shows it, and it works once.

The visitor's address cannot stand in for it: behind a proxy, everyone comes from loopback.
"""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tables.models.party import TOKEN_LENGTH


def welcome_token() -> str | None:
    if User.objects.exists():
        return None
    return salted_hmac("first host", "", algorithm="sha256").hexdigest()[:TOKEN_LENGTH]


def first_page() -> str:
    token = welcome_token()
    return reverse("welcome", args=[token]) if token else reverse("admin:index")
