"""The host's pages and buttons, as plain text."""

from html import unescape

from django.utils.html import strip_tags


def page(client, evening, path=""):
    html = client.get(f"/console/{evening.party.host_token}/{path}").text
    return " ".join(unescape(strip_tags(html)).split())


def press(client, evening, name, **values):
    return client.post(f"/console/{evening.party.host_token}/do/{name}/", values)
