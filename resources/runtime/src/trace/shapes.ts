/** Attributes what is drawn to calls in the sketch, and follows each shape from frame to frame. */
import { computePathBounds, type Bounds } from '../canvas/path.ts';
import { callStack } from './hooks.ts';
import { findOwners, getObjectId } from './owners.ts';
import type { Call, Site } from './sites.ts';

export interface Point {
  x: number;
  y: number;
}

/** One shape's identity over time. */
export interface Track {
  readonly id: number;
  readonly firstFrame: number;
  lastFrame: number;
  shape: Shape;
  /** Those of the last consecutive frames, oldest first. */
  centers: Point[];
  /** Since when it has been wholly outside the canvas, or infinity. */
  exitFrame: number;
}

export interface Shape {
  readonly call: Call;
  readonly canvasId: number;
  readonly owner?: object;
  /** Equal for shapes that only their order tells apart. */
  readonly key: number;
  /** A stroke has a positive `lineWidth`. */
  readonly paths: { data: readonly number[]; lineWidth: number }[];
  bounds: Bounds;
  trackId: number;
}

const MAX_VISIBLE_COUNT = 5000;
const MAX_PATH_COUNT = 100;
const MAX_SITE_COUNT = 2 ** 20;
const CENTER_COUNT = 6;
const TRACK_TIMEOUT_FRAMES = 120;
const PATH_CALL_NAMES = new Set('arc arcTo ellipse rect roundRect lineTo bezierCurveTo quadraticCurveTo'.split(' '));

/** `visibleShapes` has all those drawn since the last background, and `tracks` those of the last finished frame. */
export const scene = { frame: 0, width: 0, height: 0, visibleShapes: [] as Shape[], tracks: [] as Track[] };

/** The tracks of the shapes with one key, in drawing order. Frame `frame` has used `usedCount` of them. */
const tracksByKey = new Map<number, { tracks: (Track | undefined)[]; frame: number; usedCount: number }>();
const callIds = new Map<number, number>();
const firstTracks = new Map<Site, Track>();
let newShapes: Shape[] = [];
let lastTrackId = 0;
let lastNotedCall: Call | undefined;
let lastPathCall: Call | undefined;
let lastTranslation: Call | undefined;

export function getFirstTrack(site: Site): Track | undefined {
  return firstTracks.get(site);
}

/** Returns the shape that `call` has just drawn, if any. */
export function findDrawnShape(call: Call): Shape | undefined {
  return newShapes.at(-1)?.call === call ? newShapes.at(-1) : undefined;
}

/** Must be called whenever the 2D context builds a path or changes its transform. */
export function noteContextCall(): void {
  const call = callStack.at(-1);
  if (call === lastNotedCall) return;
  lastNotedCall = call;
  if (call?.site.name === 'translate') lastTranslation = call;
  else if (call?.site.name === 'pop' || call?.site.name === 'restore') lastTranslation = undefined;
  else if (call && PATH_CALL_NAMES.has(call.site.name)) lastPathCall = call;
}

function findOwner(call: Call): object | undefined {
  let [owner] = findOwners(call, 1) as [object?];
  if (lastTranslation) owner ??= findOwners(lastTranslation, 1)[0];
  for (let index = callStack.length - 2; !owner && index >= 0; --index) [owner] = findOwners(callStack[index], 1);
  return owner;
}

/** Returns a small number for `site` when reached from `callerSite`. */
function getCallId(site: Site, callerSite = site): number {
  const pair = callerSite.id * MAX_SITE_COUNT + site.id;
  return callIds.get(pair) ?? callIds.set(pair, callIds.size).size - 1;
}

export function removeShapes(canvasId: number): void {
  scene.visibleShapes = scene.visibleShapes.filter((shape) => shape.canvasId !== canvasId);
}

export function addPath(canvasId: number, data: readonly number[], lineWidth: number): void {
  const innerCall = callStack.at(-1);
  // On a plain canvas, the call that built the path says more than fill() or stroke().
  const name = innerCall?.site.name;
  const call = name === 'fill' || name === 'stroke' ? (lastPathCall ?? innerCall) : innerCall;
  if (!call || call.site.name === 'clearRect') return;
  if (call.site.name === 'background') return removeShapes(canvasId);
  let shape = newShapes.at(-1);
  if (shape?.call !== call) {
    const owner = findOwner(call);
    const key = getObjectId(owner) * MAX_SITE_COUNT + getCallId(call.site, callStack.at(-2)?.site);
    shape = { call, canvasId, owner, key, paths: [], bounds: computePathBounds(data), trackId: 0 };
    newShapes.push(shape);
    scene.visibleShapes.push(shape);
  }
  if (shape.paths.length < MAX_PATH_COUNT) shape.paths.push({ data: data.slice(), lineWidth });
}

function updateTrack(track: Track, shape: Shape): void {
  const { left, top, right, bottom } = shape.bounds;
  if (track.lastFrame < scene.frame - 1) track.centers = [];
  if (track.centers.push({ x: (left + right) / 2, y: (top + bottom) / 2 }) > CENTER_COUNT) track.centers.shift();
  const isOutside = right < 0 || bottom < 0 || left > scene.width || top > scene.height;
  track.exitFrame = isOutside ? Math.min(track.exitFrame, scene.frame) : Infinity;
  track.lastFrame = scene.frame;
  track.shape = shape;
  shape.trackId = track.id;
}

function createTrack(shape: Shape): Track {
  const { frame } = scene;
  const track = { id: ++lastTrackId, firstFrame: frame, lastFrame: frame, shape, centers: [], exitFrame: Infinity };
  if (!firstTracks.has(shape.call.site)) firstTracks.set(shape.call.site, track);
  return track;
}

/** Returns the list and the index at which `shape` has its track. */
function reserveSlot({ key }: Shape): [(Track | undefined)[], number] {
  const entry = tracksByKey.get(key) ?? tracksByKey.set(key, { tracks: [], frame: -1, usedCount: 0 }).get(key)!;
  if (entry.frame < scene.frame) entry.usedCount = 0;
  entry.frame = scene.frame;
  return [entry.tracks, entry.usedCount++];
}

/** A site whose owners are all new, as when each frame copies them, continues its tracks in order. */
function findOrphanedTracks(continuedShapes: Shape[]): Map<Site, Track[]> {
  const continuedSites = new Set(continuedShapes.map(({ call }) => call.site));
  const tracks = scene.tracks.filter(({ shape }) => !continuedSites.has(shape.call.site));
  return Map.groupBy(tracks.reverse(), ({ shape }) => shape.call.site);
}

function removeStaleTracks(): void {
  for (const [key, entry] of tracksByKey) {
    const isLive = (track?: Track): boolean =>
      track?.shape.key === key && track.lastFrame >= scene.frame - TRACK_TIMEOUT_FRAMES;
    entry.tracks = entry.tracks.map((track) => (isLive(track) ? track : undefined));
    if (!entry.tracks.some(Boolean)) tracksByKey.delete(key);
  }
}

/** Matches the shapes that the frame drew on the canvas `canvasId` to tracks. */
export function finishShapes(canvasId: number): void {
  const shapes = newShapes.filter((shape) => shape.canvasId === canvasId);
  const slots = shapes.map(reserveSlot);
  const knownTracks = slots.map((slot) => slot[0][slot[1]]);
  const orphans = knownTracks.includes(undefined)
    ? findOrphanedTracks(shapes.filter((_, index) => knownTracks[index]))
    : undefined;
  scene.tracks = shapes.map((shape, index) => {
    const track = knownTracks[index] ?? orphans?.get(shape.call.site)?.pop() ?? createTrack(shape);
    if (track.lastFrame < scene.frame || track.centers.length === 0) updateTrack(track, shape);
    return (slots[index][0][slots[index][1]] = track);
  });
  if (scene.frame % TRACK_TIMEOUT_FRAMES === 0) removeStaleTracks();
  const maxCount = Math.max(MAX_VISIBLE_COUNT, shapes.length);
  if (scene.visibleShapes.length > 2 * maxCount) scene.visibleShapes = scene.visibleShapes.slice(-maxCount);
  newShapes = [];
  lastNotedCall = lastPathCall = lastTranslation = undefined;
}
