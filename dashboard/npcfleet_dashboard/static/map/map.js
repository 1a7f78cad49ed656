// The live map. docs/dashboard.md says how it is used.

import { clamp } from "./camera.js";
import { mountControls } from "./controls.js";
import { listen } from "./gestures.js";
import { Land } from "./land.js";
import { Marker } from "./marker.js";
import { Stage } from "./stage.js";
import { ask, make, pollWhileSeen, useSheet } from "./watching.js";

const INTERVAL_MS = 90;
const HOVER_MS = 120;
const ROOF_MS = 700; // walking under an arch does not switch to the cut-away
const MAX_LEVEL = 2032;

// `callbacks` may have onSelect(name), onSend(name, place), onMarker(marker) and onNotice(text).
export function mountMap(element, callbacks = {}) {
  useSheet();
  const map = new LiveMap(element, callbacks);
  return { select: (name) => map.select(name), focus: (name) => map.focus(name), destroy: () => map.destroy() };
}

class LiveMap {
  #stage = new Stage();
  #root = make("div", "map", this.#stage.surface);
  #scene = { dimension: null, dimensions: {} };
  #dimension = null; // the one that is asked for
  #framed = false; // whether the camera has been brought to the NPCs of this dimension
  #cutByHand = false;
  #roof = null; // whether the chosen NPC has one, and since when
  #clicksMove = false;
  #hoverTimer = 0;
  #callbacks;
  #controls;
  #marker;
  #stop;

  constructor(element, callbacks) {
    const stage = this.#stage;
    const { camera, surface } = stage;
    const shown = (action) => (...values) => {
      action(...values);
      this.#show();
    };
    const act = {
      zoom: shown((factor, ...at) => camera.zoom(factor, ...(stage.following ? [] : at))),
      fit: shown(() => this.#fit()),
      follow: shown(() => (stage.following = !stage.following && stage.selected !== null)),
      cut: shown(() => this.#cutTo(this.#cut === null ? this.#ownLevel() : null)),
      shiftCut: shown((by) => this.#cutTo((this.#cut ?? this.#ownLevel()) + by)),
      clicksMove: shown((on) => (this.#clicksMove = on)),
      dimension: shown((name) => ([this.#dimension, stage.following] = [name, false])),
    };
    const middle = () => [camera.width / 2, camera.height / 2];
    this.#callbacks = callbacks;
    this.#controls = mountControls(this.#root, act);
    this.#marker = new Marker({
      marker: (info) => callbacks.onMarker?.(info),
      change: () => this.#show(),
      error: (error) => this.#notice(error.message),
    });
    Object.assign(surface, { tabIndex: 0, ariaLabel: "Map. Arrows pan, plus and minus zoom, Enter sends the chosen NPC to the middle." });
    surface.setAttribute("role", "application");
    listen(surface, {
      zoom: act.zoom,
      pan: shown((left, top) => {
        stage.following = false;
        camera.pan(left, top);
        if (surface.matches(":focus-visible")) this.#hover(middle());
      }),
      click: (...at) => this.#click(...at),
      hover: (at) => this.#hover(at),
      grabsMarker: (...at) => Boolean(stage.you && stage.crowd.nearest(camera, ...at, [stage.you])),
      dragMarker: (...at) => this.#moveMarker(...camera.toWorld(...at), this.#cut),
      stepMarker: (dx, dz) => stage.you && this.#moveMarker(stage.you.x + dx, stage.you.z + dz, stage.you.y),
      keys: {
        "+": () => act.zoom(1.5),
        "=": () => act.zoom(1.5),
        "-": () => act.zoom(1 / 1.5),
        "[": () => act.shiftCut(-1),
        "]": () => act.shiftCut(1),
        0: act.fit,
        f: act.follow,
        c: act.cut,
        m: () => this.#click(...middle(), true),
        enter: () => this.#click(...middle(), false),
      },
    });
    element.append(this.#root);
    this.#controls.state("Loading the map…");
    // The chat box needs the marker even where the map is hidden, as on a phone.
    const isNeeded = () => this.#scene.dimension === null;
    this.#stop = pollWhileSeen(this.#root, INTERVAL_MS, () => this.#poll(), (error) => this.#fail(error), isNeeded);
  }

  select(name) {
    if (name === this.#stage.selected) return;
    Object.assign(this.#stage, { selected: name, following: false });
    [this.#cutByHand, this.#clicksMove, this.#roof] = [false, false, null];
    this.#show();
  }

  focus(name) {
    this.select(name);
    this.#stage.following = name !== null;
    this.#show();
  }

  destroy() {
    this.#stop();
    this.#stage.destroy();
    this.#root.remove();
  }

  get #cut() {
    return this.#stage.land?.cut ?? null;
  }

  async #poll() {
    const stage = this.#stage;
    const npc = stage.selected;
    const scene = await ask("/api/map", { dimension: this.#dimension, since: stage.land?.revision ?? 0, npc });
    const arrived = scene.dimension !== (stage.land?.dimension ?? null);
    this.#scene = scene;
    if (arrived) {
      stage.land = scene.dimension === null ? null : new Land(scene.dimension);
      [this.#dimension, this.#cutByHand] = [scene.dimension, false];
      this.#hover(null);
    }
    // After a change of dimension, a list of changes would be since the other one's revision.
    if ((scene.whole || !arrived) && (stage.land?.update(scene) ?? arrived)) stage.redrawLand();
    if (stage.crowd.update(scene.figures, scene.paths, performance.now())) stage.redraw();
    this.#framed &&= !arrived;
    if (!this.#framed && stage.camera.width && stage.crowd.npcs.length) {
      this.#framed = true;
      stage.camera.fit(stage.following ? [] : stage.crowd.npcs);
      stage.redraw();
    }
    if (npc === stage.selected) this.#heed(scene.focus);
    if (scene.dimension !== null) this.#marker.follow(scene.marker, scene.sandbox);
    stage.land?.fetchWanted(stage.camera, () => stage.redrawLand()).catch((error) => this.#fail(error));
    this.#root.classList.remove("map-stale");
    this.#controls.state(scene.dimension === null ? "No NPC is in the world yet. The map shows what they see." : "");
    this.#showControls();
  }

  #fail(error) {
    this.#root.classList.add("map-stale");
    this.#controls.state(error.status ? error.message : "The map is out of date: the fleet does not answer. Trying again…");
  }

  // The cut-away keeps to the chosen NPC's level for as long as it has a roof over it.
  #heed(focus) {
    const { land, crowd, selected, following } = this.#stage;
    if (focus && following) this.#dimension = focus.dimension;
    const figure = crowd.figures.get(selected);
    const roofed = Boolean(figure && focus?.roofed);
    const now = performance.now();
    if (roofed !== this.#roof?.roofed) this.#roof = { roofed, since: this.#roof ? now : -Infinity };
    if (!land || this.#cutByHand || now - this.#roof.since < ROOF_MS) return;
    const anyone = figure ?? (land.dimension.endsWith("the_nether") ? crowd.npcs[0] : null);
    const level = anyone && (roofed || !figure) ? Math.floor(anyone.y + 0.2) : null;
    const jumping = land.cut !== null && level === land.cut + 1;
    if (level === land.cut || jumping) return;
    land.cut = level;
    this.#stage.redrawLand();
  }

  #ownLevel() {
    const { crowd, selected } = this.#stage;
    return Math.floor((crowd.figures.get(selected) ?? crowd.npcs[0])?.y ?? 64);
  }

  #cutTo(level) {
    if (!this.#stage.land) return;
    this.#stage.land.cut = level === null ? null : clamp(level, -MAX_LEVEL, MAX_LEVEL);
    this.#cutByHand = true;
    this.#stage.redrawLand();
  }

  #fit() {
    this.#stage.following = false;
    this.#stage.camera.fit(this.#stage.crowd.npcs);
    this.#stage.redraw();
  }

  #spot(x, z) {
    return ask("/api/map/spot", { x, z, dimension: this.#stage.land.dimension, cut: this.#cut });
  }

  async #click(left, top, moveMe) {
    const { camera, crowd, land, selected, you } = this.#stage;
    const moving = you && (moveMe || this.#clicksMove || selected === null);
    const npc = !moveMe && crowd.nearest(camera, left, top, crowd.npcs);
    const [x, z] = camera.toWorld(left, top).map(Math.floor);
    if (npc) {
      this.select(npc.name);
      return this.#callbacks.onSelect?.(npc.name);
    }
    if (!land?.isSeen(x, z)) return this.#notice("No NPC sees that place: choose a nearer one.");
    if (!moving && selected === null) return this.#notice("Choose an NPC first, then click where it should go.");
    if (!moving && !crowd.figures.has(selected)) return this.#notice(`${selected} is not in this part of the world.`);
    this.#stage.ping(x + 0.5, z + 0.5);
    try {
      const { y } = await this.#spot(x, z);
      if (moving) this.#moveMarker(x, z, y);
      else this.#callbacks.onSend?.(selected, { x, y, z });
    } catch (error) {
      this.#notice(error.status ? error.message : "The fleet does not answer.");
    }
  }

  #moveMarker(x, z, y) {
    const [blockX, blockZ] = [x, z].map(Math.floor);
    if (this.#stage.land?.isSeen(blockX, blockZ)) this.#marker.move(blockX + 0.5, y, blockZ + 0.5);
  }

  #hover(at) {
    const { camera, crowd, land, you, surface } = this.#stage;
    clearTimeout(this.#hoverTimer);
    this.#hoverTimer = 0;
    if (!at) return this.#controls.readout(null);
    const figure = crowd.nearest(camera, ...at, you ? [you, ...crowd.figures.values()] : undefined);
    surface.dataset.over = figure?.kind ?? "";
    if (figure) return this.#controls.readout([figure.x, figure.y, figure.z].map(Math.floor), figure.name);
    const [x, z] = camera.toWorld(...at).map(Math.floor);
    this.#controls.readout([x, "~", z]);
    if (!land?.isSeen(x, z)) return;
    const timer = setTimeout(async () => {
      const spot = await this.#spot(x, z).catch(() => null);
      if (spot && timer === this.#hoverTimer) this.#controls.readout([x, spot.y, z], spot.block);
    }, HOVER_MS);
    this.#hoverTimer = timer;
  }

  #notice(text) {
    this.#controls.notice(text);
    this.#callbacks.onNotice?.(text);
  }

  #show() {
    this.#showControls();
    this.#stage.redraw();
  }

  #showControls() {
    const stage = this.#stage;
    const { dimension, dimensions, time_of_day: ticks } = this.#scene;
    const timeOfDay = dimension === null || /the_(nether|end)$/.test(dimension) ? null : ticks;
    stage.you = this.#marker.figure;
    stage.setTime(timeOfDay);
    this.#controls.show({
      selected: stage.selected,
      following: stage.following,
      cut: this.#cut,
      clicksMove: this.#clicksMove || stage.selected === null,
      hasMarker: stage.you !== null,
      dimension: this.#dimension,
      dimensions,
      timeOfDay,
    });
  }
}
