import type { ScalarLayout } from '../../data/layout.js';
import { type ElementType, SCALARS, type Tolerance, toleranceOf } from '../../data/scalars.js';

/** A miss is near within so many times its tolerance, or within this share of the right value. */
export const NEAR = { tolerances: 5, share: 0.01 };

/** When a scalar passes: `|got - want| <= atol + max(rtol * |want|, floor)`. compare.wgsl applies the same rule. */
export interface Rule {
  type: ElementType;
  atol: number;
  rtol: number;
  floor: number;
  /** In place of `floor`, where the kernel gave exactly zero. */
  floorAtZero: number;
  /** An error of up to this is a near miss, however small the right value. */
  nearError: number;
}

export type Rules = Map<ScalarLayout, Rule>;

export function ruleFor(type: ElementType, stated: Tolerance): Rule {
  return { type, ...toleranceOf(type, stated), floor: 0, floorAtZero: 0, nearError: 0 };
}

export function allowedError({ atol, rtol, floor, floorAtZero }: Rule, got: number, want: number): number {
  return atol + Math.max(rtol * Math.abs(want), got === 0 ? floorAtZero : floor);
}

/** A NaN passes for a NaN here. Whoever asks has seen that the right contents may hold one. */
export function passes(rule: Rule, got: number, want: number): boolean {
  if (!Number.isFinite(got) || !Number.isFinite(want)) return Object.is(got, want);
  return Math.abs(got - want) <= allowedError(rule, got, want);
}

/** The worst of the scalars that did not pass. */
export interface Errors {
  /** Infinite where a NaN or an infinity is among them. */
  absolute: number;
  relative: number;
  areAllNear: boolean;
}

/** Infinite where either is a NaN or an infinity. */
export function errorBetween(got: number, want: number): number {
  return Number.isNaN(got - want) ? Number.POSITIVE_INFINITY : Math.abs(got - want);
}

export function addError(errors: Errors, rule: Rule, got: number, want: number): void {
  const error = errorBetween(got, want);
  const near = Math.max(NEAR.tolerances * allowedError(rule, got, want), NEAR.share * Math.abs(want), rule.nearError);
  errors.absolute = Math.max(errors.absolute, error);
  errors.relative = Math.max(errors.relative, error / Math.abs(want));
  errors.areAllNear &&= !SCALARS[rule.type].bounds && Number.isFinite(error) && error <= near;
}
