const WIDTH = 800;
const HEIGHT = 440;
const PLOT = { left: 64, right: 560, top: 20, bottom: 384 };
const SCORE_STEP = 0.05;
const LEGEND_LINE = 24;

/** An SVG of score against trials. Each series is `{ scores, colour, label?, width?, dash? }`. */
export function scorePlot(budgets, series) {
  const lowest = Math.floor(Math.min(...series.flatMap(({ scores }) => scores)) / SCORE_STEP) * SCORE_STEP;
  const across = (budget) => Math.log(budget / budgets[0]) / Math.log(budgets.at(-1) / budgets[0]);
  const x = (budget) => (PLOT.left + across(budget) * (PLOT.right - PLOT.left)).toFixed(1);
  const y = (score) => (PLOT.top + ((1 - score) / (1 - lowest)) * (PLOT.bottom - PLOT.top)).toFixed(1);
  const text = (left, top, anchor, words) => `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;
  const line = (points, { colour, width = 1, dash }) =>
    `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="${width}"${dash ? ` stroke-dasharray="${dash}"` : ''}/>`;

  const ticks = Array.from({ length: Math.round((1 - lowest) / SCORE_STEP) + 1 }, (_, step) => 1 - step * SCORE_STEP);
  const grid = ticks.flatMap((score) => [
    line(`${PLOT.left},${y(score)} ${PLOT.right},${y(score)}`, { colour: '#ececec' }),
    text(PLOT.left - 8, Number(y(score)) + 4, 'end', score.toFixed(2)),
  ]);
  const curves = series
    .toReversed()
    .map((each) => line(each.scores.map((score, column) => `${x(budgets[column])},${y(score)}`).join(' '), each));
  const legend = series
    .filter(({ label }) => label)
    .flatMap((each, row) => {
      const top = PLOT.top + 8 + row * LEGEND_LINE;
      const sample = line(`${PLOT.right + 20},${top} ${PLOT.right + 48},${top}`, each);
      return [sample, text(PLOT.right + 56, top + 4, 'start', each.label)];
    });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    '<title>Search score against trials</title>',
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    ...grid,
    ...budgets.map((budget) => text(x(budget), PLOT.bottom + 20, 'middle', budget)),
    text((PLOT.left + PLOT.right) / 2, PLOT.bottom + 44, 'middle', 'Trials'),
    `<g transform="translate(18 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)">${text(0, 0, 'middle', 'Optimum / best found')}</g>`,
    ...curves,
    ...legend,
    '</svg>\n',
  ].join('\n');
}
