import { encode } from 'fast-png';

/** Red, green and blue, each from 0 to 255. */
export type Colour = readonly [number, number, number];

/** An RGB image with the few shapes that the CLI's pictures need. What falls outside it is dropped. */
export class Canvas {
  private readonly pixels: Uint8ClampedArray;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8ClampedArray(width * height * 3);
  }

  /** Lays a colour over the pixel at whole coordinates. */
  blend(x: number, y: number, colour: Colour, opacity = 1): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const at = (y * this.width + x) * 3;
    for (let channel = 0; channel < 3; channel++) {
      this.pixels[at + channel] += (colour[channel] - this.pixels[at + channel]) * opacity;
    }
  }

  /** A smooth-edged disc, or a ring if `hole`, the inner radius, is given. */
  disc(x: number, y: number, radius: number, colour: Colour, hole = -1): void {
    for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(this.height, y + radius + 1); row++) {
      for (
        let column = Math.max(0, Math.floor(x - radius - 1));
        column < Math.min(this.width, x + radius + 1);
        column++
      ) {
        const distance = Math.hypot(column + 0.5 - x, row + 0.5 - y);
        const cover = Math.min(1, radius - distance + 0.5, distance - hole + 0.5);
        if (cover > 0) this.blend(column, row, colour, cover);
      }
    }
  }

  /** A line one pixel wide. It leaves out its last pixel, so that the joints of a trail are no darker. */
  line(fromX: number, fromY: number, toX: number, toY: number, colour: Colour, opacity = 1): void {
    const steps = Math.max(
      Math.abs(Math.floor(toX) - Math.floor(fromX)),
      Math.abs(Math.floor(toY) - Math.floor(fromY)),
    );
    for (let step = 0; step < steps; step++) {
      const share = step / steps;
      this.blend(Math.floor(fromX + (toX - fromX) * share), Math.floor(fromY + (toY - fromY) * share), colour, opacity);
    }
  }

  /** Copies in another canvas, which must fit, with its top left corner at (x, y). */
  paste(other: Canvas, x: number, y: number): void {
    const rowSize = other.width * 3;
    for (let row = 0; row < other.height; row++) {
      this.pixels.set(other.pixels.subarray(row * rowSize, (row + 1) * rowSize), ((y + row) * this.width + x) * 3);
    }
  }

  toPng(): Uint8Array {
    return encode({ width: this.width, height: this.height, data: this.pixels, channels: 3 });
  }
}
