from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from bunco_night.admin.signing_in import interrupted, sign_in_again
from bunco_night.web.plain_words import SignInForm


class HostSite(AdminSite):
    site_header = site_title = "Bunco Night"
    site_url = None
    login_form = SignInForm
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        """A host has come for their parties, not for a list of models."""
        return redirect("admin:tables_party_changelist")

    def get_urls(self) -> list[Any]:
        # It needs the models, and this module is loaded before them.
        from bunco_night.admin.deleted import deleted_page

        again = path("sign-in-again/", sign_in_again, name="sign_in_again")
        deleted = path("deleted/", self.admin_view(deleted_page), name="deleted")
        return [again, deleted, *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def keeping_work(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            lapsed = not self.has_permission(request) and view != self.logout
            return (lapsed and interrupted(request)) or guarded(request, *args, **kwargs)

        return keeping_work
