// Lights a tile from the north-west: slopes, cast shadows, edges and water. docs/dashboard.md has its format.

import { clamp } from "./camera.js";

export const [VOID, GROUND, LEAVES, GLOWING, ROCK, ORE] = [0, 1, 2, 3, 4, 5];
export const CELL_BYTES = 10;
const PAD = 6; // blocks of the neighbours that can shade a tile
const SIDE = 16 + 2 * PAD;
const SHADOW_PER_BLOCK = 0.42;
const FADE_BLOCKS = 12; // towards what nobody has seen
const SHALLOWS = [74, 178, 216];
const DEEPS = [28, 82, 156];
const HIGHLANDS = [226, 222, 160];
const SEA_LEVEL = 63;
const ROCK_COLOUR = [27, 29, 37];

const tops = new Float32Array(SIDE * SIDE); // of water, leaves or ground
const grounds = new Float32Array(SIDE * SIDE); // NaN under leaves and rock, which are no slope
const depths = new Float32Array(SIDE * SIDE);

const noise = (x, z) => {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(z, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 24) / 255 - 0.5;
};
const part = (one, other, share) => one + (other - one) * share;
const mix = (one, other, share) => [part(one[0], other[0], share), part(one[1], other[1], share), part(one[2], other[2], share)];
const times = (colour, light) => [colour[0] * light, colour[1] * light, colour[2] * light];
export const heightAt = (cells, at) => ((cells[at + 5] << 24) >> 16) | cells[at + 4];

function survey(around) {
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      let x = column - PAD;
      let z = row - PAD;
      let tile = around[((z >> 4) + 1) * 3 + (x >> 4) + 1];
      if (!tile) [tile, x, z] = [around[4], clamp(x, 0, 15), clamp(z, 0, 15)];
      const { cells } = tile;
      const at = (((z & 15) << 4) | (x & 15)) * CELL_BYTES;
      const kind = cells[at + 3];
      const height = heightAt(cells, at);
      const index = row * SIDE + column;
      depths[index] = cells[at + 6];
      tops[index] = kind === VOID ? -4096 : kind >= ROCK ? tile.cut + 1 : height + cells[at + 6];
      grounds[index] = kind === VOID || kind === LEAVES || kind >= ROCK ? NaN : height;
    }
  }
}

// How much the land around rises away from the light.
function slopeAt(index) {
  let slope = 0;
  for (let gap = 1; gap <= 3; gap++) {
    slope += clamp((grounds[index + gap] - grounds[index - gap]) / gap, -4, 4) || 0;
    slope += clamp((grounds[index + gap * SIDE] - grounds[index - gap * SIDE]) / gap, -4, 4) || 0;
  }
  return clamp(slope * 0.024, -0.26, 0.11);
}

// How far into a block reaches the shadow of those on the diagonal that begins at `first`.
function shadowFrom(first, top) {
  let reach = -1;
  for (let gap = 0; gap < PAD; gap++) {
    const rise = tops[first - gap * (SIDE + 1)] - top;
    if (rise > 0) reach = Math.max(reach, rise * SHADOW_PER_BLOCK - gap - 0.12);
  }
  return reach;
}

const isAtTheRim = (index) => [1, -1, SIDE, -SIDE].some((step) => tops[index + step] < tops[index] - 2);

function colourAt(tile, at, index, grain) {
  const { cells, cut } = tile;
  const [kind, depth] = [cells[at + 3], cells[at + 6]];
  let colour = [cells[at], cells[at + 1], cells[at + 2]];
  let light = 1 + grain * (kind === LEAVES ? 0.16 : 0.05);
  if (kind >= ROCK) return times(mix(ROCK_COLOUR, colour, 0.07), light);
  if (kind === GLOWING) return times(colour, light);
  // Darker than any shadow at the rim, so that a crown stands out from the shade under it.
  if (kind === LEAVES) return times(colour, light * (isAtTheRim(index) ? 0.8 : 1.04));
  light += slopeAt(index) * (depth || cut !== null ? 0.4 : 1);
  if (cut !== null) light *= clamp(1.25 - (cut - 1 - tops[index]) * 0.03, 0.9, 1.25);
  else if (!depth) colour = mix(colour, HIGHLANDS, clamp((tops[index] - SEA_LEVEL) * 0.009, 0, 0.3));
  colour = times(colour, light);
  if (!depth) return colour;
  const around = depths[index - 1] + depths[index + 1] + depths[index - SIDE] + depths[index + SIDE];
  const deep = (2 * depth + around) / 6;
  return mix(colour, mix(SHALLOWS, DEEPS, 1 - Math.exp(-deep / 6)), 1 - 0.5 * Math.exp(-deep / 2));
}

function opacityAt(around, x, z) {
  let gap = FADE_BLOCKS;
  for (let place = 0; place < 9; place++) {
    if (around[place]) continue;
    const [across, down] = [[x + 0.5, 0, 15.5 - x][place % 3], [z + 0.5, 0, 15.5 - z][Math.floor(place / 3)]];
    gap = Math.min(gap, Math.hypot(across, down));
  }
  const share = gap / FADE_BLOCKS;
  return 255 * share * share * (3 - 2 * share);
}

// What a block's edge is multiplied by: a lit or shaded ledge, or the foam of a shore.
function edgeLight(index, step, ledge) {
  if (depths[index]) return depths[index + step] ? 1 : 1.2;
  return tops[index + step] < tops[index] ? ledge : tops[index + step] > tops[index] ? 0.94 : 1;
}

// `around` is the tile and its neighbours, three by three. `size` is pixels to a block.
export function shade(around, size) {
  const tile = around[4];
  const image = new ImageData(16 * size, 16 * size);
  survey(around);
  for (let cell = 0; cell < 256; cell++) {
    if (tile.cells[cell * CELL_BYTES + 3] !== VOID) paintBlock(image, around, cell, size);
  }
  return image;
}

function paintBlock({ data }, around, cell, size) {
  const tile = around[4];
  const [x, z, at] = [cell & 15, cell >> 4, cell * CELL_BYTES];
  const index = (z + PAD) * SIDE + x + PAD;
  const kind = tile.cells[at + 3];
  const ground = colourAt(tile, at, index, noise(tile.x * 16 + x, tile.z * 16 + z));
  const dotAt = kind === ORE ? at : at + 7;
  const dot = [tile.cells[dotAt], tile.cells[dotAt + 1], tile.cells[dotAt + 2]];
  const dotted = dot[0] | dot[1] | dot[2] ? mix(ground, dot, Math.min(1, 0.1 + size * 0.12)) : null;
  const dotRadius = (kind === ORE ? 0.3 : 0.2) + 0.1 / size;
  const opacity = opacityAt(around, x, z);
  const west = shadowFrom(index - 1, tops[index]);
  const north = shadowFrom(index - SIDE, tops[index]);
  const corner = shadowFrom(index - SIDE - 1, tops[index]);
  const darkness = kind === GLOWING ? 0 : depths[index] ? 0.14 : 0.19;
  const rim = size < 4 ? 0 : Math.max(1, size >> 3);
  const [left, top] = [edgeLight(index, -1, 1.11), edgeLight(index, -SIDE, 1.11)];
  const [right, bottom] = [edgeLight(index, 1, 0.9), edgeLight(index, SIDE, 0.9)];
  const softness = Math.min(size, 4);
  for (let row = 0; row < size; row++) {
    const v = (row + 0.5) / size;
    const rowLight = row < rim ? top : row >= size - rim ? bottom : 1;
    let out = ((z * size + row) * 16 + x) * size * 4;
    for (let column = 0; column < size; column++, out += 4) {
      const u = (column + 0.5) / size;
      const inShadow = u < v ? Math.max(west - u, corner - v) : Math.max(north - v, corner - u);
      const shadow = clamp(inShadow * softness + 0.5, 0, 1) * darkness;
      const light = rowLight !== 1 ? rowLight : column < rim ? left : column >= size - rim ? right : 1;
      const colour = dotted && (size < 4 || (u - 0.5) ** 2 + (v - 0.5) ** 2 < dotRadius ** 2) ? dotted : ground;
      data[out] = colour[0] * light * (1 - shadow * 1.15); // shadows are a little blue
      data[out + 1] = colour[1] * light * (1 - shadow);
      data[out + 2] = colour[2] * light * (1 - shadow * 0.55);
      data[out + 3] = opacity;
    }
  }
}
