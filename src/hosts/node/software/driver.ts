/** A Vulkan driver on disk, with a loader that can use it. */
export interface Driver {
  icdFile: string;
  /** Holds the driver, the loader and the libraries that they need. */
  libraryFolder: string;
}

export const VULKAN_LOADER = 'libvulkan.so.1';

/** One way to obtain a software adapter. */
export interface Recipe {
  name: string;
  /** Where it comes from, worded to follow "installing <name>". */
  origin: string;
  /** Programs that `fetch` needs on PATH. */
  programs: string[];
  /** The driver's file name. */
  library: string;
  findOnSystem?: () => Promise<Driver | undefined>;
  /** Downloads into an empty scratch folder, and returns the folder in it that holds only the libraries. */
  fetch: (scratch: string) => Promise<string>;
}
