"""Follows lessons' web pages in Chromium, by keyboard at a laptop's width and by touch at a phone's."""
import json
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

LARGEST_PAGE = 10_000_000
STATE = """
const text = (id) => document.getElementById(id).checkVisibility() ? document.getElementById(id).textContent : "";
const stage = document.getElementById("stage");
return {place: [document.getElementById("chapter").selectedIndex, Number(document.getElementById("scrubber").value)],
        heading: text("heading"), words: text("page") || text("sides"), ask: text("ask"), answer: text("answer"),
        overflows: stage.scrollWidth > stage.clientWidth || document.body.scrollWidth > innerWidth};
"""


def open_browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


def press(browser, key):
    browser.find_element(By.TAG_NAME, "body").send_keys(key)


def tap(browser, button):
    box = browser.find_element(By.ID, button).rect
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def follow(browser, page, is_phone):
    width, height = (390, 844) if is_phone else (1366, 680)
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone})
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
    browser.get_log("performance")
    browser.get(page.as_uri())
    WebDriverWait(browser, 30, 0.05).until(lambda _: browser.find_elements(By.CSS_SELECTOR, "#page dd"))

    def use(button, key):
        tap(browser, button) if is_phone else press(browser, key)
        return browser.execute_script(STATE)

    seen = [browser.execute_script(STATE)]
    while (state := use("next-key", Keys.PAGE_DOWN))["place"] != seen[-1]["place"]:
        assert state["heading"] and state["words"] and not state["overflows"], state
        seen.append(state)
        if len(seen) % 15 == 0:
            browser.save_screenshot(f"{page.stem}-{width}-{len(seen)}.png")
    assert seen[-1]["place"][0] == len(browser.find_elements(By.CSS_SELECTOR, "#chapter option")) - 1
    questions = [state for state in seen if state["ask"]]
    assert questions, "no question was asked"
    for asked, answered in zip(questions[::2], questions[1::2], strict=True):
        assert asked["ask"] == answered["ask"] and asked["answer"] != answered["answer"]

    before = use("back", Keys.ARROW_LEFT)["place"]
    assert before == [seen[-1]["place"][0], seen[-1]["place"][1] - 1]
    use("back", Keys.ARROW_LEFT)
    browser.execute_script('document.getElementById("speed").value = "60"')
    use("play", Keys.SPACE)
    time.sleep(0.2)
    assert browser.execute_script(STATE)["place"] == seen[-1]["place"], "it did not play to the end"
    use("open-glossary", "g")
    assert browser.find_element(By.CSS_SELECTOR, "#glossary dt").is_displayed()

    assert not browser.get_log("browser"), "the console is not empty"
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {url for url in requests if not url.startswith("data:")} == {page.as_uri()}, requests
    return seen


def main():
    with open_browser() as browser:
        for page in (Path(name).resolve() for name in sys.argv[1:]):
            assert page.stat().st_size < LARGEST_PAGE, page
            laptop, phone = follow(browser, page, False), follow(browser, page, True)
            assert laptop == phone
            if page.stem == "markup":
                assert "</script><img src=x>" in laptop[0]["words"]
            print(f"{page.name}: {page.stat().st_size} bytes, {len(laptop)} key steps")


main()
