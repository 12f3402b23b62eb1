"""The Hosts page, where a superuser gives somebody a name and a way in."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group as PermissionGroup
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.html import format_html
from django.utils.http import urlsafe_base64_encode

from bunco_night.hosting.addresses import public_url
from bunco_night.web.access import host
from bunco_night.web.forms import as_form_error
from bunco_night.web.plain_words import InPlainWords
from tables.models import Party
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import clean_name, counted, listed
from tables.services.co_hosts import delete_host, heirs_to_groups, host_called

admin.site.unregister([User, PermissionGroup])

join = PasswordResetConfirmView.as_view(
    template_name="join.html",
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url=reverse_lazy("groups"),
)


def joining_url(user: User) -> str:
    """Lets a host choose a password. It works once, for three days."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return public_url(reverse("join", args=[who, default_token_generator.make_token(user)]))


class HostAccountForm(InPlainWords, forms.ModelForm):
    username = forms.CharField(
        label="Name", help_text="What they sign in with.", max_length=MAX_NAME_LENGTH
    )

    def clean_username(self) -> str:
        with as_form_error():
            name = User.normalize_username(clean_name(self.cleaned_data["username"]))
        if host_called(name) not in (None, self.instance):
            raise forms.ValidationError(f"There is already a host called {name}.")
        return str(name)

    def _get_validation_exclusions(self) -> set[str]:
        """`clean_username` has checked it. The model's rule would refuse "Ann & Bob"."""
        return {*super()._get_validation_exclusions(), "username"}  # type: ignore[misc]


class NewHostForm(HostAccountForm):
    password1 = forms.CharField(
        label="Password",
        help_text="Leave it empty, and you get a link with which they choose their own.",
        required=False,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class ChangeHostForm(HostAccountForm):
    class Meta:
        labels = {"is_superuser": "Can add and delete hosts"}
        help_texts = {"is_superuser": ""}


@admin.register(User)
class HostAdmin(UserAdmin):
    form, add_form = ChangeHostForm, NewHostForm
    add_form_template = change_form_template = "admin/host_form.html"
    add_fieldsets = [(None, {"fields": ["username", "password1"]})]
    fieldsets = [(None, {"fields": ["username", "way_in", "is_superuser"]})]
    list_display = ["name", "last_signed_in"]
    list_filter = search_fields = ()
    actions = None

    @admin.display(ordering="username")
    def name(self, user: User) -> str:
        return user.username

    @admin.display(description="Last signed in")
    def last_signed_in(self, user: User) -> object:
        return user.last_login or "Never"

    @admin.display(description="Way in")
    def way_in(self, user: User) -> str:
        return format_html(
            "<p>Send {} this link, to choose a {}password. It works once, for three days.</p>"
            '<input class="vLargeTextField" readonly value="{}" aria-label="Link to sign in">',
            user,
            "new " if user.has_usable_password() else "",
            joining_url(user),
        )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["way_in"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        """Nobody can lock themselves out."""
        if obj == request.user:
            return [(None, {"fields": ["username"]})]
        return super().get_fieldsets(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Hosts"})

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        if not change:
            obj.set_password(form.cleaned_data["password1"] or None)
        obj.save()

    def response_add(self, request: HttpRequest, obj: User, *args: Any) -> HttpResponse:
        self.message_user(request, f"{obj} is now a host.")
        return redirect("admin:auth_user_change", obj.pk)

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        self.message_user(request, f"Saved {obj}.")
        return redirect("admin:auth_user_changelist")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nothing else is deleted, so this says where everything goes."""
        (leaving,) = objs
        heirs = heirs_to_groups(leaving, host(request))
        lines = [
            f"{group} passes to {'you' if heir == request.user else heir}, with its nights."
            for group, heir in heirs.items()
        ]
        if names := [party.name for party in Party.objects.filter(owner=leaving, group=None)]:
            parties = counted(len(names), "party", "parties")
            lines.append(f"You are given {parties} of theirs: {listed(names)}.")
        return lines or ["They have no parties or groups of their own."], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_host(obj, heir=host(request))

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, f"Deleted {obj_display}.")
        return redirect("admin:auth_user_changelist")
