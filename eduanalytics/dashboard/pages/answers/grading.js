// Draws what grading.py sends, and takes the keys. Students' text only ever becomes text nodes.

// A new screen takes no key until it has been in sight, and the keys have been still, for this long.
const READING_MS = 250;
const RESEND_MS = 3000;
const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [data-testid=stPopoverBody]";

const tidy = (points) => String(Math.round(points * 1e6) / 1e6);

// Streamlit cannot see into this component, and would take typed letters for its own shortcuts.
function onTyping(node, leavingKeys, leave) {
  node.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (leavingKeys.includes(event.key)) leave();
  });
}

class GradingView {
  constructor() {
    this.paper = element("section", { className: "paper" });
    this.keys = element("div", { className: "keys" });
    this.notice = element("p", { className: "notice", role: "status" });
    this.grader = element("input", { placeholder: "Your name, if two of you grade", ariaLabel: "Your name", value: sessionStorage.grader ?? "" });
    this.grader.oninput = () => (sessionStorage.grader = this.grader.value);
    onTyping(this.grader, ["Enter", "Escape"], () => this.focus());
    const side = element("aside", {}, this.itemForm(), this.notice, this.keys, this.grader);
    this.root = element("div", { className: "grading", tabIndex: -1, role: "group", ariaLabel: "Grading" }, this.paper, side);
    // By a double click's second half, another answer is on screen.
    this.root.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    this.lastKey = 0;
    addEventListener("keydown", (event) => this.root.isConnected && this.onKey(event), true);
  }

  itemForm() {
    this.known = element("datalist", { id: "items" });
    this.text = element("input", { placeholder: "Feedback, if any", ariaLabel: "Item", autocomplete: "off" });
    this.text.setAttribute("list", "items");
    this.points = element("input", { placeholder: "Points", ariaLabel: "Points", autocomplete: "off" });
    this.form = element("form", { hidden: true }, this.text, this.known, this.points, element("button", {}, "Give"));
    onTyping(this.form, ["Escape"], () => this.closeForm());
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const [text, points] = [this.text.value.trim(), this.points.value.trim()];
      const same = !points && text && this.data.items.find((item) => item.text === text);
      if (same) this.give(same.id);
      // Enter after the feedback must not grade the answer before its points are typed.
      else if (!points && this.text.matches(":focus")) this.points.focus();
      else if (text || points) this.send({ do: "add", text, points });
    };
    return this.form;
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  openForm() {
    this.form.hidden = false;
    this.text.focus();
  }

  closeForm() {
    const hadFocus = this.form.matches(":focus-within");
    this.form.hidden = true;
    if (hadFocus) this.focus();
  }

  give(item) {
    this.form.reset();
    this.closeForm();
    this.press(item, false, true);
  }

  update(data, trigger) {
    const answered = this.pending?.id === data.handled && this.pending;
    const isNew = data.screen !== this.data?.screen || (answered && answered.do !== "add");
    [this.data, this.trigger] = [data, trigger];
    if (answered) this.settle();
    if (isNew) {
      this.form.reset();
      this.closeForm();
      Object.assign(this, { ticks: new Map(data.answer?.ticks), out: new Set(), cursor: null, isFresh: true, shownAt: Infinity });
      requestAnimationFrame(() => (this.shownAt = performance.now()));
    }
    if (answered || isNew) this.notice.textContent = answered ? data.problem : "";
    this.draw();
    if (isNew && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView({ block: "center" });
    if (answered && data.added !== null) this.give(data.added);
  }

  send(event) {
    if (this.pending) return;
    this.pending = { ...event, id: `${Date.now()} ${Math.random()}`, screen: this.data.screen, grader: this.grader.value };
    const post = () => (this.root.isConnected ? this.trigger("event", this.pending) : this.settle());
    this.timer = setInterval(post, RESEND_MS);
    this.root.ariaBusy = "true";
    post();
  }

  settle() {
    clearInterval(this.timer);
    [this.pending, this.root.ariaBusy] = [null, "false"];
  }

  onKey(event) {
    const target = event.composedPath()[0];
    const isOurs = target === this.root || target === document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest?.(TYPING)) return;
    // Elsewhere on the page, these keys belong to the control that has the focus.
    if (!isOurs && (event.key === "Enter" || event.key.startsWith("Arrow"))) return;
    if (event.key.length > 1 && event.key !== "Enter" && !event.key.startsWith("Arrow")) return;
    const key = /^Digit/.test(event.code) ? event.code.at(-1) : event.key.toLowerCase();
    const action = this.actions(event.shiftKey && !/\d/.test(event.key))[key];
    const quiet = event.timeStamp - Math.max(this.lastKey, this.shownAt);
    this.lastKey = event.timeStamp;
    if (!action) return;
    event.preventDefault();
    if (this.pending || event.repeat || (this.isFresh && quiet < READING_MS)) {
      this.notice.textContent = "That key came too soon, and did nothing.";
      return;
    }
    [this.isFresh, this.notice.textContent] = [false, ""];
    this.focus();
    action();
  }

  actions(adding) {
    const { answer, rows, items, possible, start, canUndo } = this.data;
    const actions = { u: canUndo && (() => this.send({ do: "undo" })) };
    if (answer || rows) actions.s = () => this.send({ do: "skip" });
    if (rows) {
      rows.forEach((_, at) => (actions[(at + 1) % 10] = () => this.pull(at)));
      actions.a = () => this.accept();
    } else if (answer) {
      items.slice(0, 9).forEach((item, at) => (actions[at + 1] = () => this.press(item.id, adding)));
      actions[0] = () => this.finish([]);
      actions.f = possible && !start && (() => this.finish([], { full: true }));
      actions.n = () => this.openForm();
      actions.enter = () => (this.ticks.size ? this.finish(this.ticks) : answer.suggested && this.finish(answer.suggested, { accepted: true }));
      if (!this.data.whole) Object.assign(actions, { arrowright: () => this.move(1), arrowleft: () => this.move(-1) });
    }
    return actions;
  }

  // A short answer is graded by its item, with any that were added first. In a long one an item is ticked.
  press(item, adding = false, isNew = false) {
    const { whole, answer } = this.data;
    if (!answer || this.pending) return;
    const isKept = ([id]) => !(answer.isRegrade && answer.ticks.some(([had]) => had === id));
    if (whole && !adding) return this.finish([...[...this.ticks].filter(isKept), [item, null]]);
    const at = whole ? null : (this.cursor ?? answer.places[item] ?? 0);
    if (this.ticks.has(item) && !isNew && (this.cursor === null || this.ticks.get(item) === at)) this.ticks.delete(item);
    else if (item) this.ticks.set(item, at);
    this.draw();
  }

  finish(ticks, options) {
    this.send({ do: "grade", ticks: [...ticks], accepted: false, full: false, ...options });
  }

  move(step) {
    const count = this.data.answer.segments.length;
    this.cursor = ((this.cursor ?? (step > 0 ? -1 : 0)) + step + count) % count;
    this.draw();
    this.paper.querySelector(".cursor").scrollIntoView({ block: "nearest" });
  }

  pull(at) {
    if (!this.out.delete(at)) this.out.add(at);
    this.draw();
  }

  accept() {
    const end = this.paper.lastChild;
    if (end.getBoundingClientRect().bottom <= innerHeight + 1) return this.send({ do: "accept", out: [...this.out] });
    end.scrollIntoView({ block: "end" });
    [this.isFresh, this.notice.textContent] = [true, "Here is the rest of the batch. Press A again to accept it."];
  }

  total(ids) {
    const { items, start, possible } = this.data;
    const sum = items.reduce((sum, item) => sum + (ids.includes(item.id) ? item.value : 0), start);
    return tidy(Math.min(Math.max(sum, 0), possible ?? Infinity)) + (possible ? ` of ${possible}` : "");
  }

  chips(ids, className = "") {
    const items = this.data.items.filter((item) => ids.includes(item.id));
    return items.map((item) => element("span", { className: `chip ${className}` }, element("b", {}, item.points), ` ${item.text}`));
  }

  button(key, label, action, className = "") {
    if (!action) return "";
    const onclick = (event) => {
      if (this.pending || performance.now() - this.shownAt < READING_MS) return;
      this.focus();
      action(event);
    };
    return element("button", { type: "button", onclick, className }, element("kbd", {}, key), element("span", {}, ...[label].flat()));
  }

  draw() {
    const { answer, rows, items } = this.data;
    const [actions, hadFocus] = [this.actions(), this.keys.matches(":focus-within") || this.paper.matches(":focus-within")];
    const done = [[element("p", {}, "Every answer is graded. Look at Review, then download the feedback.")], []];
    const [paper, keys] = answer ? this.drawAnswer(actions) : rows ? this.drawBatch(actions) : done;
    this.paper.replaceChildren(...paper);
    this.keys.replaceChildren(...keys, element("footer", {}, this.button("N", "New item", actions.n), this.button("S", "Later", actions.s), this.button("U", "Undo", actions.u)));
    this.known.replaceChildren(...items.map((item) => element("option", { value: item.text })));
    if (hadFocus) this.focus();
  }

  drawAnswer(actions) {
    const { answer, items, whole, model, start } = this.data;
    const isSuggested = !this.ticks.size && answer.suggested;
    const ticks = isSuggested ? answer.suggested : [...this.ticks];
    const ids = ticks.map(([id]) => id);
    const chipsAt = (at) => this.chips(ticks.filter(([, place]) => place === at).map(([id]) => id), isSuggested ? "suggested" : "");
    const text = answer.segments.flatMap(([lead, words], at) => {
      const className = whole ? "" : `segment shade${at % 2} ${at === this.cursor ? "cursor" : ""}`;
      const onclick = whole ? null : () => ((this.cursor = at), this.draw(), this.focus());
      return [lead, element("span", { className, onclick }, words || element("i", {}, "No answer")), ...chipsAt(at)];
    });
    const header = element("header", {}, element("b", {}, answer.name), element("span", {}, answer.note));
    const paper = [element("article", { ariaLive: "polite" }, header, element("p", { dir: "auto", className: "answer" }, ...text), element("div", {}, ...chipsAt(null)))];
    if (model) {
      const ontoggle = (event) => (this.showsModel = event.target.open);
      paper.push(element("details", { open: this.showsModel ?? true, ontoggle }, element("summary", {}, "Model answer"), element("p", {}, model)));
    }
    const hint = whole ? "One key grades the answer. With Shift, it adds an item first." : "Tick items, then Enter. ← → choose the segment.";
    const keys = [
      element("p", { className: "hint" }, items.length ? hint : "The rubric is empty. Press N to give points and feedback, which become its first item."),
      ...items.map((item, at) => this.button(at < 9 ? at + 1 : "", [element("b", {}, item.points), ` ${item.text}`], (event) => this.press(item.id, event.shiftKey), ids.includes(item.id) ? (isSuggested ? "suggested" : "ticked") : "")),
      this.button("0", start ? "Nothing to take off" : "No points", actions[0]),
      this.button("F", "Full marks", actions.f),
      this.button("Enter", `${isSuggested ? "Accept the suggestion" : "Give"}: ${this.total(ids)}`, (isSuggested || ids.length) && actions.enter, isSuggested ? "suggested" : "primary"),
    ];
    return [paper, keys];
  }

  drawBatch(actions) {
    const { rows, source } = this.data;
    const count = rows.reduce((sum, row, at) => sum + (this.out.has(at) ? 0 : row.count), 0);
    const paper = rows.map((row, at) => {
      const words = row.runs.map(([text, isMarked]) => (isMarked ? element("mark", {}, text) : text));
      const label = [element("bdi", { className: "answer" }, ...(words.length ? words : [element("i", {}, "No answer")])), element("small", {}, row.name)];
      return this.button((at + 1) % 10, label, () => this.pull(at), `row ${this.out.has(at) ? "out" : ""}`);
    });
    const header = element("header", {}, element("span", {}, "Graded"), element("b", {}, source.name));
    const graded = element("article", {}, header, element("p", { dir: "auto" }, source.text), element("div", {}, ...this.chips(source.items)));
    const label = count ? `Accept ${count === 1 ? "it" : `all ${count}`} at ${this.total(source.items)}` : "Grade them one by one";
    const hint = "These look like it. Words that differ are marked. A row's number pulls it out, to grade alone.";
    return [paper, [this.button("A", label, actions.a, "primary"), graded, element("p", { className: "hint" }, hint)]];
  }
}

// One view outlives the page's redrawing, and so do its ticks and an event that is on its way.
let view;

export default function ({ data, parentElement, setTriggerValue }) {
  view ??= new GradingView();
  const isArriving = view.root.parentNode !== parentElement;
  const isOtherQuestion = view.data?.question !== data.question;
  if (isArriving) parentElement.append(view.root);
  view.update(data, setTriggerValue);
  if (isArriving || isOtherQuestion) view.focus();
}
