// Draws the worst error over time, as a multiple of the tolerance.
/* global color, surfaceOf */
/* exported Plot */
"use strict";

class Plot {
  static left = 76;
  static right = 16;
  static top = 22;
  static bottom = 20;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  get width() {
    return this.canvas.clientWidth - Plot.left - Plot.right;
  }

  /** @param {Run} run @param {number} x In pixels. */
  timeAt({ times }, x) {
    return ((x - Plot.left) / this.width) * times[times.length - 1];
  }

  /** @param {Moment} moment */
  draw({ run: { times, errors = [] }, time }) {
    const pen = surfaceOf(this.canvas);
    const end = times[times.length - 1];
    const floor = this.canvas.clientHeight - Plot.bottom;
    const highest = errors.reduce(
      (/** @type {number} */ most, each) => Math.max(most, each ?? 0),
      1.5,
    );
    /** @param {number} at */
    const x = (at) => Plot.left + (at / end) * this.width;
    // A root scale keeps the tolerance in sight beside a large error. Null is off the scale.
    /** @param {number | null} error */
    const y = (error) => floor - Math.sqrt((error ?? highest) / highest) * (floor - Plot.top);

    pen.fillStyle = color("faint");
    pen.fillText("worst error of any body, against its tolerance", Plot.left, 14);
    pen.fillText("0 s", Plot.left, floor + 15);
    pen.textAlign = "right";
    pen.fillText(`${end.toFixed(2)} s`, x(end), floor + 15);
    pen.fillText("tolerance", Plot.left - 8, y(1) + 4);
    if (y(1) - y(highest) > 14) pen.fillText(`${highest.toFixed(1)}×`, Plot.left - 8, Plot.top + 4);
    pen.fillRect(Plot.left, floor, this.width, 1);

    pen.strokeStyle = color("bad");
    pen.setLineDash([4, 4]);
    pen.strokeRect(Plot.left, y(1), this.width, 0);
    pen.setLineDash([]);

    pen.strokeStyle = color("ink");
    pen.lineWidth = 1.5;
    pen.beginPath();
    errors.forEach((error, moment) => pen.lineTo(x(times[moment]), y(error)));
    pen.stroke();

    pen.fillStyle = color("a");
    pen.fillRect(x(time) - 1, Plot.top, 2, floor - Plot.top);
  }
}
