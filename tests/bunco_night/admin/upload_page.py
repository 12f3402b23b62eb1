from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


class Upload:
    """The guest-list page, which sends the file again with whatever the last preview holds."""

    def __init__(self, client, party):
        self.client, self.party, self.held = client, party, {}
        self.url = reverse("admin:upload_guests", args=[party.pk])

    def preview(self, content, **fields):
        file = SimpleUploadedFile(
            "upload", content.encode() if isinstance(content, str) else content
        )
        response = self.client.post(self.url, {"file": file, **self.held, **fields})
        if "HX-Redirect" not in response:
            self.page, self.held = BeautifulSoup(response.text, "html.parser"), {}
            for box in self.page.select("input[type=hidden], input[checked]"):
                self.held.setdefault(box["name"], []).append(box.get("value", "on"))
            for option in self.page.select("option[selected]"):
                self.held[option.parent["name"]] = [option["value"]]
        return response

    def apply(self, content, *choices):
        """Choose the file, make each choice in turn, and click the button."""
        self.held = {}
        for fields in ({}, *choices):
            self.preview(content, **fields)
        assert "HX-Redirect" in self.preview(content, add="yes"), self.page.text

    @property
    def changes(self):
        return {
            section.h2.text.rpartition(" (")[0]: [line.text for line in section.select("li")]
            for section in self.page.select("section")
        }

    @property
    def names(self):
        return [guest.name for guest in self.party.guests.all()]
