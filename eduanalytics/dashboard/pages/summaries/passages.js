// Draws what passages.py sends. The box is kept between runs, so that it stays scrolled where it was.

function sentence({ position, runs, page, pinned, marked }, data, choose) {
  const node = element("span", { id: `sentence-${position}`, className: "sentence" },
    ...runs.map(([text, bold]) => (bold ? element("b", {}, text) : text)));
  node.classList.toggle("chosen", position === data.chosen);
  node.classList.toggle("marked", marked);
  node.classList.toggle("excluded", pinned === false);
  if (page) node.append(" ", element("small", {}, `p. ${page}`));
  if (pinned) node.append(" ", element("small", { className: "pin" }, "pinned"));
  if (data.clickable) {
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(position);
    };
    Object.assign(node, { role: "button", tabIndex: 0, onclick: () => choose(position), onkeydown });
  }
  return node;
}

function block({ kind, text, sentences }, data, choose) {
  if (kind === "title") return element("h3", {}, text);
  if (kind === "heading") return element("h4", {}, text);
  const nodes = sentences.map((one) => sentence(one, data, choose));
  if (kind === "prose") return element("p", {}, ...nodes.flatMap((node) => [node, " "]));
  return element("ul", {}, ...nodes.map((node) => element("li", {}, node)));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".passages")
    ?? parentElement.appendChild(element("div", { className: "passages", tabIndex: 0 }));
  const focused = parentElement.activeElement?.id;
  const choose = (position) => setTriggerValue("sentence", position);
  box.style.maxHeight = data.height;
  box.replaceChildren(...data.blocks.map((one) => block(one, data, choose)));
  if (focused) parentElement.getElementById(focused)?.focus({ preventScroll: true });

  const chosen = box.querySelector(".chosen");
  if (chosen && box.dataset.chosen !== chosen.id) {
    const top = chosen.offsetTop - box.scrollTop;
    if (top < 0 || top + chosen.offsetHeight > box.clientHeight) box.scrollTop = chosen.offsetTop - 40;
  }
  box.dataset.chosen = chosen?.id ?? "";
}
