// Draws the scenes. The three scripts of the page share one scope.
/* exported Stage, color, surfaceOf */
"use strict";

/**
 * @typedef {[number, number]} Point
 * @typedef {{points: number[], radius: number, line?: boolean, sensor?: boolean}} Shape
 * @typedef {{label: string, fixed: boolean, shapes: Shape[]}} SceneBody
 * @typedef {{a: number, b: number, anchorA: Point, anchorB: Point}} Pin
 * @typedef {{file: string, bodies: SceneBody[], pins: Pin[]}} Scene
 *
 * @typedef {object} Take One scene's side of a run.
 * @property {number} scene
 * @property {Point} shift
 * @property {(number | null)[][]} poses By body: x, y and angle at each moment until it last moves.
 *
 * @typedef {{name: string, times: number[], takes: Take[], errors?: (number | null)[]}} Run
 *
 * @typedef {object} Finding
 * @property {string} message
 * @property {string} cause
 * @property {string[]} lines
 * @property {number} run
 * @property {number} time
 * @property {[number, number]} bodies One for each take, or -1.
 * @property {Point} place
 * @property {Finding[]} knockOns
 * @property {number} knockOnCount
 *
 * @typedef {object} Verdict
 * @property {string} name
 * @property {{name: string, outcome: string, covered: string}[]} stages
 * @property {string[]} doubts
 * @property {Finding[]} findings
 * @property {number} findingCount
 *
 * @typedef {{scenes: Scene[], runs: Run[], verdict?: Verdict}} Replay
 * @typedef {{run: Run, time: number, apart: boolean, finding: Finding | null}} Moment
 */

/**
 * One of the style sheet's colours.
 * @param {string} name
 */
function color(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Clears a canvas, sized for the screen's pixels, and gives a pen that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function surfaceOf(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.lineJoin = "round";
  return pen;
}

/** @param {Shape} shape */
function outlineOf({ points, radius, line }) {
  const path = new Path2D();
  const count = points.length / 2;
  /** @param {number} i @returns {Point} */
  const at = (i) => [points[2 * (i % count)], points[2 * (i % count) + 1]];
  /** @param {number} i */
  const normal = (i) => Math.atan2(at(i)[0] - at(i + 1)[0], at(i + 1)[1] - at(i)[1]);
  if (count === 1) {
    // The spoke shows a circle's turning.
    path.moveTo(...at(0));
    path.arc(...at(0), radius, 0, 2 * Math.PI);
    return path;
  }
  for (let i = 0; i < count; i++) {
    if (radius > 0) path.arc(...at(i), radius, normal(i + count - 1), normal(i));
    else path.lineTo(...at(i));
  }
  if (!line) path.closePath();
  return path;
}

/**
 * The moment at or before `time`, plus the share of the way to the next.
 * @param {number[]} times
 * @param {number} time
 */
function momentAt(times, time) {
  const next = times.findIndex((each) => each > time);
  if (next <= 0) return times.length - 1;
  return next - 1 + (time - times[next - 1]) / (times[next] - times[next - 1]);
}

/**
 * From a body's frame to the first scene's coordinates.
 * @param {Take} take
 * @param {number} body
 * @param {number} moment
 */
function frameOf(take, body, moment) {
  const poses = take.poses[body];
  const last = poses.length / 3 - 1;
  const before = Math.min(Math.floor(moment), last);
  const after = Math.min(before + 1, last);
  const [x, y, angle] = [0, 1, 2].map((i) => {
    const from = poses[3 * before + i] ?? NaN;
    return from + (moment % 1) * ((poses[3 * after + i] ?? from) - from);
  });
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return new DOMMatrix([cos, sin, -sin, cos, x - take.shift[0], y - take.shift[1]]);
}

class Box {
  lower = [Infinity, Infinity];
  upper = [-Infinity, -Infinity];

  /** @param {{x: number, y: number}} point @param {number} margin */
  include({ x, y }, margin) {
    if (!Number.isFinite(x + y)) return;
    this.lower = [Math.min(this.lower[0], x - margin), Math.min(this.lower[1], y - margin)];
    this.upper = [Math.max(this.upper[0], x + margin), Math.max(this.upper[1], y + margin)];
  }

  /** @param {SceneBody} body @param {DOMMatrix} frame */
  includeBody(body, frame) {
    for (const { points, radius } of body.shapes) {
      for (let i = 0; i < points.length; i += 2) {
        this.include(frame.transformPoint({ x: points[i], y: points[i + 1] }), radius);
      }
    }
  }

  get size() {
    return Math.max(this.upper[0] - this.lower[0], this.upper[1] - this.lower[1]);
  }
}

class Stage {
  /** @type {Point} */
  center = [0, 0];
  pixelsPerMetre = 50;

  /** @param {HTMLCanvasElement} canvas @param {Scene[]} scenes */
  constructor(canvas, scenes) {
    this.canvas = canvas;
    this.scenes = scenes;
    this.outlines = scenes.map(({ bodies }) => bodies.map(({ shapes }) => shapes.map(outlineOf)));
  }

  /** @param {Moment} moment */
  paneWidth({ apart }) {
    return this.canvas.clientWidth / (apart ? 2 : 1);
  }

  /** @param {Box} box @param {Moment} moment */
  show({ lower, upper }, moment) {
    this.center = [(lower[0] + upper[0]) / 2, (lower[1] + upper[1]) / 2];
    const across = this.paneWidth(moment) / (upper[0] - lower[0]);
    this.pixelsPerMetre = 0.9 * Math.min(across, this.canvas.clientHeight / (upper[1] - lower[1]));
  }

  /**
   * Shows what moves, and as much of the rest as lies near it.
   * @param {Moment} moment
   */
  fit(moment) {
    const { takes, times } = moment.run;
    const [all, moving] = [new Box(), new Box()];
    this.scenes[takes[0].scene].bodies.forEach((body, index) => {
      for (const at of body.fixed ? [0] : [0, times.length / 2, times.length - 1]) {
        const frame = frameOf(takes[0], index, at);
        all.includeBody(body, frame);
        if (!body.fixed) moving.includeBody(body, frame);
      }
    });
    if (moving.size > 0) {
      all.lower = all.lower.map((each, i) => Math.max(each, moving.lower[i] - moving.size / 2));
      all.upper = all.upper.map((each, i) => Math.min(each, moving.upper[i] + moving.size / 2));
    }
    if (all.size > 0) this.show(all, moment);
  }

  /**
   * Shows a finding's place, with room for its body.
   * @param {Finding} finding
   * @param {Moment} moment
   */
  visit({ bodies, place }, moment) {
    const side = bodies[0] >= 0 ? 0 : 1;
    const body = this.scenes[moment.run.takes[side].scene].bodies[bodies[side]];
    if (!body) return this.fit(moment);
    const own = new Box();
    own.includeBody(body, new DOMMatrix());
    const around = new Box();
    around.include(
      { x: place[0], y: place[1] },
      own.size > 0 ? (body.fixed ? 0.4 : 3) * own.size : 2,
    );
    this.show(around, moment);
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    this.center[0] -= dx / this.pixelsPerMetre;
    this.center[1] += dy / this.pixelsPerMetre;
  }

  /** @param {number} factor @param {Point} about In pixels from the middle of a pane. */
  zoom(factor, about = [0, 0]) {
    this.pan(-about[0], -about[1]);
    this.pixelsPerMetre = Math.min(Math.max(this.pixelsPerMetre * factor, 1e-3), 1e6);
    this.pan(...about);
  }

  /** @param {Moment} moment */
  draw(moment) {
    const pen = surfaceOf(this.canvas);
    const [width, height] = [this.paneWidth(moment), this.canvas.clientHeight];
    moment.run.takes.forEach((_, side) => {
      pen.save();
      pen.translate(moment.apart ? side * width : 0, 0);
      pen.beginPath();
      pen.rect(0, 0, width, height + 1);
      pen.clip();
      if (moment.apart && side === 1) {
        pen.fillStyle = color("rule");
        pen.fillRect(0, 0, 2, height);
      }
      pen.translate(width / 2, height / 2);
      pen.scale(this.pixelsPerMetre, -this.pixelsPerMetre);
      pen.translate(-this.center[0], -this.center[1]);
      this.drawTake(pen, moment, side);
      pen.restore();
    });
    this.drawRuler(pen, height);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Moment} moment @param {number} side */
  drawTake(pen, { run, time, finding }, side) {
    const take = run.takes[side];
    const scene = this.scenes[take.scene];
    const moment = momentAt(run.times, time);
    const frames = scene.bodies.map((_, body) => frameOf(take, body, moment));
    const pixel = 1 / this.pixelsPerMetre;
    const view = pen.getTransform();
    pen.fillStyle = pen.strokeStyle = color(side === 0 ? "a" : "b");
    scene.bodies.forEach((body, index) => {
      const chosen = finding?.bodies[side] === index;
      pen.setTransform(view.multiply(frames[index]));
      pen.lineWidth = (chosen ? 3 : 1.25) * pixel;
      body.shapes.forEach(({ line, sensor }, i) => {
        const outline = this.outlines[take.scene][index][i];
        pen.globalAlpha = body.fixed ? 0.07 : chosen ? 0.4 : 0.2;
        if (!line && !sensor) pen.fill(outline);
        pen.globalAlpha = body.fixed && !chosen ? 0.55 : 0.95;
        pen.setLineDash(sensor ? [5 * pixel, 4 * pixel] : []);
        pen.stroke(outline);
      });
    });

    pen.setTransform(view);
    pen.setLineDash([]);
    pen.globalAlpha = 0.6;
    pen.lineWidth = pixel;
    pen.beginPath();
    for (const { a, b, anchorA, anchorB } of scene.pins) {
      const from = frames[a].transformPoint({ x: anchorA[0], y: anchorA[1] });
      const to = frames[b].transformPoint({ x: anchorB[0], y: anchorB[1] });
      pen.moveTo(from.x, from.y);
      pen.arc(to.x, to.y, 2.5 * pixel, 0, 2 * Math.PI);
    }
    pen.stroke();
    if (finding) this.drawMark(pen, finding.place);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Point} place */
  drawMark(pen, place) {
    pen.globalAlpha = 1;
    pen.strokeStyle = color("bad");
    pen.lineWidth = 2 / this.pixelsPerMetre;
    pen.beginPath();
    pen.arc(...place, 7 / this.pixelsPerMetre, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} height */
  drawRuler(pen, height) {
    const metres = 10 ** Math.floor(Math.log10(160 / this.pixelsPerMetre));
    pen.fillStyle = color("faint");
    pen.fillRect(16, height - 12, metres * this.pixelsPerMetre, 2);
    pen.fillText(`${Number(metres.toPrecision(1))} m`, 16, height - 18);
  }
}
