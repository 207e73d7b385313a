def paste(page, text):
    """Paste into a page's box, which leads to the Add files page."""
    next(box for box in page.text_area if "paste" in box.label).set_value(text)
    next(button for button in page.button if button.label == "Read the pasted text").click().run()
    assert not page.exception, page.exception[0].stack_trace
    return page
