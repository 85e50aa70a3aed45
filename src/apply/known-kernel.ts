import type { PatchKernel, Variant } from '../patch/schema.js';
import type { Compiler, Layout } from './compiler.js';
import { type Choice, chooseVariants, wasCompiledFor } from './conditions.js';
import type { Reason, Tally } from './counts.js';

/** Fields are quicker to read than an array's elements. */
interface Grid {
  x: number;
  y: number;
  z: number;
}

/** A variant with one pipeline layout. It has a pipeline, or else a reason. */
export interface Replacement {
  variant: Variant;
  from: Grid;
  to: Grid;
  pipeline: GPUComputePipeline | undefined;
  reason: Reason | undefined;
  compiled: Promise<void> | undefined;
}

/** What becomes of the dispatches of one of the application's pipelines. */
export interface Route {
  tally: Tally;
  replacements: Replacement[];
  /** Why a dispatch is left alone if its grid is none of theirs. */
  otherwise: Reason;
  /** For a dispatch that cannot wait for its replacement to compile. Gives the pipeline, if that is safe. */
  hurry?(replacement: Replacement): GPUComputePipeline | undefined;
}

function gridOf([x = 1, y = 1, z = 1]: number[]): Grid {
  return { x, y, z };
}

/** One of a patch's kernels, on one device. */
export class KnownKernel {
  /** It stands in for 'auto', whose bind groups would fit no second pipeline. */
  private readonly ownLayout: GPUPipelineLayout | undefined;
  private readonly choices: Choice[];
  private readonly routes = new WeakMap<GPUPipelineLayout, Route>();
  /** The variants that are known to compile with the original's layout. */
  private readonly proven = new Set<Variant>();

  constructor(
    readonly kernel: PatchKernel,
    readonly tally: Tally,
    device: GPUDevice,
    private readonly compiler: Compiler,
    anyGpu: boolean,
  ) {
    this.choices = chooseVariants(device, kernel.variants, anyGpu);
    const usable = this.choices.filter(({ reason }) => !reason);
    this.ownLayout = usable.length > 0 && kernel.layout ? compiler.createLayout(kernel.layout) : undefined;
    if (!this.ownLayout) return;
    for (const { variant } of usable) if (wasCompiledFor(device, kernel, variant)) this.proven.add(variant);
    // Compiling starts now, so that it may be over by the application's first dispatch.
    this.routeFor(this.ownLayout);
  }

  hasEntryPoint(entryPoint: string | undefined): boolean {
    return entryPoint === undefined ? this.kernel.isOnlyEntryPoint : entryPoint === this.kernel.entryPoint;
  }

  hasConstants(given: Record<string, number>): boolean {
    const entries = Object.entries(given);
    const { constants } = this.kernel;
    return (
      entries.length === Object.keys(constants).length &&
      entries.every(([key, value]) => constants[key] === Number(value))
    );
  }

  /** The layout to give the original, and its route. */
  prepare(asked: Layout): [Layout, Route] {
    const route = this.routeFor(asked === 'auto' ? (this.ownLayout ?? asked) : asked);
    const mayReplace = route.replacements.some(({ pipeline, reason }) => pipeline || reason === 'compiling');
    return [asked === 'auto' && mayReplace ? (this.ownLayout ?? asked) : asked, route];
  }

  private routeFor(layout: Layout): Route {
    const known = layout !== 'auto' && this.routes.get(layout);
    if (known) return known;
    const route: Route = {
      tally: this.tally,
      replacements: this.choices.map((choice) => this.startReplacement(choice, layout)),
      otherwise: 'grid',
      hurry: (replacement) => {
        if (!this.proven.has(replacement.variant)) return undefined;
        replacement.pipeline = this.compiler.compileNow(this.kernel, replacement.variant, layout);
        return replacement.pipeline;
      },
    };
    if (layout !== 'auto') this.routes.set(layout, route);
    return route;
  }

  private startReplacement({ variant, reason }: Choice, layout: Layout): Replacement {
    const replacement: Replacement = {
      variant,
      from: gridOf(variant.originalWorkgroups),
      to: gridOf(variant.workgroups),
      pipeline: undefined,
      reason: reason ?? (layout === 'auto' ? 'layout' : 'compiling'),
      compiled: undefined,
    };
    if (replacement.reason !== 'compiling') return replacement;
    replacement.compiled = this.compiler.compile(this.kernel, variant, layout, (pipeline) => {
      replacement.pipeline = pipeline;
      replacement.reason = pipeline ? undefined : 'compileError';
      // Any layout that suits the original holds all that the derived one does.
      if (layout === this.ownLayout) this.proven[pipeline ? 'add' : 'delete'](variant);
    });
    return replacement;
  }
}
