"""The dashboard in real Chromium, with a real device beside it."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, browsing, fits_its_width

expect.set_options(timeout=30_000)


def test_a_wearer_pairs_syncs_searches_corrects_chats_and_forgets(cloud, lapel, lapel_cloud):
    lapel_cloud("invite", "ada")
    with browsing(lapel_cloud("login", "ada")["link"]) as page:

        def go(name):
            page.get_by_role("link", name=name).first.click()

        def press(name):
            page.get_by_role("button", name=name).first.click()

        go("Pair a device")
        press("Pair a device")
        lapel("pair", page.get_by_text("lapel pair lapel1:").inner_text().split()[-1])

        go("Memories")
        expect(page.get_by_text("Your days will appear here")).to_be_visible()
        page.evaluate("window.neverReloaded = true")
        lapel("remember", "I left the spare keys in the blue bowl.")
        lapel("remember", "Maya's email is maya@example.org.")
        lapel("remember", "The sign said <script>window.obeyed = true</script>")
        lapel("sync", "--wait")
        expect(page.get_by_text("The sign said <script>")).to_be_visible()
        assert page.evaluate("[window.neverReloaded, window.obeyed]") == [True, None]

        page.keyboard.press("/")
        page.keyboard.type("where are my keys\n")
        page.wait_for_url("**/search?*")
        page.get_by_label("Type").select_option("episodic")
        press("Search")
        go("blue bowl")
        go("Correct")
        page.get_by_label("Summary").fill("I left the spare keys in the green vase.")
        press("Save the correction")
        expect(page.locator("#history")).to_contain_text("blue bowl")
        lapel("sync", "--wait")
        assert "green vase" in lapel("ask", "Where did I leave the spare keys?")["answer"]

        go("Chat")
        for question, answer in (
            ("What is Maya's email?", "email on your device"),
            ("Where did I leave the spare keys?", "green vase"),
        ):
            page.get_by_label("Question").fill(question)
            page.keyboard.press("Enter")
            expect(page.locator("[aria-busy=false] .answer").last).to_contain_text(answer)
        with page.expect_popup() as opened:
            go("green vase")
        page.goto(opened.value.url)

        go("Forget")
        press("Forget for good")
        expect(page.get_by_role("status")).to_contain_text("Forgot")
        lapel("sync", "--wait")
        assert not re.search("bowl|vase", lapel.run("export").stdout)

        page.set_viewport_size(PHONE)
        for name in ("Facts", "Procedures", "Documents", "Meetings", "Chat", "Sync", "Privacy"):
            go(name)
            page.wait_for_url(f"**/{name.lower()}")
            assert fits_its_width(page), name
        page.get_by_role("button", name="Sign out", exact=True).click()
        expect(page.get_by_text("You are signed out.")).to_be_visible()
