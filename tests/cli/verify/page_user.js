// Works the replay page's controls as a user would, and adds what it saw to the page as <pre>.
"use strict";

{
  /** @param {string} id */
  const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
  /** @param {string} id */
  const picture = (id) =>
    /** @type {HTMLCanvasElement} */ (document.getElementById(id)).toDataURL();
  /** @param {() => void} action */
  const redraws = (action) => {
    const before = picture("stage");
    action();
    return picture("stage") !== before;
  };
  /** @param {string} id @param {string} value */
  const set = (id, value) => {
    element(id).value = value;
    for (const kind of ["input", "change"]) element(id).dispatchEvent(new Event(kind));
  };
  /** @param {string} id */
  const hasInk = (id) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return (pixels ?? new Uint8ClampedArray()).filter(Boolean).length > 5000;
  };

  const finding = /** @type {HTMLElement | null} */ (document.querySelector(".finding"));
  const seen = {
    verdict: element("verdict").textContent,
    drawn: hasInk("stage"),
    plot: hasInk("plot"),
    scrub: redraws(() => set("scrub", "1")),
    zoom: redraws(() => element("zoom-in").click()),
    layout: finding && redraws(() => set("layout", "apart")),
    run: element("run").children.length > 1 && redraws(() => set("run", "thrown balls")),
    jump: redraws(() => finding?.click()),
    clock: element("clock").value,
    finding: finding?.textContent,
    bold: document.querySelectorAll("b").length,
    play: "",
  };
  element("play").click();
  seen.play = element("play").textContent ?? "";

  const lines = Object.entries(seen).map(([name, value]) => `${name}: ${value}`);
  document.body.appendChild(document.createElement("pre")).textContent = lines.join("\n");
}
