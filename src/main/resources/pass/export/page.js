
function append(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
}

function showFindings(round, view) {
  const list = byId("findings");
  list.replaceChildren();
  for (const finding of round.findings) {
    const item = append(list, "li");
    const node = round.graph.nodes.find(candidate => candidate.id === finding.state);
    append(item, "code", finding.predicate);
    Object.assign(append(item, "button", "at " + finding.state), {disabled: !node, onclick: () => view.centre(node.box, 1.2)});
    append(item, "small", finding.why);
  }
  if (!round.findings.length) append(list, "li", round.isAnswer ? "None: this round answers the query." : "None.");
}

function start(all) {
  if (!all.length) return;
  const view = new GameView();
  const query = byId("query");
  new Map(all.map(round => [round.folder, round.title])).forEach((title, folder) => query.add(new Option(title, folder)));
  let current = 0;

  function show(index) {
    const rounds = all.filter(round => round.folder === query.value);
    current = Math.max(0, Math.min(rounds.length - 1, index));
    const round = rounds[current];
    byId("round").textContent = `Round ${current + 1} of ${rounds.length}`;
    byId("previous").disabled = current === 0;
    byId("next").disabled = current === rounds.length - 1;
    byId("interval").textContent = round.interval + (round.verdict === null ? "" : ": " + round.verdict);
    byId("size").textContent = `States: ${round.states}. Predicates: ${round.predicates}.`;
    byId("cut").textContent = round.cut;
    byId("in-use").replaceChildren();
    round.inUse.forEach(predicate => append(byId("in-use"), "code", predicate));
    for (const format of ["gdl", "dot"]) byId(format).href = `${round.folder}/${round.file}.${format}`;
    showFindings(round, view);
    drawChart(rounds, current, show);
    view.show(round.graph);
  }

  const keys = {
    ArrowLeft: byId("previous").onclick = () => show(current - 1),
    ArrowRight: byId("next").onclick = () => show(current + 1),
    Home: query.onchange = () => show(0),
    End: () => show(Infinity),
    "+": byId("in").onclick = () => view.zoom(1.3),
    "-": byId("out").onclick = () => view.zoom(1 / 1.3),
    0: byId("fit").onclick = window.onresize = () => view.fit(),
  };
  document.onkeydown = event => {
    if (keys[event.key] && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      keys[event.key]();
    }
  };
  show(0);
}
