from tests.driving import visit

PLOTLY = "performance.getEntriesByType('resource').find((file) => file.name.includes('PlotlyChart'))"
NOTE_CONNECTION = """window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); window.connected ??= performance.now(); }
}"""


def test_plotly_is_loaded_before_a_chart_page_connects_and_after_another_is_drawn(server, tab):
    tab.add_init_script(NOTE_CONNECTION)
    visit(tab, server.url + "skills")
    assert tab.evaluate(f"{PLOTLY}.responseEnd < connected")
    visit(tab, server.url)
    tab.wait_for_function(PLOTLY)
    assert tab.evaluate(f"{PLOTLY}.startTime > connected")
    assert tab.locator(".js-plotly-plot").count() == 0
