import { existsSync } from 'node:fs';
import { BrowserProcess } from './browser-process.js';

const LINUX_GPU_FILES = ['/dev/dri/renderD128', '/dev/nvidiactl', '/dev/dxg'];
const VULKAN = ['--enable-gpu', '--enable-features=Vulkan', '--use-angle=vulkan'];
/** The browser must draw with SwiftShader's Vulkan too, or else a page that draws on a canvas loses its device. */
const SWIFTSHADER = [
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const HAS_HARDWARE = `navigator.gpu?.requestAdapter().then((adapter) => adapter && adapter.info.architecture !== 'swiftshader')`;

/** The arguments that give a page the GPU, or else SwiftShader. Only on Linux does the browser need telling which. */
export async function adapterArguments(headless: boolean, gpuFiles = LINUX_GPU_FILES): Promise<string[]> {
  if (process.platform !== 'linux') return ['--enable-gpu'];
  const withoutWindow = [...VULKAN, '--disable-vulkan-surface'];
  if (!gpuFiles.some(existsSync) || !(await findsHardware(withoutWindow))) return SWIFTSHADER;
  return headless ? withoutWindow : VULKAN;
}

/** A GPU may lack a Vulkan driver, or have one that the browser refuses. */
async function findsHardware(browserArguments: string[]): Promise<boolean> {
  const browser = new BrowserProcess(true, browserArguments);
  try {
    const tab = await (await browser.connect()).newPage();
    // It is a secure context, which the empty tab is not.
    await tab.goto('chrome://version');
    return Boolean(await tab.evaluate(HAS_HARDWARE));
  } catch {
    return false;
  } finally {
    await browser.close();
  }
}
