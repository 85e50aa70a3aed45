export { type Channel, CLOSE, MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND } from '../wire/channel.js';
export type { Hello } from '../wire/messages.js';
export { GuestGone } from './guest-link.js';
export { readHello } from './hello.js';
export { RemoteDevice, type RemoteDeviceOptions } from './remote-device.js';
