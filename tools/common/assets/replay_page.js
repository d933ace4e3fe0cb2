// Fills the page from its data and wires up the controls. Users' text only ever becomes text nodes.
/* global Plot, Stage */
"use strict";

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Adds an element to `parent`, and returns it.
 * @param {HTMLElement} parent
 * @param {string} tag
 */
function append(parent, tag, text = "", className = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { textContent: text, className }),
  );
}

class Player {
  playButton = byId("play", HTMLButtonElement);
  scrub = byId("scrub", HTMLInputElement);
  runs = byId("run", HTMLSelectElement);
  layout = byId("layout", HTMLSelectElement);
  plot = new Plot(byId("plot", HTMLCanvasElement));
  /** The pending animation frame while playing, and otherwise 0. */
  frame = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.stage = new Stage(byId("stage", HTMLCanvasElement), replay.scenes);
    /** @type {Moment} */
    this.moment = { run: replay.runs[0], time: 0, apart: false, finding: null };
    for (const { name } of replay.runs) this.runs.add(new Option(name));
    this.runs.hidden = replay.runs.length < 2;
    this.layout.hidden = this.plot.canvas.hidden = this.moment.run.takes.length < 2;
    this.wireControls();
    this.wirePointer();
    this.chooseRun(0);
    this.fit();
  }

  get end() {
    const { times } = this.moment.run;
    return times[times.length - 1];
  }

  draw() {
    this.scrub.value = String(this.moment.time);
    byId("clock", HTMLOutputElement).value = `${this.moment.time.toFixed(2)} s`;
    this.stage.draw(this.moment);
    if (!this.plot.canvas.hidden) this.plot.draw(this.moment);
  }

  /** @param {number} time */
  seek(time) {
    this.moment.time = Math.min(Math.max(time, 0), this.end);
    this.draw();
  }

  fit() {
    this.stage.fit(this.moment);
    this.draw();
  }

  /** @param {number} factor @param {Point} [about] */
  zoom(factor, about) {
    this.stage.zoom(factor, about);
    this.draw();
  }

  /** @param {number} index */
  chooseRun(index) {
    this.pause();
    Object.assign(this.moment, { run: this.replay.runs[index], time: 0, finding: null });
    this.runs.selectedIndex = index;
    this.scrub.max = String(this.end);
  }

  /** @param {Finding} finding */
  visit(finding) {
    this.chooseRun(finding.run);
    this.moment.finding = finding;
    this.stage.visit(finding, this.moment);
    this.seek(finding.time);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.playButton.textContent = "Play";
  }

  play() {
    if (this.moment.time >= this.end) this.moment.time = 0;
    this.playButton.textContent = "Pause";
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const speed = Number(byId("speed", HTMLSelectElement).value);
      this.seek(this.moment.time + (speed * (now - before)) / 1000);
      before = now;
      if (this.moment.time < this.end) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    advance();
  }

  wireControls() {
    const toggle = () => (this.frame ? this.pause() : this.play());
    this.playButton.onclick = toggle;
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    this.runs.onchange = () => {
      this.chooseRun(this.runs.selectedIndex);
      this.fit();
    };
    this.layout.onchange = () => {
      this.moment.apart = this.layout.value === "apart";
      this.zoom(this.moment.apart ? 0.5 : 2);
    };
    byId("zoom-in", HTMLButtonElement).onclick = () => this.zoom(1.5);
    byId("zoom-out", HTMLButtonElement).onclick = () => this.zoom(1 / 1.5);
    byId("fit", HTMLButtonElement).onclick = () => this.fit();
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": toggle,
      ArrowLeft: () => this.seek(this.moment.time - 0.05),
      ArrowRight: () => this.seek(this.moment.time + 0.05),
    };
    document.onkeydown = (event) => {
      if (event.target === document.body) keys[event.key]?.();
    };
    window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
  }

  wirePointer() {
    const { canvas } = this.stage;
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      if (!event.buttons) return;
      this.stage.pan(event.movementX, event.movementY);
      this.draw();
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pane = this.stage.paneWidth(this.moment);
      const notches = Math.min(Math.max(event.deltaY / 100, -1), 1);
      this.zoom(1.25 ** -notches, [
        (event.offsetX % pane) - pane / 2,
        event.offsetY - canvas.clientHeight / 2,
      ]);
    };
    this.plot.canvas.onpointerdown = this.plot.canvas.onpointermove = (event) => {
      if (event.buttons) this.seek(this.plot.timeAt(this.moment.run, event.offsetX));
    };
  }
}

/**
 * @param {HTMLElement} list
 * @param {Finding[]} findings
 * @param {number} total How many there were before the list was cut short.
 * @param {Player} player
 */
function listFindings(list, findings, total, player) {
  for (const finding of findings) {
    const item = append(list, "li");
    const button = append(item, "button", "", "finding");
    append(button, "span", finding.message);
    if (finding.cause) append(button, "span", `Likely cause: ${finding.cause}`, "cause");
    for (const line of finding.lines) append(button, "span", line, "line");
    button.onclick = () => {
      document.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", "true");
      player.visit(finding);
    };
    if (finding.knockOnCount === 0) continue;
    const folded = append(item, "details");
    append(folded, "summary", `knock-on differences: ${finding.knockOnCount}`);
    listFindings(append(folded, "ol"), finding.knockOns, finding.knockOnCount, player);
  }
  if (total > findings.length) append(list, "li", `and ${total - findings.length} more`);
}

/** @param {Verdict} verdict */
function showVerdict({ name, stages, doubts }) {
  Object.assign(byId("verdict", HTMLHeadingElement), {
    textContent: name,
    className: name,
    hidden: false,
  });
  const list = byId("stages", HTMLDListElement);
  for (const { name: stage, outcome, covered } of stages) {
    append(append(list, "dt", `${stage} `), "span", outcome, outcome);
    append(list, "dd", covered);
  }
  for (const doubt of doubts) append(list, "dd", doubt, "undecided");
}

/** @param {Replay} replay */
function start(replay) {
  const { scenes, runs, verdict } = replay;
  byId("report", HTMLElement).hidden = !verdict;
  if (verdict) showVerdict(verdict);
  byId("controls", HTMLDivElement).hidden = runs.length === 0;
  if (runs.length === 0) return;

  const files = runs[0].takes.map((take) => scenes[take.scene].file);
  document.title = files.join(" against ");
  files.forEach((file, side) => {
    const word = files.length > 1 ? ["here: ", "there: "][side] : "";
    append(byId("files", HTMLParagraphElement), "span", word + file, "ab"[side]);
  });
  const player = new Player(replay);
  if (verdict)
    listFindings(
      byId("findings", HTMLOListElement),
      verdict.findings,
      verdict.findingCount,
      player,
    );
}

start(JSON.parse(byId("data", HTMLScriptElement).text));
