// Draws what grid.py sends, with the clicks that it has not acknowledged yet laid over it.

const LEGEND = {
  marks: "Marks", who: "Who the student is", maxima: "Maxima or key", headings: "Headings",
  about: "Totals and details", out: "Left out",
};
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const MARGIN = 8;
const sheets = new WeakMap();

// One stop for Tab, and arrow keys from there, since a page has dozens of buttons.
function moveByArrows(buttons, start = buttons[0]) {
  for (const [i, button] of buttons.entries()) {
    button.tabIndex = button === start ? 0 : -1;
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    button.onkeydown = (event) => {
      const next = { Home: 0, End: buttons.length - 1 }[event.key] ?? i + STEPS[event.key];
      if (Number.isNaN(next)) return;
      buttons[next]?.focus();
      event.preventDefault();
    };
  }
}

function roleOf(line, sheet) {
  return sheet.pending.findLast((edit) => edit.axis === line.axis && edit.line === line.line)?.role ?? line.role;
}

function toneOf(role, sheet) {
  return sheet.data.tones[role] ?? "about";
}

// The row's role decides, unless it is a student's, and whatever is left out wins.
function cellTone(row, column) {
  return row === "student" || column === "out" ? column : row;
}

function openMenu(sheet, line, title, opener) {
  const { menu } = sheet;
  const current = roleOf(line, sheet);
  const items = [];
  const groups = Map.groupBy(line.options, (role) => (line.axis === "column" && sheet.data.groups[role]) || "");
  const names = [...groups.keys()].sort((a, b) => !a - !b);
  const item = (role) => {
    const onclick = () => {
      menu.hidePopover();
      opener.focus();
      if (role !== current) sheet.edit({ axis: line.axis, line: line.line, role });
    };
    const button = element("button", { role: "menuitemradio", ariaChecked: String(role === current), onclick },
      element("i", { className: toneOf(role, sheet) }), role);
    items.push(button);
    return button;
  };
  const group = (name) => element("div", { role: "group", ariaLabel: name || "Other" },
    ...(names.length > 1 ? [element("small", {}, name || "Other")] : []), ...groups.get(name).map(item));
  menu.ariaLabel = `${title} holds`;
  menu.replaceChildren(element("b", {}, menu.ariaLabel),
    element("div", { className: names.length > 1 ? "groups" : "" }, ...names.map(group)),
    ...(line.hint ? [element("p", {}, line.hint)] : []));
  menu.showPopover({ source: opener });
  const [at, size] = [opener.getBoundingClientRect(), menu.getBoundingClientRect()];
  const top = at.bottom + size.height + MARGIN < innerHeight ? at.bottom + 2 : at.top - size.height - 2;
  menu.style.top = `${Math.max(MARGIN, top)}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(at.left, innerWidth - size.width - MARGIN))}px`;
  const chosen = items.find((button) => button.ariaChecked === "true") ?? items[0];
  moveByArrows(items, chosen);
  chosen.focus({ preventScroll: true });
}

function build(sheet) {
  const head = (side, word) => sheet.data[side].map(({ label }, i) => {
    const title = `${word} ${label}`;
    const button = element("button", { ariaHasPopup: "menu", onclick: () => openMenu(sheet, sheet.data[side][i], title, button) });
    const cell = element("th", { scope: word === "Row" ? "row" : "col" }, element("div", {}, element("span", {}, label), button));
    return { title, button, cell };
  });
  const [rows, columns] = [head("rows", "Row"), head("columns", "Column")];
  for (const lines of [rows, columns]) moveByArrows(lines.map(({ button }) => button));
  const cells = rows.map(() => columns.map(() => element("td")));
  sheet.scroller.replaceChildren(element("table", { ariaLabel: "The sheet, with what each row and column holds" },
    element("thead", {}, element("tr", {}, element("td"), ...columns.map(({ cell }) => cell))),
    element("tbody", {}, ...rows.map(({ cell }, i) => element("tr", {}, cell, ...cells[i])))));
  return { rows, columns, cells };
}

function paint(sheet) {
  const { data, view } = sheet;
  const [rows, columns] = ["rows", "columns"].map((side) => data[side].map((line, i) => {
    const role = roleOf(line, sheet);
    const { button, title } = view[side][i];
    Object.assign(button, { textContent: role, className: toneOf(role, sheet), ariaLabel: `${title}: ${role}` });
    return { tone: button.className, axis: line.axis };
  }));
  view.cells.forEach((cells, i) => cells.forEach((cell, j) => {
    const [row, column] = rows[i].axis === "row" ? [rows[i], columns[j]] : [columns[j], rows[i]];
    const text = data.cells[i][j];
    Object.assign(cell, { textContent: text, title: text, className: cellTone(row.tone, column.tone) });
  }));
  const tones = new Set([...rows, ...columns].map(({ tone }) => tone));
  sheet.legend.replaceChildren(element("b", {}, "Click a label to change it."),
    ...Object.keys(LEGEND).filter((tone) => tones.has(tone))
      .map((tone) => element("span", {}, element("i", { className: tone }), LEGEND[tone])));
}

function mount(parent) {
  const sheet = {
    pending: [], count: 0,
    legend: element("div", { className: "legend" }),
    scroller: element("div", { className: "scroller" }),
    menu: element("div", { className: "menu", role: "menu", popover: "auto" }),
    edit(edit) {
      sheet.pending.push({ ...edit, number: ++sheet.count });
      sheet.send("edits", [...sheet.pending]);
      paint(sheet);
    },
  };
  parent.append(element("div", { className: "sheet" }, sheet.legend, sheet.scroller, sheet.menu));
  sheets.set(parent, sheet);
  return sheet;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const sheet = sheets.get(parentElement) ?? mount(parentElement);
  Object.assign(sheet, { data, send: setTriggerValue, count: Math.max(sheet.count, data.seen) });
  sheet.pending = sheet.pending.filter((edit) => edit.number > data.seen);
  const shape = JSON.stringify([data.rows, data.columns].map((lines) => lines.map(({ label }) => label)));
  if (sheet.shape !== shape) Object.assign(sheet, { shape, view: build(sheet) });
  paint(sheet);
}
