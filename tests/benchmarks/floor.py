"""The least that Django can do for a tap: insert one row, and push a small fragment.

It has the product's uvicorn options, thread pool and database settings, but no middleware, no
other app and no rules. A tap goes to one table's streams, and a bell to all of them.
"""

import asyncio
import sys
from collections import defaultdict

import django
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection, models
from django.http import HttpResponse
from django.urls import path

from bunco_night.hosting import server
from bunco_night.settings import DATABASES

settings.configure(DATABASES=DATABASES, ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"])
django.setup()

queues = defaultdict(set)


class Row(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "floor"

    def __str__(self):
        return self.text


def write(request, table):
    row = Row.objects.create(text=request.body.decode())
    request.META["asgi.scope"]["loop"].call_soon_threadsafe(push, table, row.pk)
    return HttpResponse("{}", headers={"Content-Length": 2})


def push(table, number):
    event = f"data: <p>{'Tap' if table else 'Bell'} {number}</p>\n\n".encode()
    for audience in [queues[table]] if table else queues.values():
        for queue in audience:
            queue.put_nowait(event)


urlpatterns = [path("write/<int:table>/", write)]
view = WSGIMiddleware(get_wsgi_application(), workers=server.DJANGO_THREADS)


async def application(scope, receive, send):
    if not scope.get("path", "").startswith("/live/"):
        return await view({**scope, "loop": asyncio.get_running_loop()}, receive, send)
    queue, event = asyncio.Queue(), b"data: hello\n\n"
    queues[int(scope["path"].split("/")[2])].add(queue)
    await send({"type": "http.response.start", "status": 200, "headers": []})
    while True:
        await send({"type": "http.response.body", "body": event, "more_body": True})
        event = await queue.get()


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    server.run("__main__:application", "127.0.0.1", int(sys.argv[1]), workers=1)
