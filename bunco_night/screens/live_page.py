from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.announcements import announcements


def live_page(
    request: HttpRequest, template: str, scene: Scene, screen: Screen, **context: Any
) -> HttpResponse:
    """A page that arrives filled in with the same parts that its stream will keep fresh."""
    parts = {part.id: part.html for part in (*announcements(scene.night), *screen.parts(scene))}
    return render(
        request, template, {"party": scene.party, "screen": screen, "parts": parts, **context}
    )
