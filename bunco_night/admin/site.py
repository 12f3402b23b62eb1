from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


class HostSite(AdminSite):
    site_header = site_title = "Bunco Night"
    site_url = None
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        """A host has come for her parties, not for a list of models."""
        return redirect("admin:tables_party_changelist")
