// Draws what lattice.py sends. The browser lays out the layers and their labels, and the lines follow the circles.
// It tells the heatmap what is pointed at and what is chosen by events on the window.

const SMALLEST = 1.6, LARGEST = 2.7; // rem
const LABEL_LINES = { whole: 4, focus: 9 };

// A slice is a dash of a stroke that is as wide as the whole circle or bar.
function figure(isBar, colours) {
  const slice = (stroke) => (isBar
    ? svg("line", { x1: -10, x2: 10, stroke, "stroke-width": 20, pathLength: 1 })
    : svg("circle", { r: 5, fill: "none", stroke, "stroke-width": 10, pathLength: 1 }));
  return svg("svg", { viewBox: "-10 -10 20 20", preserveAspectRatio: "none" }, ...colours.map(slice));
}

function label({ prefix, names }, skills) {
  const name = (skill, place) => element("span", {},
    element("span", { className: "full" }, (place ? "+\u00a0" : "") + skills[skill][0]),
    element("span", { className: "short" }, skills[skill][1]));
  return element("div", { className: "names" }, ...(prefix ? [element("span", {}, prefix)] : []), ...names.map(name));
}

// A layer has its names in full if they fit, then abbreviated, and past that takes more than one row.
function fit(layer, lines) {
  const isCramped = (button) => {
    const [room, names] = [layer, button.lastChild].map((part) => part.getBoundingClientRect());
    const tallest = (lines + 0.5) * parseFloat(getComputedStyle(button).lineHeight);
    const isTall = layer.dataset.fit === "full" && names.height > tallest;
    return isTall || names.left < room.left - 1 || names.right > room.right + 1;
  };
  for (const way of ["full", "short", "wrapped"]) {
    layer.dataset.fit = way;
    if (![...layer.children].some(isCramped)) return;
  }
}

function reachable(start, edges, from, to) {
  const found = new Set([start]);
  for (const place of found) for (const edge of edges) if (edge[from] === place) found.add(edge[to]);
  return found;
}

function announce(name, label) {
  dispatchEvent(new CustomEvent(`skill-set-${name}`, { detail: label }));
}

class Lattice {
  constructor(shape) {
    const { form, nodes, layers, skills, legend: [title, ...colours] } = shape;
    const most = Math.max(1, ...nodes.map((node) => node.size));
    Object.assign(this, { shape, colours: colours.map(([, colour]) => colour) });
    this.buttons = nodes.map((node, place) => {
      const spot = element("div", { className: "spot" }, figure(form === "bars", this.colours));
      const button = element("button", {
        onclick: () => this.send("chosen", node.label),
        onpointerenter: () => this.light(place),
        onpointerleave: () => this.light(this.focused()),
        onfocus: () => button.matches(":focus-visible") && this.light(place),
        onblur: () => this.light(-1),
      }, spot, element("b"), label(node, skills));
      button.style.setProperty("--size", `${SMALLEST + (LARGEST - SMALLEST) * Math.sqrt(node.size / most)}rem`);
      return button;
    });
    this.layers = layers.map((places) => element("div", { className: "layer" }, ...places.map((place) => this.buttons[place])));
    this.lines = [svg("path"), svg("path", { class: "lit" })];
    this.picture = element("div", { className: `picture ${form}` }, svg("svg", { class: "lines" }, ...this.lines), ...this.layers);
    this.key = skills.map(([name, short]) => element("span", { hidden: name === short }, element("b", {}, short), ` ${name}`));
    const swatches = colours.map(([text, colour]) => element("span", { style: `--colour: ${colour}` }, text));
    const ruler = element("div", { className: "ruler" });
    this.root = element("div", { className: "lattice", role: "group", ariaLabel: "The lattice of skill sets" },
      ruler, element("div", { className: "legend" }, title, ...swatches), element("div", { className: "key" }, ...this.key), this.picture);
    if (form === "bars") return;
    new ResizeObserver(() => this.arrange()).observe(ruler);
    document.fonts.ready.then(() => this.arrange());
  }

  focused() {
    return this.buttons.findIndex((button) => button.matches(":focus-visible"));
  }

  arrange() {
    for (const layer of this.layers) fit(layer, LABEL_LINES[this.shape.form]);
    const origin = this.picture.getBoundingClientRect();
    this.centres = this.buttons.map((button) => {
      const { x, y, width, height } = button.firstChild.getBoundingClientRect();
      return `${x + width / 2 - origin.x} ${y + height / 2 - origin.y}`;
    });
    this.trace(this.lines[0], this.shape.edges);
  }

  trace(path, edges) {
    path.setAttribute("d", edges.map(([upper, lower]) => `M${this.centres[upper]}L${this.centres[lower]}`).join(""));
  }

  // What a circle builds on, and what builds on it. -1 puts the light out.
  light(place) {
    const { nodes, edges } = this.shape;
    const [above, below] = [reachable(place, edges, 1, 0), reachable(place, edges, 0, 1)];
    this.root.classList.toggle("pointed", place >= 0);
    this.buttons.forEach((button, other) => button.classList.toggle("lit", above.has(other) || below.has(other)));
    this.key.forEach((entry, skill) => entry.classList.toggle("lit", place >= 0 && nodes[place].skills.includes(skill)));
    this.trace(this.lines[1], edges.filter(([upper, lower]) => above.has(lower) || below.has(upper)));
    announce("pointed", nodes[place]?.label);
  }

  paint(fills, selected) {
    this.shape.nodes.forEach(({ label }, place) => {
      const button = this.buttons[place];
      const painted = JSON.stringify([fills[place], label === selected]);
      if (painted === button.painted) return;
      const [shares, about, text, tick] = fills[place];
      const [spot, caption] = button.children;
      let start = 0;
      [...spot.firstChild.children].forEach((slice, colour) => {
        slice.setAttribute("stroke-dasharray", `0 ${start} ${shares[colour] ?? 0} 1`);
        start += shares[colour] ?? 0;
      });
      // The dashes fall a hair short of a full turn.
      if (this.shape.form !== "bars") button.style.setProperty("--fill", this.colours[shares.findLastIndex(Boolean)] ?? "");
      if (caption.textContent !== text) caption.textContent = text;
      if (tick === null) spot.removeAttribute("style");
      else spot.style.setProperty("--tick", `${100 * tick}%`);
      Object.assign(button, { painted, title: `${label}: ${about}`, ariaLabel: `${label}: ${about}`, ariaPressed: label === selected });
    });
  }
}

export default function ({ parentElement, data: { shape, fills, selected }, setTriggerValue }) {
  const [before, drawn] = [parentElement.lattice, JSON.stringify(shape)];
  const isNew = before?.drawn !== drawn;
  const lattice = (parentElement.lattice = isNew ? new Lattice(shape) : before);
  if (before && before.selected !== selected) announce("chosen", selected);
  Object.assign(lattice, { drawn, selected, send: setTriggerValue }).paint(fills, selected);
  if (!isNew) return;
  const focused = before?.shape.nodes[before.focused()]?.label;
  before?.light(-1);
  before?.root.remove();
  parentElement.append(lattice.root);
  if (shape.form !== "bars") lattice.arrange();
  lattice.buttons[shape.nodes.findIndex((node) => node.label === focused)]?.focus();
}
