// Draws what panels.py sends. A chart library takes longer over a dozen pairs of axes than the rest of the page.

const FLAT_NAMES = 4, MOST_NAMES = 15, LARGEST_DOT_QUESTIONS = 12;

function panel({ skill, line, dots }, { exams, grey }) {
  const x = (point) => 100 * (point.exam + 0.5) / exams.length;
  const mark = (point, className, rem) => element("i", {
    className, title: point.about, style: `left: ${x(point)}%; bottom: ${point.percent}%; width: ${rem}rem`,
  });
  const corners = grey ? line : [];
  const plot = element("div", { className: "plot", role: "img", ariaLabel: [...dots, ...corners].map((point) => point.about).join(". ") },
    ...[0, 50, 100].map((percent) => element("span", { className: "rule", style: `bottom: ${percent}%` }, element("span", {}, `${percent}%`))),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polyline", { points: line.map((point) => `${x(point)},${100 - point.percent}`).join(" ") })),
    ...corners.map((point) => mark(point, "corner", 0.35)),
    ...dots.map((point) => mark(point, "", 0.15 + 0.27 * Math.sqrt(Math.min(point.questions, LARGEST_DOT_QUESTIONS)))));
  const step = Math.ceil(exams.length / MOST_NAMES);
  const names = element("div", { className: `names ${exams.length > FLAT_NAMES ? "upright" : ""}`, ariaHidden: "true" },
    ...exams.map((exam, place) => element("div", {}, element("span", { title: exam }, place % step ? "" : exam))));
  return element("figure", {}, element("figcaption", {}, skill), plot, names);
}

export default function ({ data, parentElement }) {
  parentElement.querySelector(".panels")?.remove();
  const root = element("div", { className: "panels" }, ...data.panels.map((each) => panel(each, data)));
  root.style.setProperty("--line", data.grey ?? "var(--st-primary-color)");
  parentElement.append(root);
}
