// Draws a Plotly figure. Unlike st.plotly_chart it reports clicks on a Sankey, and keeps its zoom across reruns.
const SETTLE_MS = 200;
const CONFIG = { displaylogo: false, showSendToCloud: false, responsive: true, showTips: false };
const PICTURE = { format: "png", scale: 2 };

function loadPlotly() {
  window.pcuPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "assets/plotly.min.js", onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.pcuPlotly;
}

function listen(Plotly, plot) {
  const pick = (node) => {
    const cluster = plot.layout.meta?.clusters?.[node];
    if (cluster != null) plot.send({ cluster });
  };
  plot.on("plotly_click", ({ points: [point] }) => pick((point.target ?? point).pointNumber));
  plot.on("plotly_clickannotation", ({ index }) => pick(index)); // the first annotations label the nodes, in order
  plot.on("plotly_selected", (event) => {
    if (!event?.range?.y) return;
    plot.send({ dragged: [...event.range.y].sort((a, b) => a - b) });
    Plotly.relayout(plot, { selections: [] });
  });
  plot.on("plotly_doubleclick", () => {
    if (plot.layout.meta?.whole) Plotly.relayout(plot, { "yaxis.range": [...plot.layout.meta.whole] });
  });
  plot.on("plotly_relayout", (change) => {
    if (!plot.layout.meta?.whole || !Object.keys(change).some((name) => name.startsWith("yaxis.range"))) return;
    clearTimeout(plot.settling);
    const report = () => plot.send({ window: [...plot.layout.yaxis.range].sort((a, b) => a - b) });
    plot.settling = setTimeout(report, SETTLE_MS);
  });
  plot.resizing = new ResizeObserver(() => plot.offsetParent && Plotly.Plots.resize(plot));
  plot.resizing.observe(plot.parentElement);
}

async function draw(plot, { figure, view, label }) {
  const Plotly = await loadPlotly();
  const { data, layout } = JSON.parse(figure);
  const page = getComputedStyle(plot);
  layout.paper_bgcolor = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
  layout.font = { ...layout.font, color: page.color, family: page.fontFamily };
  for (const trace of data) if (trace.type === "heatmap") trace.textfont = { ...trace.textfont, color: page.color };
  const tracks = Boolean(layout.meta?.whole);
  // The user may have moved on while this figure was on its way.
  if (tracks && plot.view === view && plot.layout) layout.yaxis.range = plot.layout.yaxis.range;
  if (!tracks) layout.uirevision = view;
  const first = !plot.layout;
  plot.view = view;
  const buttons = tracks || data[0]?.type === "sankey" || layout.scene ? [] : ["zoom2d", "pan2d", "resetScale2d"];
  const controls = { scrollZoom: tracks || "gl3d", doubleClick: !tracks && "reset", modeBarButtons: [["toImage", ...buttons]] };
  layout.modebar = { bgcolor: "rgba(0,0,0,0)", color: "grey", activecolor: page.color };
  await Plotly.react(plot, data, layout, { ...CONFIG, ...controls, toImageButtonOptions: { ...PICTURE, filename: label } });
  if (first) listen(Plotly, plot);
  plot.dataset.drawn = Number(plot.dataset.drawn ?? 0) + 1;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const plot = parentElement.querySelector(".pcu-figure");
  if (!data) {
    plot?.remove();
    loadPlotly();
    return;
  }
  plot.style.height = `${data.height}px`;
  plot.setAttribute("aria-label", data.label);
  plot.send = (event) => setTriggerValue("event", event);
  const wanted = data.figure + data.view + getComputedStyle(plot).color;
  if (wanted !== plot.wanted) {
    plot.wanted = wanted;
    plot.drawing = Promise.allSettled([plot.drawing]).then(() => wanted === plot.wanted && draw(plot, data));
  }
  return () => {
    clearTimeout(plot.settling);
    plot.resizing?.disconnect();
    window.Plotly?.purge(plot);
    plot.wanted = null;
  };
}
