
/** Both bounds of each round. An infinite one is drawn on the chart's edge, without a dot. */
function drawChart(rounds, current, choose) {
  const [left, right, top, bottom] = [52, 316, 12, 146];
  const chart = byId("chart");
  chart.replaceChildren();
  const finite = rounds.flatMap(round => [round.lower, round.upper]).filter(Number.isFinite);
  const least = Math.min(0, ...finite);
  const most = Math.max(...finite) > least ? Math.max(...finite) : least + 1;
  const step = (right - left) / rounds.length;
  const x = index => left + step * (index + 0.5);
  const y = value => Math.min(bottom + 8, Math.max(top - 10, bottom - (bottom - top) * (value - least) / (most - least)));
  for (const tick of [least, (least + most) / 2, most]) {
    draw(chart, "line", {x1: left, x2: right, y1: y(tick), y2: y(tick)});
    draw(chart, "text", {x: left - 6, y: y(tick) + 4, "text-anchor": "end"}, Number(tick.toPrecision(3)));
  }
  const points = side => rounds.map((round, index) => [x(index), y(round[side])]);
  draw(chart, "polygon", {points: [...points("lower"), ...points("upper").reverse()].join(" ")});
  for (const side of ["lower", "upper"]) {
    draw(chart, "polyline", {class: side, points: points(side).join(" ")});
    points(side).forEach(([cx, cy], index) => {
      if (Number.isFinite(rounds[index][side])) draw(chart, "circle", {class: side, cx, cy, r: Math.min(3, step / 3)});
    });
  }
  rounds.forEach((round, index) => {
    if (index % Math.ceil(rounds.length / 10) === 0) draw(chart, "text", {x: x(index), y: 165, "text-anchor": "middle"}, index + 1);
    const column = draw(chart, "rect", {class: index === current ? "current" : "", x: left + step * index, width: step, height: 170});
    draw(column, "title", {}, round.interval);
    column.onclick = () => choose(index);
  });
}
