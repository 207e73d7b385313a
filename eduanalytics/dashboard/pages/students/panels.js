// Draws what panels.py sends. A chart library takes longer over a dozen pairs of axes than the rest of the page.

const FLAT_NAMES = 4, MOST_NAMES = 15, LARGEST_DOT_QUESTIONS = 12, IMAGE_SCALE = 2;
const THEME = ["background", "border", "gray-text", "primary", "text"].map((part) => `--st-${part}-color`);
const SAVE = "Download plot as a PNG";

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

// The browser draws a copy of the panels as an SVG image. That can use nothing of the page's, its font included.
async function saveImage(panels) {
  const [copy, theme] = [panels.cloneNode(true), getComputedStyle(panels)];
  for (const name of THEME) copy.style.setProperty(name, theme.getPropertyValue(name));
  copy.classList.add("copy");
  panels.after(copy);
  const { offsetWidth: width, offsetHeight: height } = copy;
  const rules = [...panels.getRootNode().styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const picture = svg("svg", { width, height, style: `font-size: ${getComputedStyle(document.documentElement).fontSize}` },
    svg("style", {}, rules.join("")), svg("foreignObject", { width, height }, copy));
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}` });
  await image.decode();
  const canvas = element("canvas", { width: IMAGE_SCALE * width, height: IMAGE_SCALE * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  element("a", { href: canvas.toDataURL(), download: "over time.png" }).click();
}

// Where Plotly's charts have theirs, and in the same words.
function cameraButton(onclick) {
  const camera = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: "M1 4h3l1-2h6l1 2h3v10H1zM8 6a3 3 0 0 0 0 6 3 3 0 0 0 0-6" }));
  return element("button", { title: SAVE, ariaLabel: SAVE, onclick }, camera);
}

export default function ({ data, parentElement }) {
  parentElement.querySelector(".chart")?.remove();
  const root = element("div", { className: "panels" }, ...data.panels.map((each) => panel(each, data)));
  root.style.setProperty("--line", data.grey ?? "var(--st-primary-color)");
  parentElement.append(element("div", { className: "chart" }, root, cameraButton(() => saveImage(root))));
}
