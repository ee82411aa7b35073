"""The dashboard as a browser without scripts meets it."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import requests

from lapel_cloud.service.signing_in import make_link


def link_for(cloud, user="ada"):
    return make_link(cloud, cloud.ledger.accounts.find(user))


def words_of(response):
    """What a reader sees, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Visit:
    """Signed in by a link."""

    def __init__(self, link):
        address = urlsplit(link)
        self.origin = f"{address.scheme}://{address.netloc}"
        self.browser = requests.Session()
        self.browser.trust_env = False
        self.signed_in = self.post("/sign-in", code=parse_qs(address.query)["code"][0], csrf="")

    def get(self, path, **query):
        return self.browser.get(self.origin + path, params=query, timeout=60)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, words_of(response)
        return words_of(response)

    def post(self, path, /, **fields):
        if "csrf" not in fields:
            fields["csrf"] = re.search(r'name="csrf" value="(\w+)"', self.get("/sign-in").text)[1]
        return self.browser.post(self.origin + path, data=fields, timeout=60)
