// Draws the page's figures, which stand in it as gzipped JSON.
const WIDTH = 960;
const LETTER_PIXELS = 6.5;
const CONFIG = { displaylogo: false, showSendToCloud: false, showTips: false, doubleClick: "reset" };
const drawings = new Map();

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function zoneNames({ zones, zoneMiddle, layout }, [base, top]) {
  const pixels = (layout.height - layout.margin.t - layout.margin.b) / (base - top);
  return zones.flatMap((zone) => {
    const [upper, lower] = [Math.max(zone.top, top), Math.min(zone.base, base)];
    if ((lower - upper) * pixels < zone.text.length * LETTER_PIXELS) return [];
    return { text: zone.text, x: zoneMiddle, y: (upper + lower) / 2, textangle: -90, showarrow: false, font: { size: 11 } };
  });
}

async function drawLog(plot, figure) {
  const { data, layout, depth } = figure;
  const headers = layout.annotations;
  const labels = () => [...headers, ...zoneNames(figure, layout.yaxis.range)];
  for (const trace of data) trace.y ??= depth;
  layout.annotations = labels();
  const modeBarButtons = [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]];
  await Plotly.newPlot(plot, data, layout, { ...CONFIG, doubleClick: false, modeBarButtons });
  plot.on("plotly_doubleclick", () => Plotly.relayout(plot, { "yaxis.range": [...layout.meta.whole] }));
  plot.on("plotly_relayout", (change) => change.annotations || Plotly.relayout(plot, { annotations: labels() }));
}

async function draw(plot) {
  const figure = await unpack(plot.dataset.figure);
  const { data, layout } = figure;
  const page = getComputedStyle(plot);
  Object.assign(layout, { width: WIDTH, height: parseInt(plot.style.height), paper_bgcolor: "#FFFFFF" });
  layout.font = { ...layout.font, color: page.color, family: page.fontFamily };
  await (figure.depth ? drawLog(plot, figure) : Plotly.newPlot(plot, data, layout, { ...CONFIG, displayModeBar: false }));
  plot.dataset.drawn = "yes";
  return plot;
}

function drawn(figure) {
  if (!drawings.has(figure)) drawings.set(figure, draw(figure.querySelector(".plot")));
  return drawings.get(figure);
}

async function showOnLog({ log, top, base }) {
  const figure = document.getElementById(log);
  const plot = await drawn(figure);
  const margin = Math.max(5, (base - top) / 10);
  if (top) await Plotly.relayout(plot, { "yaxis.range": [Number(base) + margin, Number(top) - margin] });
  figure.scrollIntoView();
}

async function save(button) {
  const plot = await drawn(button.closest("figure"));
  const format = button.dataset.save;
  const { width, height } = plot.layout;
  await Plotly.downloadImage(plot, { format, width, height, scale: format === "png" ? 3 : 1, filename: plot.dataset.file });
}

for (const row of document.querySelectorAll("[data-log]")) {
  row.onclick = () => showOnLog(row.dataset);
  row.onkeydown = ({ key }) => key === "Enter" && showOnLog(row.dataset);
}
for (const button of document.querySelectorAll("[data-save]")) button.onclick = () => save(button);

// One at a time and the nearest first, so that the page can be read meanwhile; all of them, so that it prints.
(async () => {
  const waiting = [...document.querySelectorAll("figure")];
  const distance = (figure) => Math.abs(figure.getBoundingClientRect().top);
  while (waiting.length) {
    await drawn(waiting.sort((a, b) => distance(a) - distance(b)).shift()).catch(reportError);
    await new Promise((resume) => setTimeout(resume));
  }
})();
