"""The two ways in: a secret link, or a host's account."""

import secrets

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import models

TOKEN_LENGTH = 32

Visitor = AbstractBaseUser | AnonymousUser


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def token_field() -> models.CharField:
    return models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token, editable=False)


def owned_by(user: Visitor) -> models.Q:
    """A host's own. Superusers also have what was made at the command line."""
    hers = models.Q(owner=user.pk)
    return hers | models.Q(owner=None) if getattr(user, "is_superuser", False) else hers
