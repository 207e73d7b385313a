// Keeps the lattice's circles in the colours that recolouring.py sent, however often the chart is drawn anew.

const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
let observer;

function recolour({ chart, positions, colours, hovers }) {
  const plot = document.querySelector(`.st-key-${chart} .js-plotly-plot:has(.point)`);
  const circles = plot?.data?.at(-1);
  if (!same(circles?.customdata, positions) || same([circles.marker.color, circles.hovertext], [colours, hovers])) return;
  window.Plotly.restyle(plot, { "marker.color": [colours], hovertext: [hovers] }, plot.data.length - 1);
}

export default function ({ data }) {
  observer?.disconnect();
  const own = observer = new MutationObserver(() => recolour(data));
  own.observe(document.querySelector("[data-testid=stMain]"), { childList: true, subtree: true });
  recolour(data);
  return () => own.disconnect();
}
