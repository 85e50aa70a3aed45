import { existsSync } from 'node:fs';
import { access, constants, readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { RankedAdapter } from '../../hosts/node/adapter-choice.js';
import { listAdapters, probeAdapter } from '../../hosts/node/adapters.js';
import { VULKAN_LOADER } from '../../hosts/node/software/driver.js';
import { assertLoadable } from '../../hosts/node/software/loadable.js';
import { loadLibsql } from '../../store/dialects/sqlite.js';
import { messageOf } from '../../util/errors.js';

const PCI_DEVICES = '/sys/bus/pci/devices';
const PCI_DISPLAY_CLASS = '0x03';
const PCI_VENDORS: Record<string, string> = { '0x10de': 'NVIDIA', '0x1002': 'AMD', '0x8086': 'Intel' };

/** A Vulkan driver's manifest. */
export interface Icd {
  file: string;
  /** Why its library cannot be used. */
  fault?: string;
}

export interface LinuxFacts {
  /** Undefined with another C library, such as musl. */
  glibc?: string;
  /** The makers of the GPUs on the bus. */
  vendors: string[];
  deviceFiles: { path: string; isUsable: boolean }[];
  loaderFault?: string;
  icds: Icd[];
  /** The variable that replaces the loader's search for manifests, if one is set. */
  icdVariable?: string;
  isContainer: boolean;
  nvidiaCapabilities?: string;
}

export interface ProbedAdapter extends RankedAdapter {
  /** Why it cannot be opened. */
  fault?: string;
}

export interface Machine {
  platform: NodeJS.Platform;
  arch: NodeJS.Architecture;
  /** What Dawn lists, without wgtune's own software adapter. */
  adapters: ProbedAdapter[];
  /** Why Dawn could not be asked. */
  dawnFault?: string;
  libsqlFault?: string;
  linux?: LinuxFacts;
}

export async function inspectMachine(): Promise<Machine> {
  const [dawn, linux] = await Promise.all([askDawn(), process.platform === 'linux' ? inspectLinux() : undefined]);
  return { platform: process.platform, arch: process.arch, ...dawn, libsqlFault: await faultOf(loadLibsql), linux };
}

async function faultOf(work: () => unknown): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A listed adapter may still fail to open. */
export function probeAll(ranked: RankedAdapter[], env?: Record<string, string>): Promise<ProbedAdapter[]> {
  return Promise.all(
    ranked.map(async (each) => ({ ...each, fault: await faultOf(() => probeAdapter(each.name, env)) })),
  );
}

async function askDawn(): Promise<Pick<Machine, 'adapters' | 'dawnFault'>> {
  try {
    return { adapters: await probeAll(await listAdapters()) };
  } catch (error) {
    return { adapters: [], dawnFault: messageOf(error) };
  }
}

async function inspectLinux(): Promise<LinuxFacts> {
  const { env } = process;
  const icdVariable = ['VK_DRIVER_FILES', 'VK_ICD_FILENAMES'].find((name) => env[name]);
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return {
    glibc: report.header.glibcVersionRuntime,
    vendors: await gpuVendors(),
    deviceFiles: await deviceFiles(),
    loaderFault: await loadFault(VULKAN_LOADER),
    icds: await Promise.all((await manifests(icdVariable)).map(readIcd)),
    icdVariable,
    isContainer: ['/.dockerenv', '/run/.containerenv'].some(existsSync) || Boolean(env.KUBERNETES_SERVICE_HOST),
    nvidiaCapabilities: env.NVIDIA_DRIVER_CAPABILITIES,
  };
}

async function pathsIn(folder: string, pattern = /./): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

async function gpuVendors(): Promise<string[]> {
  const vendors = new Set<string>();
  for (const device of await pathsIn(PCI_DEVICES)) {
    const read = async (name: string): Promise<string> => readFile(join(device, name), 'utf8').catch(() => '');
    const vendor = (await read('class')).startsWith(PCI_DISPLAY_CLASS) && PCI_VENDORS[(await read('vendor')).trim()];
    if (vendor) vendors.add(vendor);
  }
  return [...vendors];
}

async function deviceFiles(): Promise<LinuxFacts['deviceFiles']> {
  const paths = [...(await pathsIn('/dev/dri', /^renderD/)), ...(await pathsIn('/dev', /^nvidia(?:\d+|ctl)$/))];
  const isUsable = (path: string): Promise<boolean> =>
    access(path, constants.R_OK | constants.W_OK).then(
      () => true,
      () => false,
    );
  return Promise.all(paths.map(async (path) => ({ path, isUsable: await isUsable(path) })));
}

/** A bare name is looked for as the dynamic linker does. */
function loadFault(library: string): Promise<string | undefined> {
  return assertLoadable('', library).then(
    () => undefined,
    (error) => messageOf(error).replace(/^.* failed \(\d+\): /, ''),
  );
}

/** In the places that the Vulkan loader searches. */
async function manifests(variable: string | undefined): Promise<string[]> {
  const { env } = process;
  const split = (list = ''): string[] => list.split(':').filter(Boolean);
  const roots = [
    env.XDG_CONFIG_HOME || join(homedir(), '.config'),
    ...split(env.XDG_CONFIG_DIRS || '/etc/xdg'),
    '/etc',
    env.XDG_DATA_HOME || join(homedir(), '.local/share'),
    ...split(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share'),
  ];
  const places = variable
    ? split(env[variable])
    : [...split(env.VK_ADD_DRIVER_FILES), ...roots.map((root) => join(root, 'vulkan/icd.d'))];
  const found = await Promise.all(places.map((place) => (place.endsWith('.json') ? place : pathsIn(place, /\.json$/))));
  return [...new Set(found.flat())];
}

async function readIcd(file: string): Promise<Icd> {
  try {
    const library: string = JSON.parse(await readFile(file, 'utf8')).ICD.library_path;
    return { file, fault: await loadFault(library.includes('/') ? resolve(dirname(file), library) : library) };
  } catch (error) {
    return { file, fault: `It cannot be read as a manifest: ${messageOf(error)}` };
  }
}
