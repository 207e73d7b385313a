"""The threshold control under a mouse, a finger and the keyboard."""

from playwright.sync_api import expect

from tests.driving import choose, click, go_to, new_tab, settle, visit

# Until `release()`, nothing that the server says reaches the page. While `losing`, no request leaves it.
HOLD_REPLIES = """
window.held = null; window.requests = 0; window.losing = false;
window.release = () => { const replies = held; held = null; replies.forEach((deliver) => deliver()); };
window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", (event) => {
      if (!held) return;
      event.stopImmediatePropagation();
      held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
    });
  }
  send(request) { requests++; if (!losing) super.send(request); }
};
"""


def handle(tab, name):
    return tab.get_by_role("slider", name=name)


def point(tab, percent):
    box = tab.locator(".ratings .track").bounding_box()
    return box["x"] + box["width"] * percent / 100, box["y"]


def drag(tab, start, end):
    tab.mouse.move(*point(tab, start))
    tab.mouse.down()
    tab.mouse.move(*point(tab, end), steps=8)


def bar(tab):
    return tab.get_by_test_id("stBottom")


def test_the_page_follows_a_held_handle_and_the_last_value_is_never_lost(tab, server):
    tab.add_init_script(HOLD_REPLIES)
    visit(tab, server.url + "skills")
    heatmap = tab.get_by_role("grid")
    before = heatmap.inner_text()
    drag(tab, 75, 55)
    expect(bar(tab)).to_contain_text("good 55%")
    expect(heatmap).not_to_have_text(before, use_inner_text=True)

    settle(tab)
    tab.evaluate("held = []; requests = 0")
    tab.mouse.move(*point(tab, 90), steps=8)
    assert tab.evaluate("requests") == 1
    tab.mouse.up()
    tab.get_by_role("button", name="Keep", exact=True).click()
    tab.evaluate("release()")
    expect(tab.get_by_role("button", name="Undo")).to_be_visible()
    expect(bar(tab)).to_be_hidden()
    expect(handle(tab, "Good")).to_have_value("90")
    click(tab, "Undo")
    expect(handle(tab, "Good")).to_have_value("75")

    tab.evaluate("held = []")
    drag(tab, 30, 45)
    tab.mouse.up()
    tab.get_by_role("link", name="Overview", exact=True).click()
    tab.evaluate("release()")
    expect(tab.get_by_role("heading", name="Skills", exact=True)).to_be_hidden()
    expect(bar(tab)).to_contain_text("weak 45%")
    settle(tab)
    for exam, weak in (("Midterm", "30"), ("Final", "45")):
        choose(tab, "Exam", exam)
        expect(handle(tab, "Weak")).to_have_value(weak)
    go_to(tab, "Skills")
    click(tab, "Reset")
    expect(handle(tab, "Weak")).to_have_value("30")

    tab.evaluate("losing = true; requests = 0")
    handle(tab, "Weak").press("PageUp")
    tab.wait_for_function("requests")
    tab.evaluate("losing = false")
    for page in ("Add files", "Overview"):
        go_to(tab, page)
    expect(bar(tab)).to_contain_text("weak 40%")


def test_keys_and_a_finger_move_the_handles_and_more_rules_leaves_keep_in_reach(browser, server):
    tab = new_tab(browser, has_touch=True, viewport={"width": 1024, "height": 768})
    visit(tab, server.url + "skills")
    for name, key, value in (
        ("Good", "End", 100),
        ("Good", "PageDown", 90),
        ("Weak", "Home", 0),
        ("Weak", "ArrowUp", 1),
        ("Weak", "End", 89),
        ("Pass mark", "PageUp", 60),
    ):
        handle(tab, name).press(key)
        expect(handle(tab, name)).to_have_attribute("aria-valuetext", f"{value}%")
    expect(bar(tab)).to_contain_text("good 90%, weak 89%, pass mark 60%")

    screen = tab.context.new_cdp_session(tab)
    for kind, *percents in (("touchStart", 89), ("touchMove", 60), ("touchMove", 20), ("touchEnd",)):
        points = [dict(zip("xy", point(tab, percent), strict=True)) for percent in percents]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(bar(tab)).to_contain_text("good 90%, weak 20%")

    tab.get_by_text("More rules").click()
    tab.get_by_text("Count points instead").click()
    expect(handle(tab, "Pass mark")).to_be_disabled()
    click(tab, "Keep")
    expect(bar(tab)).to_be_hidden()
    tab.context.close()
