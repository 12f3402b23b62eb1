"""An empty Django project with one view, which stores a row. The benchmark builds it."""

import os
from pathlib import Path

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, models
from django.http import HttpResponse
from django.urls import path
from gateway import Gateway

DATA = os.environ["BUNCO_DATA_DIR"]
DATABASE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": f"{DATA}/floor.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"},
}
# Its button and its line of unsent taps are named as a pad's are.
PAGE = """<!DOCTYPE html><main><button id="key-1-one">Tap</button><p id="unsent"></p></main><script>
document.querySelector("button").onclick = async () => {
  unsent.textContent = "1 unsent";
  await (await fetch("", { method: "POST", body: "one" })).json();
  unsent.textContent = "";
};
</script>"""

settings.configure(DATABASES={"default": DATABASE}, ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"])
django.setup()


class Row(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "floor"

    def __str__(self):
        return self.text


def view(request):
    if request.method != "POST":
        return HttpResponse(PAGE)
    Row.objects.create(text=request.body.decode())
    return HttpResponse("{}")


urlpatterns = [path("", view)]


class Server(Gateway):
    def __init__(self):
        Path(DATA).mkdir(exist_ok=True)
        if not connection.introspection.table_names():
            with connection.schema_editor() as editor:
                editor.create_model(Row)
        super().__init__(WSGIHandler(), os.environ["BUNCO_FOLDER_PATH"])

    def tick(self):
        """It has no clocks."""
