// The engine counts a class's training points, and works out its test points from the training share.
// The page keeps the sum of the two fixed instead.

import type { Range } from "../../../pkg/lean/spiral_lab.js";

/** All the points of a class that has `points` for training. */
export function totalOf(points: number, share: number): number {
  return points + Math.max(share < 1 ? 1 : 0, Math.round((points * (1 - share)) / share));
}

/** Divides a class's `total` points as nearly as `share` says, without adding or losing one. */
export function divide(total: number, share: number, { min }: Range): { points: number; share: number } {
  const most = share < 1 ? total - 1 : total;
  const points = Math.max(Math.ceil(total * min), Math.min(most, Math.round(total * share)));
  return { points, share: totalOf(points, share) === total ? share : points / total };
}
