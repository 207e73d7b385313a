// Draws what cards.py sends. Students' text only ever becomes text nodes.

const drawn = new WeakMap();

// A real button would not wrap across lines as the text around it does.
function clickable(node, title, onclick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  return Object.assign(node, { role: "button", tabIndex: 0, title, onclick, onkeydown });
}

function segment(part, position, canMerge, mode, send) {
  const runs = part.runs.map(([text, marked, offset], at) => {
    const run = element(marked ? "mark" : "span", {}, text);
    if (offset === null || at === 0) return run;
    return clickable(run, "Start a new segment here", () => send({ part: position, offset }));
  });
  const className = `segment shade${position % 2}`;
  const node = element("span", { className }, ...(runs.length ? runs : [element("i", {}, "No answer")]));
  if (mode === "choose") clickable(node, "Grade this answer", () => send({ part: position }));
  const merge = element("button", {
    className: "merge", title: "Merge with the segment before", ariaLabel: "Merge",
    onclick: () => send({ part: position, offset: part.runs[0][2] }),
  }, "‹ merge");
  return [part.lead, ...(canMerge ? [merge] : []), node, ...part.chips.map(chip)];
}

function chip([points, text]) {
  return element("span", { className: "chip" }, element("b", {}, points), text && ` ${text}`);
}

function card(data, mode, sendEvent) {
  const send = (event) => sendEvent({ card: data.id, ...event });
  const isOpen = (part) => part?.runs.length > 0 && part.runs[0][2] !== null;
  const text = data.parts.flatMap((part, at) => segment(part, at, isOpen(part) && isOpen(data.parts[at - 1]), mode, send));
  const header = element("header", {}, element("b", {}, data.title), element("span", {}, data.note));
  if (data.share !== null) header.append(element("meter", { value: data.share, ariaLabel: data.title }));
  const buttons = data.actions.map((action) => element("button", { onclick: () => send({ action }) }, action));
  return element("article", {}, header, element("p", { dir: "auto" }, ...text, ...data.chips.map(chip)), element("footer", {}, ...buttons));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const signature = JSON.stringify(data);
  let view = drawn.get(parentElement);
  if (view?.signature !== signature) {
    view?.root.remove();
    const cards = data.cards.map((one) => card(one, data.mode, (event) => view.send("event", event)));
    view = { signature, root: element("div", { className: `cards ${data.style} ${data.mode}` }, ...cards) };
    // By a double click's second half, another card may be under the pointer.
    view.root.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    parentElement.append(view.root);
    drawn.set(parentElement, view);
  }
  view.send = setTriggerValue;
}
