// Good and weak over the class's results, and the pass mark. Handles move at once; Python rates.
// While one is held, a move is sent only when the page has drawn the one before. Letting go always sends.

const RESEND_MILLISECONDS = 2000;
const RUN_STATE = "data-test-script-state";
const NAMES = { good: "Good: at least", weak: "Weak: at most", pass_mark: "Pass mark of a question" };
const controls = new WeakMap();
// An outbox outlasts its control: Streamlit drops a move that reaches it together with a change of page.
const outboxes = new Map();

// `moves` are the values that Python has not yet confirmed. Each message has them all, so none can be lost.
class Outbox {
  moves = {};
  #app = document.querySelector(`[${RUN_STATE}]`);
  #inFlight = null;
  #hasUnsent = false;
  #timer;

  constructor() {
    new MutationObserver(() => this.#sendIfFree()).observe(this.#app, { attributeFilter: [RUN_STATE] });
  }

  put(setting, value) {
    this.moves[setting] = value;
    this.#hasUnsent = true;
    this.#sendIfFree();
  }

  flush() {
    if (this.#hasUnsent && this.post) this.#send();
  }

  confirm(id) {
    if (!this.#inFlight || id !== this.#inFlight.id) return;
    for (const [setting, value] of Object.entries(this.#inFlight.moves)) {
      if (this.moves[setting] === value) delete this.moves[setting];
    }
    this.#inFlight = null;
    this.#hasUnsent = Object.keys(this.moves).length > 0;
    this.#sendIfFree();
  }

  resend() {
    if (!this.#inFlight) return;
    this.#inFlight = null;
    this.#hasUnsent = true;
    this.#sendIfFree();
  }

  // A message during a run would stop it before it reached the charts.
  get #isRunning() {
    return this.#app.getAttribute(RUN_STATE) === "running";
  }

  #sendIfFree() {
    if (!this.#inFlight && !this.#isRunning) this.flush();
  }

  #send() {
    this.#inFlight = { id: Math.random(), moves: { ...this.moves } };
    this.#hasUnsent = false;
    this.post(this.#inFlight);
    // A server that was restarting never got it.
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      if (!this.#inFlight) clearInterval(this.#timer);
      else if (!this.#isRunning) this.post?.(this.#inFlight);
    }, RESEND_MILLISECONDS);
  }
}

class Control {
  #inputs = {};
  #readings = {};
  #bars = element("div", { className: "bars", title: "Every student's result on every skill set, from 0% to 100%" });
  #split = element("div", { className: "split" });
  #data;

  constructor(outbox) {
    this.outbox = outbox;
    const label = (setting, text) => element("span", { ariaHidden: "true" }, text, (this.#readings[setting] = element("b")));
    this.root = element("div", { className: "handles" },
      element("div", { role: "group", ariaLabel: "Thresholds, over the class's results" },
        element("div", { className: "labels" }, label("weak", "Weak: up to "), label("good", "Good: from ")),
        this.#scale("ratings", ["good", "weak"], this.#bars),
        this.#split),
      element("div", { className: "passing", title: "The share of a question's points that counts as getting it right." },
        element("div", { className: "labels" }, label("pass_mark", `${NAMES.pass_mark}: `)),
        this.#scale("", ["pass_mark"])));
  }

  show(data) {
    if (String(data.spread) !== String(this.#data?.spread)) this.#drawBars(data.spread);
    this.#data = data;
    this.outbox.confirm(data.confirmed);
    this.#inputs.pass_mark.disabled = data.byPoints;
    for (const [rating, colour] of Object.entries(data.colours)) this.root.style.setProperty(`--${rating}-colour`, colour);
    this.#split.replaceChildren(...data.split.map((text) => element("span", {}, text)));
    this.#paint();
  }

  get #values() {
    return { ...this.#data.values, ...this.outbox.moves };
  }

  #move(setting, wanted) {
    const now = this.#values;
    const least = setting === "good" ? Math.floor(now.weak) + 1 : 0;
    const most = setting === "weak" ? Math.ceil(now.good) - 1 : 100;
    const value = Math.min(Math.max(Math.round(wanted), least), most);
    if (value !== now[setting]) this.outbox.put(setting, value);
    this.#paint();
  }

  // The inputs serve the keyboard and screen readers. The pointer takes the nearer one, even where they overlap.
  #scale(className, settings, ...behind) {
    const inputs = settings.map((setting) => (this.#inputs[setting] = element("input", {
      type: "range", min: 0, max: 100, className: setting, ariaLabel: NAMES[setting],
      oninput: (event) => this.#move(setting, event.target.valueAsNumber),
      onkeyup: () => this.outbox.flush(),
      onblur: () => this.outbox.flush(),
    })));
    const track = element("div", { className: "track" });
    const scale = element("div", { className: `scale ${className}` }, ...behind, track, ...inputs);
    scale.onpointerdown = (down) => {
      if (down.button || inputs[0].disabled) return;
      const { left, width } = track.getBoundingClientRect();
      const at = (event) => 100 * (event.clientX - left) / width;
      const away = (setting) => this.#values[setting] - at(down);
      const setting = settings.reduce((a, b) => (Math.abs(away(a)) <= Math.abs(away(b)) ? a : b));
      // The track is inset by a handle's radius. A handle that is taken off centre does not jump.
      const grip = Math.abs(away(setting)) * width / 100 <= track.offsetLeft ? away(setting) : 0;
      scale.onpointermove = (event) => this.#move(setting, at(event) + grip);
      scale.onpointerup = scale.onlostpointercapture = () => {
        scale.onpointermove = null;
        this.outbox.flush();
      };
      scale.setPointerCapture(down.pointerId);
      if (!grip) scale.onpointermove(down);
      this.#inputs[setting].focus({ preventScroll: true, focusVisible: false });
    };
    // Or the click would take the focus from the input again.
    scale.onmousedown = (event) => event.preventDefault();
    return scale;
  }

  // Square roots, so that the piles at 0% and 100% leave the rest visible.
  #drawBars(spread) {
    const tallest = Math.max(...spread.map(([, results]) => results));
    this.#bars.replaceChildren(...spread.map(([share, results]) => element("i", {
      share, style: `left: ${share}%; height: ${100 * Math.sqrt(results / tallest)}%`,
    })));
  }

  #paint() {
    const values = this.#values;
    for (const [setting, value] of Object.entries(values)) {
      const text = `${+value.toFixed(1)}%`;
      Object.assign(this.#inputs[setting], { value, ariaValueText: text });
      this.#readings[setting].textContent = text;
      this.#inputs[setting].parentNode.querySelector(".track").style.setProperty(`--${setting}`, `${value}%`);
    }
    for (const bar of this.#bars.children) {
      const side = bar.share >= values.good ? "good" : bar.share <= values.weak ? "weak" : "";
      if (bar.className !== side) bar.className = side;
    }
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!outboxes.has(data.key)) outboxes.set(data.key, new Outbox());
  const outbox = outboxes.get(data.key), isNew = !controls.has(parentElement);
  if (isNew) {
    controls.set(parentElement, new Control(outbox));
    parentElement.append(controls.get(parentElement).root);
  }
  const post = (outbox.post = (message) => setTriggerValue("moved", message));
  controls.get(parentElement).show(data);
  if (isNew) outbox.resend();
  return () => {
    if (outbox.post === post) outbox.post = null;
  };
}
