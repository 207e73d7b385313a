// The lattice: a row of circles for each layer, each split into its good, average and weak students.
// The browser lays out the rows and wraps the labels; the lines are then drawn between the circles.

const RATINGS = ["good", "average", "weak"];
const SMALLEST = 20, LARGEST = 40;

function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A stroke as wide as the circle turns a dash of its outline into a slice.
function circle(size, [none, ...colours]) {
  const slice = (stroke) => svg("circle", { r: 5, fill: "none", stroke, "stroke-width": 10, pathLength: 1 });
  const disc = svg("circle", { r: 10, fill: none });
  return svg("svg", { viewBox: "-10 -10 20 20", width: size, height: size }, disc, ...colours.map(slice));
}

function build({ nodes, edges, sideways, colours }, choose) {
  const most = Math.max(1, ...nodes.map((node) => node.questions));
  const buttons = nodes.map(({ label, names, questions }) => {
    const size = SMALLEST + (LARGEST - SMALLEST) * Math.sqrt(questions / most);
    const lines = names.map((name, place) => element("span", {}, place ? `+\u00a0${name}` : name));
    const spot = element("div", { className: "spot" }, circle(size, colours));
    return element("button", { onclick: () => choose(label) }, spot, element("div", { className: "names" }, ...lines));
  });
  const layers = [...new Set(nodes.map((node) => node.layer))].sort((a, b) => a - b);
  const rows = layers.map((layer) =>
    element("div", { className: "layer" }, ...buttons.filter((_, place) => nodes[place].layer === layer)),
  );
  const lines = svg("path");
  const picture = element("div", { className: `picture ${sideways ? "sideways" : ""}` }, svg("svg", { class: "lines" }, lines), ...rows);
  new ResizeObserver(() => {
    const origin = picture.getBoundingClientRect();
    const centres = buttons.map((button) => {
      const { x, y, width, height } = button.firstChild.getBoundingClientRect();
      return `${x + width / 2 - origin.x} ${y + height / 2 - origin.y}`;
    });
    lines.setAttribute("d", edges.map(([upper, lower]) => `M${centres[upper]}L${centres[lower]}`).join(""));
  }).observe(picture);
  const key = RATINGS.map((rating, place) => element("span", { style: `--colour: ${colours[place + 1]}` }, rating));
  const legend = element("div", { className: "legend" }, "Share of students:", ...key);
  const root = element("div", { className: "lattice", role: "group", ariaLabel: "The lattice of skill sets" }, legend, picture);
  return Object.assign(root, { buttons });
}

function paint(button, { label, questions }, counts, isSelected) {
  const students = counts.reduce((sum, count) => sum + count);
  let start = 0;
  counts.forEach((count, place) => {
    const share = students ? count / students : 0;
    button.querySelector("svg").children[place + 1].setAttribute("stroke-dasharray", `0 ${start} ${share} 1`);
    start += share;
  });
  const tally = counts.flatMap((count, place) => (count ? [`${count.toLocaleString("en")} ${RATINGS[place]}`] : []));
  const about = [`${questions} question${questions === 1 ? "" : "s"}`, ...tally].join(", ");
  Object.assign(button, { title: `${label}: ${about}`, ariaLabel: `${label}: ${about}`, ariaPressed: isSelected });
}

export default function ({ parentElement, data: { shape, counts, selected }, setTriggerValue }) {
  let root = parentElement.querySelector(".lattice");
  const drawn = JSON.stringify(shape);
  if (root?.drawn !== drawn) {
    root?.remove();
    root = Object.assign(build(shape, (label) => root.choose("chosen", label)), { drawn });
    parentElement.append(root);
  }
  root.choose = setTriggerValue;
  shape.nodes.forEach((node, place) => paint(root.buttons[place], node, counts[place], node.label === selected));
}
