// Draws what whole_class.py sends: a strip of ratings for each skill set, under the dots of its skills.

function build(parent, { labels, skills }) {
  const canvas = element("canvas");
  const columns = labels.map((label, j) => element("div", { title: label, onclick: () => parent.view.send("chosen", label) },
    ...skills.map(([, , has]) => element("i", { className: has[j] ? "has" : "" }))));
  const names = skills.map(([title, name]) => element("span", { title }, name));
  const picture = element("div", { className: "whole-class", role: "img", ariaLabel: "The whole class's ratings on each skill set" },
    element("div", { className: "side" }, ...names, element("p", {}, "Students, from the highest score"), element("p", {}, "to the lowest")),
    element("div", { className: "strips" }, canvas, ...columns));
  const caption = element("figcaption"), root = element("figure", {}, picture, caption);
  root.style.setProperty("--skills", skills.length);
  const light = ({ detail }) => (root.isConnected
    ? columns.forEach((column, j) => column.classList.toggle("lit", labels[j] === detail))
    : removeEventListener("skill-set-pointed", light));
  addEventListener("skill-set-pointed", light);
  parent.view?.root.remove();
  parent.append(root);
  return { root, canvas, columns, caption };
}

export default function ({ parentElement, data: { shape, strips, chosen, note }, setTriggerValue }) {
  const drawn = JSON.stringify(shape);
  if (parentElement.view?.drawn !== drawn) parentElement.view = build(parentElement, shape);
  const { canvas, columns, caption } = Object.assign(parentElement.view, { drawn, send: setTriggerValue });
  if (caption.textContent !== note) caption.textContent = note;
  Object.assign(canvas, { width: strips.length, height: strips[0].length });
  strips.forEach((strip, j) => paintStrip(canvas, j, strip, shape.colours));
  columns.forEach((column, j) => column.classList.toggle("chosen", j === chosen));
}
