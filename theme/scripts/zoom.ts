// The zoom bundle: a diagram or picture across the whole window, with pan and zoom.
import "./bridge.js";
import { button, element, svgElement } from "./elements.js";
import { panZoom, zoomButtons } from "./graph/pan-zoom.js";

function stageOf(source: SVGSVGElement | HTMLImageElement): SVGSVGElement {
  if (source instanceof SVGSVGElement) {
    const copy = source.cloneNode(true) as SVGSVGElement;
    for (const name of ["style", "width", "height"]) copy.removeAttribute(name);
    return copy;
  }
  const width = String(source.naturalWidth || source.width);
  const height = String(source.naturalHeight || source.height);
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": source.alt || "Picture" };
  return svgElement("svg", attributes, svgElement("image", { href: source.currentSrc, width, height }));
}

casefile.openZoom = (source) => {
  const stage = stageOf(source);
  const bar = element("div", { class: "zoom-bar" });
  const dialog = element("dialog", { class: "zoom-stage", "aria-label": "Zoomed view" }, bar, stage);
  document.body.append(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  bar.append(
    zoomButtons(panZoom(stage)),
    button("Close", () => dialog.close()),
  );
  stage.focus();
};
