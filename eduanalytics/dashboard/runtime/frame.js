// What no page can do from Python: notice another tab's projector switch or a restart, drop a double click,
// keep the browser's history short, keep what is typed, and ask before it or files are forgotten.

const POLL_MILLISECONDS = 1000;
const BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";
const FORM_BOXES = ".stForm .stElementContainer[class*=st-key-] :is(.stTextInput input, .stTextArea textarea)";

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

// A box sends its text when it loses the focus, and Escape would remove it from the page first.
function leaveBoxBeforeClosing({ key, target }) {
  if (key === "Escape" && target.matches(".stTextInput input, .stTextArea textarea, .stNumberInput input")
    && target.closest("[data-testid=stPopoverBody]")) target.blur();
}

const drafts = new Map();
const keyOf = (part) => part?.closest(".stElementContainer").className.match(/st-key-\S+/)[0];
// A sample and its copies have the same keys.
const nameOf = (box) => [keyOf(box), new URLSearchParams(location.search).get("course"), shown.projector].join();
const lastStep = () => keyOf(document.querySelector("[class*=st-key-Undo-]"));

// Python hears nothing of a form until it is sent, and Streamlit empties one that a run has not drawn.
function keepDrafts() {
  const met = new WeakSet(), sent = new Map();
  const send = (part) => part?.closest(".stForm")?.querySelectorAll(FORM_BOXES).forEach((box) => sent.set(nameOf(box), [box, lastStep()]));
  addEventListener("input", ({ target }) => {
    if (!target.matches(FORM_BOXES)) return;
    met.add(target);
    sent.delete(nameOf(target));
    drafts.set(nameOf(target), target.value);
  }, true);
  addEventListener("click", ({ target }) => send(target.closest?.(".stFormSubmitButton button")), true);
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (key === "Enter" && target.matches(FORM_BOXES) && (target.matches("input") || ctrlKey || metaKey)) send(target);
  }, true);
  new MutationObserver(() => {
    // What was sent may be refused. It was taken if the history has moved on, or Python has emptied its box.
    for (const [name, [box, step]] of sent) {
      if (step !== lastStep() || !box.value) [drafts, sent].forEach((kept) => kept.delete(name));
    }
    for (const box of drafts.size ? document.querySelectorAll(FORM_BOXES) : []) {
      if (met.has(box) || !drafts.has(nameOf(box))) continue;
      // React ignores a value that is set on the element itself.
      Reflect.set(Object.getPrototypeOf(box), "value", drafts.get(nameOf(box)), box);
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }).observe(document.body, { childList: true, subtree: true });
}

function askBeforeLeaving(event) {
  const isTyping = [...document.querySelectorAll(FORM_BOXES)].some((box) => drafts.get(nameOf(box)));
  if (isTyping || document.querySelector(".st-key-files-wait")) event.preventDefault();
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
    addEventListener("keydown", leaveBoxBeforeClosing, true);
    keepDrafts();
    keepOneStepPerAction();
    addEventListener("visibilitychange", followServer);
    setInterval(followServer, POLL_MILLISECONDS);
  }
  [shown, report] = [data, setTriggerValue];
}
