// Draws what heatmap.py sends. While only ratings change, the table is kept and its cells are repainted.

const RATINGS = ["no mark", "good", "average", "weak"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const drawn = new WeakMap();

function legend(data) {
  const swatch = (className, text) => element("span", { className: `swatch ${className}` }, text);
  return element("div", { className: "legend" },
    ...[1, 2, 3, 0].map((code) => swatch(`r${code} firm`, `${data.symbols[code]} ${RATINGS[code]}`)),
    swatch("r1", "pale: tentative"),
    element("span", { className: "hint" }, "Click a heading or a cell."));
}

function pager(page, field, noun, move) {
  const last = Math.min(page.first + page.size, page.total);
  const step = (text, first, name) => element("button", {
    id: `${field}-${name}`, ariaLabel: `${name} ${noun}`, disabled: first < 0 || first >= page.total,
    onclick: () => move({ [field]: first }),
  }, text);
  const number = (value) => value.toLocaleString("en");
  return element("div", { className: "pager", hidden: page.total <= page.size },
    step("‹", page.first - page.size, "Previous"),
    `${number(page.first + 1)}–${number(last)} of ${number(page.total)} ${noun}`,
    step("›", page.first + page.size, "Next"));
}

// Names lie flat where there is room, then stand upright, and past that give way to a grid of dots.
function headingStyle({ labels }) {
  const longest = Math.max(...labels.map((label) => label.length));
  if (labels.length <= 12 && longest * labels.length <= 480) return "flat";
  return longest <= 40 ? "upright" : "dotted";
}

function dotRows(data) {
  return [...new Set(data.skills.flat())].map((skill) => element("tr", { className: "dots", ariaHidden: "true" },
    element("th", { className: "name", colSpan: 2, title: skill }, skill),
    ...data.skills.map((skills) => element("td", {}, skills.includes(skill) ? "●" : ""))));
}

function headings(data, move) {
  const heading = (text, by, className) => {
    const sorted = data.by === by;
    const descending = sorted ? !data.descending : by === "overall";
    const label = element("span", {}, text);
    const button = element("button", { id: `sort-${by}`, title: text, ariaLabel: text, onclick: () => move({ by, descending, row: 0 }) },
      label, element("i", {}, sorted ? (data.descending ? "↓" : "↑") : ""));
    const ariaSort = sorted ? (data.descending ? "descending" : "ascending") : null;
    return element("th", { className, scope: "col", ariaSort }, button);
  };
  return element("tr", {}, heading("Student", "name", "name"), heading("Overall", "overall", "overall"),
    ...data.labels.map((label, j) => heading(label, data.columnPage.first + j, "set")));
}

function miniature(data, move) {
  const { first, size, total } = data.rowPage;
  const canvas = element("canvas", {
    onclick: (event) => move({ row: Math.max(0, Math.floor(event.offsetY / canvas.clientHeight * total)) }),
  });
  const window = element("div", { className: "window" });
  window.style.top = `${100 * first / total}%`;
  window.style.height = `${100 * Math.min(size, total - first) / total}%`;
  const sampled = data.miniature[0].length < total ? ", evenly sampled" : "";
  const row = element("tr", { className: "miniature", hidden: total <= size },
    element("th", { className: "name", colSpan: 2 }, element("b", {}, "The whole class"),
      element("p", {}, `${total.toLocaleString("en")} students in this order${sampled}. Click to jump.`)),
    element("td", { colSpan: data.labels.length }, element("div", {}, canvas, window)));
  return { row, canvas };
}

function build(data, send) {
  const move = (change) => send("move", change);
  const cells = data.rows.map((row) => data.labels.map((_, j) => element("td", {
    role: "gridcell", tabIndex: -1, onclick: () => send("cell", { row, column: data.columnPage.first + j }),
  })));
  cells[0][0].tabIndex = 0;
  const onkeydown = (event) => {
    const [i, j] = [event.target.parentNode.sectionRowIndex, event.target.cellIndex - 2];
    if (event.key in ARROWS) cells[i + ARROWS[event.key][0]]?.[j + ARROWS[event.key][1]]?.focus();
    else if (event.key === "Enter" || event.key === " ") event.target.click();
    else return;
    event.preventDefault();
  };
  const rows = data.names.map((name, i) => element("tr", {},
    element("th", { className: "name", scope: "row", title: `${name} ${data.ids[i]}` }, name),
    element("td", { className: "overall" }, data.overall[i] === null ? "–" : `${data.overall[i]}%`),
    ...cells[i]));
  const { row, canvas } = miniature(data, move);
  const style = headingStyle(data);
  const table = element("table", { role: "grid", ariaLabel: "Ratings of students by skill set" },
    element("thead", {}, headings(data, move), ...(style === "dotted" ? dotRows(data) : []), row),
    element("tbody", { onkeydown }, ...rows));
  table.style.setProperty("--columns", data.labels.length);
  const root = element("div", { className: `heatmap ${style}` },
    element("div", { className: "bar" }, legend(data), pager(data.columnPage, "column", "skill sets", move),
      pager(data.rowPage, "row", "students", move)),
    element("div", { className: "scroller" }, table));
  data.colours.forEach((colour, code) => root.style.setProperty(`--r${code}`, colour));
  return { root, cells, canvas };
}

function paint({ cells, canvas }, data) {
  cells.forEach((row, i) => row.forEach((cell, j) => {
    const [code, firm, percent, marked] = ["codes", "firm", "percent", "marked"].map((name) => data[name][i][j]);
    const [raw = percent, low, high] = data.working.map((table) => table[i][j]);
    const plain = data.byPoints ? `${Math.round(raw)}%` : `${Math.round(raw * marked / 100)}/${marked}`;
    const share = data.working.length ? `${Math.round(percent)}%` : plain;
    const likely = high === undefined ? "" : `, likely ${Math.round(low)}–${Math.round(high)}%`;
    const behind = data.working.length ? ` (from ${plain}${likely})` : "";
    const className = `r${code} ${firm || !code ? "firm" : ""}`;
    const text = data.symbols[code] + (code ? share : "");
    const rating = code ? `${RATINGS[code]}, ${share}${behind}, ${firm ? "firm" : "tentative"}` : RATINGS[code];
    const title = `${data.names[i]}\n${data.labels[j]}: ${rating}`;
    if (cell.className !== className || cell.title !== title) Object.assign(cell, { className, textContent: text, title });
  }));
  Object.assign(canvas, { width: data.miniature.length, height: data.miniature[0].length });
  const pen = canvas.getContext("2d");
  data.miniature.forEach((column, x) => [...column].forEach((code, y) => {
    pen.fillStyle = data.colours[code];
    pen.fillRect(x, y, 1, 1);
  }));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const { codes, firm, percent, marked, working, miniature: _, ...frame } = data;
  const signature = JSON.stringify(frame);
  let view = drawn.get(parentElement);
  if (view?.signature !== signature) {
    const focused = parentElement.activeElement?.id;
    view?.root.remove();
    view = { ...build(data, (name, value) => view.send(name, value)), signature };
    parentElement.append(view.root);
    drawn.set(parentElement, view);
    if (focused) parentElement.getElementById(focused)?.focus({ preventScroll: true });
  }
  view.send = setTriggerValue;
  paint(view, data);
}
