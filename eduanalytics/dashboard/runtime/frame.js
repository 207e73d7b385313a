// What no page can do from Python: notice another tab's projector switch or a restart, drop a double click,
// keep the browser's history short, and ask before files are forgotten.

const POLL_MILLISECONDS = 1000;
const BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";

// By the second click, the button under the pointer may already be about something else.
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest?.(BUTTONS)) {
    event.stopPropagation();
    event.preventDefault();
  }
}

// Streamlit makes a step of the history for each part of the address that a run writes. Back should undo a
// whole click or key press, so the later writes of one take the place of its first.
function keepOneStepPerAction() {
  const push = history.pushState.bind(history);
  let hasActed = false;
  for (const action of ["click", "keydown", "drop"]) addEventListener(action, () => (hasActed = true), true);
  addEventListener("popstate", () => (hasActed = false));
  history.pushState = (state, title, address) => {
    const isStep = hasActed && new URL(address, location.href).href !== location.href;
    if (!isStep) return history.replaceState(state, title, address);
    hasActed = false;
    push(state, title, address);
  };
}

let shown, reported, report;

function askBeforeLeaving(event) {
  if (document.querySelector(".st-key-files-wait")) event.preventDefault();
}

function bookmark() {
  return document.querySelector("[class*=st-key-bookmark-]")?.className.match(/st-key-bookmark-(\S+)/)[1] ?? "";
}

async function followServer() {
  const reply = await fetch(`/tab?visit=${shown.visit}${shown.guest ? "&guest" : ""}`).catch(() => null);
  const state = await reply?.json().catch(() => null);
  if (!state) return;
  // A server that has forgotten this tab, after a restart or a sleep, would ignore its next click or file.
  if (!state.known) report("resumed", { bookmark: bookmark() });
  else if (state.projector === shown.projector) reported = undefined;
  else if (state.projector !== null && state.projector !== reported) report("switched", (reported = state.projector));
}

export default function ({ data, setTriggerValue }) {
  if (!shown) {
    addEventListener("click", dropSecondClick, true);
    addEventListener("beforeunload", askBeforeLeaving);
    keepOneStepPerAction();
    addEventListener("visibilitychange", followServer);
    setInterval(followServer, POLL_MILLISECONDS);
  }
  [shown, report] = [data, setTriggerValue];
}
