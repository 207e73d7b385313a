// Draws what tag_grid.py sends, with the edits that it has not acknowledged yet laid over it.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TYPING_PAUSE = 600;
const grids = new WeakMap();

function wordingBox(question, edit) {
  let timer;
  const save = () => {
    clearTimeout(timer);
    edit({ question, text: box.value });
  };
  const box = element("textarea", {
    rows: 1, placeholder: "Type the question (optional)", ariaLabel: `Wording of ${question}`, onchange: save,
    oninput: () => {
      box.parentNode.dataset.text = box.value;
      clearTimeout(timer);
      timer = setTimeout(save, TYPING_PAUSE);
    },
  });
  return box;
}

function build(data, edit) {
  const rows = data.rows.map(({ question }) => {
    const ticks = data.skills.map((skill) => element("input", {
      type: "checkbox", ariaLabel: `${question} needs ${skill}`,
      onchange: (event) => edit({ question, skill, ticked: event.target.checked }),
    }));
    const wording = wordingBox(question, edit);
    const line = element("tr", {},
      element("th", { scope: "row" }, question),
      element("td", { className: "wording" }, element("div", {}, wording)),
      ...ticks.map((tick, j) => element("td", {}, element("label", { title: data.skills[j] }, tick))));
    return { line, wording, ticks };
  });
  const onkeydown = (event) => {
    if (event.target.type !== "checkbox" || !(event.key in ARROWS)) return;
    const i = event.target.closest("tr").sectionRowIndex;
    const [down, across] = ARROWS[event.key];
    rows[i + down]?.ticks[rows[i].ticks.indexOf(event.target) + across]?.focus();
    event.preventDefault();
  };
  const headings = element("tr", {}, element("th", {}, "Question"), element("th", { className: "wording" }, "Wording"),
    ...data.skills.map((skill) => element("th", { className: "skill", scope: "col" }, element("span", {}, skill))));
  const table = element("table", { ariaLabel: "The skills that each question needs" },
    element("thead", {}, headings), element("tbody", { onkeydown }, ...rows.map((row) => row.line)));
  const root = element("div", { className: "tag-grid" }, table);
  root.classList.toggle("worded", data.rows.some((row) => row.text));
  return { root, rows };
}

// The skills' names stand upright where they would leave the wording too little room.
function fitHeadings(root) {
  root.classList.remove("upright");
  root.classList.toggle("upright", root.scrollWidth > root.clientWidth);
  // A box that takes the focus is scrolled clear of the headings, which stay in place over it.
  const { offsetHeight, offsetWidth } = root.querySelector("th");
  root.style.scrollPadding = `${offsetHeight}px 0 0 ${offsetWidth}px`;
}

function paint({ view, pending }, data) {
  data.rows.forEach((row, i) => {
    const { line, wording, ticks } = view.rows[i];
    const edits = pending.filter((edit) => edit.question === row.question);
    ticks.forEach((tick, j) => {
      tick.checked = edits.findLast((edit) => edit.skill === data.skills[j])?.ticked ?? row.tags.includes(data.skills[j]);
      const suggested = Object.hasOwn(data.suggested, row.question) && data.suggested[row.question].includes(data.skills[j]);
      tick.classList.toggle("suggested", suggested);
      tick.ariaDescription = suggested ? "suggested" : null;
    });
    line.classList.toggle("untagged", ticks.length > 0 && !ticks.some((tick) => tick.checked));
    if (!wording.matches(":focus")) {
      wording.value = wording.parentNode.dataset.text = edits.findLast((edit) => "text" in edit)?.text ?? row.text;
    }
    wording.readOnly = row.locked;
  });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const grid = grids.get(parentElement) ?? { pending: [], count: 0 };
  if (!grids.has(parentElement)) {
    const ruler = parentElement.appendChild(element("div"));
    new ResizeObserver(() => fitHeadings(grid.view.root)).observe(ruler);
    grids.set(parentElement, grid);
  }
  grid.send = setTriggerValue;
  grid.count = Math.max(grid.count, data.seen);
  grid.pending = grid.pending.filter((edit) => edit.number > data.seen);
  const shape = JSON.stringify([data.skills, data.rows.map((row) => row.question)]);
  if (grid.shape !== shape) {
    grid.view?.root.remove();
    grid.view = build(data, (edit) => {
      grid.pending.push({ ...edit, number: ++grid.count });
      grid.send("edits", [...grid.pending]);
    });
    grid.shape = shape;
    parentElement.append(grid.view.root);
    fitHeadings(grid.view.root);
  }
  paint(grid, data);
}
