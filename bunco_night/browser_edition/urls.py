from django.urls import path

from bunco_night import urls as laptop
from bunco_night.browser_edition import views
from bunco_night.urls import handler400, handler403, handler404, handler500  # noqa: F401

urlpatterns = [
    *laptop.urlpatterns,
    path("device/", views.device, name="device"),
    path("device/<token:token>/saved/", views.last_saved, name="last-saved"),
    path("device/<token:token>/save/", views.save_file, name="save-file"),
    path("device/<token:token>/next-step/", views.next_step, name="next-step"),
]
