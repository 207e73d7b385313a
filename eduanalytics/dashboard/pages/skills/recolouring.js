// Keeps the lattice's circles in the colours that recolouring.py sent, however often the chart is drawn anew.
// Their fills change at once. Plotly's own copy, which hovers and pictures read, is slow to change, and waits
// until the pointer or the keyboard reaches the chart.

const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
let stop = () => {};

export default function ({ data: { chart, positions, colours, fills, hovers } }) {
  const selector = `.st-key-${chart} .js-plotly-plot`;
  const drawn = () => {
    const plot = document.querySelector(selector);
    return same(plot?.data?.at(-1).customdata, positions) ? plot : null;
  };
  const fill = () => {
    drawn()?.querySelectorAll(".scatterlayer .trace:last-child .point").forEach((circle, place) => {
      if (circle.style.fill !== fills[place]) circle.style.fill = fills[place];
    });
  };
  const tellPlotly = (event) => {
    const plot = event.target.closest?.(selector) && drawn();
    if (plot && !same([plot.data.at(-1).marker.color, plot.data.at(-1).hovertext], [colours, hovers])) {
      window.Plotly.restyle(plot, { "marker.color": [colours], hovertext: [hovers] }, plot.data.length - 1);
    }
  };

  stop();
  const observer = new MutationObserver(fill);
  const listening = new AbortController();
  const main = document.querySelector("[data-testid=stMain]");
  observer.observe(main, { childList: true, subtree: true, attributeFilter: ["style"] });
  for (const event of ["pointermove", "pointerover", "focusin"]) {
    main.addEventListener(event, tellPlotly, { capture: true, signal: listening.signal });
  }
  fill();
  return (stop = () => {
    observer.disconnect();
    listening.abort();
  });
}
