"""What a person does on a page."""

from contextlib import contextmanager

from playwright.sync_api import expect

KEY = "the-operators-key"
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = (375, 740)


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def control(page, path):
    return page.locator(f'[name="{path}"]')


def drop(page, name, text):
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def shows(page, status):
    """The verdict of the form as it now is."""
    expect(page.locator(":not(.stale) > .verdict")).to_contain_text(status)


def is_drawn(page, name):
    expect(page.locator(".viewer:not(.stale)").get_by_alt_text(name)).to_be_visible()


@contextmanager
def held_back(page, url):
    """Requests to that address get no answer until the block has ended."""
    held, is_open = [], False
    page.route(url, lambda route: route.continue_() if is_open else held.append(route))
    yield
    is_open = True
    for route in held:
        route.continue_()
