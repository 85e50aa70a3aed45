import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { create } from 'qrcode';

/** In modules, as the standard asks. */
const MARGIN = 4;

/** Dark on white in either theme, since not every camera reads it inverted. */
export function QrCode({ text }: { text: string }): VNode {
  const { size, data } = useMemo(() => create(text).modules, [text]);
  const squares = Array.from(data, (isDark, index) =>
    isDark ? `M${index % size} ${Math.floor(index / size)}h1v1h-1z` : '',
  );
  const side = size + 2 * MARGIN;
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label="The link as a QR code"
      viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}
    >
      <path d={squares.join('')} />
    </svg>
  );
}
