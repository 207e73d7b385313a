// Two things that no page can do from Python: notice another tab's projector switch, and drop a double click.

const POLL_MILLISECONDS = 1000;
const BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";

// By the second click, the button under the pointer may already be about something else.
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest?.(BUTTONS)) {
    event.stopPropagation();
    event.preventDefault();
  }
}

let shown, reported, report;

async function followProjector() {
  const reply = await fetch(`/projector${shown.guest ? "?guest" : ""}`).catch(() => null);
  const isOn = await reply?.json().catch(() => undefined);
  if (isOn === shown.projector) reported = undefined;
  else if (typeof isOn === "boolean" && isOn !== reported) report("switched", (reported = isOn));
}

export default function ({ data, setTriggerValue }) {
  if (!shown) {
    addEventListener("click", dropSecondClick, true);
    addEventListener("visibilitychange", followProjector);
    setInterval(followProjector, POLL_MILLISECONDS);
  }
  [shown, report] = [data, setTriggerValue];
}
