// Draws what heatmap.py sends. While only ratings change, the table is kept and its cells are repainted.

const RATINGS = ["no mark", "good", "average", "weak"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// In rem: the names and overall scores together, and the narrowest column that holds a rating.
const MARGIN = 12.6, NARROWEST = 2.7;

function legend(data) {
  const swatch = (className, text) => element("span", { className: `swatch ${className}` }, text);
  return element("div", { className: "legend" },
    ...[1, 2, 3, 0].map((code) => swatch(`r${code} firm`, `${data.symbols[code]} ${RATINGS[code]}`)),
    swatch("r1", "pale: tentative"),
    element("span", { className: "hint" }, "Click a heading or a cell."));
}

function pager(page, noun, turnTo) {
  const last = Math.min(page.first + page.size, page.total);
  const step = (text, place, name) => element("button", {
    id: `${name} ${noun}`.replaceAll(" ", "-"), ariaLabel: `${name} ${noun}`, disabled: place < 0 || place >= page.total,
    onclick: () => turnTo(place),
  }, text);
  const number = (value) => value.toLocaleString("en");
  return element("div", { className: "pager", hidden: page.total <= page.size },
    step("‹", page.first - 1, "Previous"),
    `${number(page.first + 1)}–${number(last)} of ${number(page.total)} ${noun}`,
    step("›", page.first + page.size, "Next"));
}

// Names lie flat where their words fit, then stand upright, and past that give way to a grid of dots.
function fitHeadings(root) {
  const overflows = (name) => name.scrollWidth > name.clientWidth + 2 || name.scrollHeight > name.clientHeight + 2;
  for (const style of ["flat", "upright", "dotted"]) {
    root.dataset.headings = style;
    if (![...root.querySelectorAll(".set span")].some(overflows)) return;
  }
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
  const sampled = data.sampled < total ? ", evenly sampled" : "";
  const row = element("tr", { className: "miniature", hidden: total <= size },
    element("th", { className: "name", colSpan: 2 }, element("b", {}, "The whole class"),
      element("p", {}, `${total.toLocaleString("en")} students in this order${sampled}. Click to jump.`)),
    element("td", { colSpan: data.labels.length }, element("div", {}, canvas, window)));
  return { row, canvas };
}

function build(data, send, turnTo) {
  const move = (change) => send("move", { column: data.columnPage.first, ...change });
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
  const [heads, dots] = [headings(data, move), dotRows(data)];
  const table = element("table", { role: "grid", ariaLabel: "Ratings of students by skill set" },
    element("thead", {}, heads, ...dots, row),
    element("tbody", { onkeydown }, ...rows));
  table.style.setProperty("--columns", data.labels.length);
  const root = element("div", { className: "heatmap" },
    element("div", { className: "bar" }, legend(data), element("div", { className: "pagers" },
      pager(data.rowPage, "students", (row) => move({ row })), pager(data.columnPage, "skill sets", turnTo))),
    element("div", { className: "scroller" }, table));
  data.colours.forEach((colour, code) => root.style.setProperty(`--r${code}`, colour));
  return { root, data, cells, canvas, heads: [...heads.cells].slice(2), dots };
}

function paintCell(cell, data, i, j, code, firm) {
  const [percent, marked] = [data.percent[j][i], data.marked[j][i]];
  const [raw = percent, low, high] = data.working.map((table) => table[j][i]);
  const plain = data.byPoints ? `${Math.round(raw)}%` : `${Math.round(raw * marked / 100)}/${marked}`;
  const share = data.working.length ? `${Math.round(percent)}%` : plain;
  const likely = high === undefined ? "" : `, likely ${Math.round(low)}–${Math.round(high)}%`;
  const behind = data.working.length ? ` (from ${plain}${likely})` : "";
  const rating = code ? `${RATINGS[code]}, ${share}${behind}, ${firm ? "firm" : "tentative"}` : RATINGS[code];
  const text = data.symbols[code] + (code ? share : "");
  cell.className = `r${code} ${firm || !code ? "firm" : ""}`;
  cell.title = `${data.names[i]}\n${data.labels[j]}: ${rating}`;
  if (cell.textContent !== text) cell.textContent = text;
}

// Only the columns and cells that differ from what the table already shows are touched.
function paint(table, ratings, counted) {
  const { data, cells, canvas, painted } = table;
  const isFresh = table.counted !== counted;
  data.labels.forEach((_, j) => {
    const [codes, firm, strip] = [ratings.codes[j], ratings.firm[j], ratings.miniature[j]];
    cells.forEach((row, i) => {
      if (isFresh || codes[i] !== painted.codes[j][i] || firm[i] !== painted.firm[j][i]) {
        paintCell(row[j], data, i, j, +codes[i], +firm[i]);
      }
    });
    if (strip !== painted?.miniature[j]) paintStrip(canvas, j, strip, data.colours);
  });
  Object.assign(table, { painted: ratings, counted });
}

// The columns that Python sent are shown a screenful at a time.
class Heatmap {
  constructor(parent) {
    this.box = parent.appendChild(element("div"));
    const ruler = parent.appendChild(element("div", { className: "ruler" }));
    // Measured only when it changes, since measuring makes the browser lay out the page.
    const measure = () => ({ width: ruler.clientWidth, rem: ruler.clientHeight || 16 });
    this.room = measure();
    new ResizeObserver(() => {
      this.room = measure();
      this.draw();
    }).observe(ruler);
    const listening = new AbortController();
    const listen = (name, react) => addEventListener(`skill-set-${name}`,
      ({ detail }) => (this.box.isConnected ? react(detail) : listening.abort()), { signal: listening.signal });
    listen("pointed", (label) => this.light(label));
    listen("chosen", (label) => this.follow(label));
  }

  update(data, send) {
    const asked = JSON.stringify(data.frame.columns);
    if (asked !== this.asked) Object.assign(this, { asked, column: data.frame.columns.wanted });
    Object.assign(this, { data, send });
    this.draw();
  }

  draw() {
    const { frame: { percent, marked, working, byPoints, ...frame }, ...ratings } = this.data;
    const { first, total } = frame.columns;
    const most = Math.max(1, Math.floor((this.room.width / this.room.rem - MARGIN) / NARROWEST));
    const size = Math.ceil(frame.labels.length / Math.ceil(frame.labels.length / most));
    const pointed = frame.labels.indexOf(this.pointed);
    const start = Math.floor((pointed < 0 ? this.column - first : pointed) / size) * size;
    const cut = (columns) => columns.slice(start, start + size);
    const shares = { percent: cut(percent), marked: cut(marked), working: working.map(cut), byPoints };
    const signature = JSON.stringify([frame, start, size, this.room]);
    if (signature !== this.signature) {
      const [labels, skills] = [cut(frame.labels), cut(frame.skills)];
      const columnPage = { first: first + start, size: labels.length, total };
      this.rebuild({ ...frame, labels, skills, columnPage, sampled: ratings.miniature[0].length });
      this.signature = signature;
    }
    Object.assign(this.table.data, shares);
    const [codes, firm, miniature] = [ratings.codes, ratings.firm, ratings.miniature].map(cut);
    paint(this.table, { codes, firm, miniature }, JSON.stringify(shares));
  }

  rebuild(data) {
    const home = this.box.getRootNode();
    const focused = home.activeElement?.id;
    this.table = build(data, (name, value) => this.send(name, value), (column) => this.turnTo(column));
    Object.assign(this.table.canvas, { width: data.labels.length, height: data.sampled });
    this.box.replaceChildren(this.table.root);
    fitHeadings(this.table.root);
    if (focused) home.getElementById(focused)?.focus({ preventScroll: true });
  }

  turnTo(column) {
    const { columns, labels } = this.data.frame;
    if (column < columns.first || column >= columns.first + labels.length) return this.send("move", { column });
    this.column = column;
    this.draw();
  }

  follow(label) {
    const { columns, labels } = this.data.frame;
    if (labels.includes(label)) this.turnTo(columns.first + labels.indexOf(label));
    else this.send("move", { column: label });
  }

  // A column that is out of sight is shown for as long as its circle is pointed at.
  light(label) {
    this.pointed = label;
    this.draw();
    const { root, data, heads, cells, dots } = this.table;
    const j = data.labels.indexOf(label);
    for (const lit of this.box.querySelectorAll("[data-lit]")) delete lit.dataset.lit;
    if (j < 0) return;
    const skills = dots.filter((row) => row.cells[j + 1].textContent).flatMap((row) => [row.cells[0], row.cells[j + 1]]);
    for (const part of [root, heads[j], ...skills, ...cells.map((row) => row[j])]) part.dataset.lit = "";
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  (parentElement.heatmap ??= new Heatmap(parentElement)).update(data, setTriggerValue);
}
