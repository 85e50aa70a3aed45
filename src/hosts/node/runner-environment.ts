/** What the runner itself, Node, the dynamic linker and GPU drivers read. */
const NEEDED =
  /^(?:WGTUNE_BACKEND|PATH|HOME|LANG|TZ|TMP|TEMP|TMPDIR|DISPLAY|WAYLAND_DISPLAY|DRI_PRIME|SYSTEMROOT|WINDIR|USERPROFILE|PROGRAMDATA|(?:LOCAL)?APPDATA)$|^(?:LD|DYLD|XDG|VK|MESA|GALLIUM|LP|RADV|AMD|ANV|INTEL|MTL|NVIDIA|__NV|__GL|__GLX|__EGL|__VK|DAWN|DAWNNODE)_/i;
const SECRET = /KEY|TOKEN|SECRET|PASSW/i;

/** A runner hands users' shaders to a driver, so it gets only the variables that it needs. */
export function runnerEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => NEEDED.test(name) && !SECRET.test(name)));
}
