// Draws the page of rows that table.py sends. A click names a row by its label, never by its place.

const STEPS = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" };
const drawn = new WeakMap();

function heading(column, j, { by, descending }, send) {
  const sorted = column.name === by;
  const arrow = element("i", { ariaHidden: "true" }, sorted ? (descending ? "↓" : "↑") : "");
  return element("th", {
    scope: "col", className: column.isNumber ? "number" : "", ariaSort: sorted ? (descending ? "descending" : "ascending") : null,
  }, element("button", { id: `sort-${j}`, title: column.help, onclick: () => send("sort", column.name) }, column.heading, arrow));
}

function row(data, i, send) {
  const [first, ...others] = data.columns;
  const label = data.labels[i];
  const cell = (column) => {
    const node = element("td", { className: column.isNumber ? "number" : "" }, column.cells[i]);
    if (column.bars) node.style.setProperty("--bar", `${100 * column.bars[i]}%`);
    return node;
  };
  // The list is one stop for Tab, and the arrows move within it.
  const name = data.opens ? element("button", { id: `row-${i}`, tabIndex: i ? -1 : 0 }, first.cells[i]) : first.cells[i];
  return element("tr", { ariaCurrent: label === data.chosen ? "true" : null, onclick: data.opens ? () => send("row", label) : null },
    element("th", { scope: "row" }, name), ...others.map(cell));
}

function moveFocus(event) {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  event.target.closest("tr")[STEPS[event.key]]?.querySelector("button").focus();
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!drawn.has(parentElement)) {
    drawn.set(parentElement, { root: parentElement.appendChild(element("div", { className: "list", role: "group", tabIndex: 0 })) });
  }
  const view = drawn.get(parentElement);
  const [signature, rows] = [JSON.stringify(data), JSON.stringify([data.labels, data.order])];
  const send = (name, value) => view.send(name, value);
  view.send = setTriggerValue;
  if (view.signature === signature) return;
  const focused = parentElement.activeElement?.id;
  view.root.ariaLabel = data.alt;
  view.root.style.maxHeight = `${data.height}px`;
  view.root.replaceChildren(element("table", { className: data.opens ? "opens" : "", ariaLabel: data.alt },
    element("thead", {}, element("tr", {}, ...data.columns.map((column, j) => heading(column, j, data.order, send)))),
    element("tbody", { onkeydown: moveFocus }, ...data.labels.map((_, i) => row(data, i, send)))));
  if (view.rows !== rows) view.root.scrollTop = 0;
  if (focused) parentElement.getElementById(focused)?.focus({ preventScroll: true });
  Object.assign(view, { signature, rows });
}
