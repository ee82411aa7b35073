"""Real Chromium, which may talk only to the site under test."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.support.programs import need

DESKTOP = {"width": 1280, "height": 860}
PHONE = {"width": 390, "height": 844}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def browsing(link, **options):
    """A page, signed in by the link. A script error or a breach of the site's policy fails it."""
    program, faults = need("chromium"), []

    def check_request(request):
        if urlsplit(request.url).netloc != urlsplit(link).netloc:
            faults.append(request.url)

    def check_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        page = browser.new_context(**{"viewport": DESKTOP, **options}).new_page()
        page.on("request", check_request)
        page.on("console", check_message)
        page.on("pageerror", faults.append)
        page.goto(link)
        page.get_by_role("button", name="Sign out", exact=True).wait_for()
        yield page
        browser.close()
    assert not faults


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
