from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.models import Party


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy or a monitor. Anyone can ask, so it gives no details."""
    try:
        Party.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
