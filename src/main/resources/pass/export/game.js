const byId = id => document.getElementById(id);

/** Adds an SVG element. The model's text only ever becomes a text node. */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS(byId("game").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** The game, with pan and zoom. */
class GameView {
  constructor() {
    this.svg = byId("game");
    for (const use of ["neither", "lower", "upper", "both"]) {
      const marker = draw(this.svg.firstChild, "marker", {
        id: use, class: use, orient: "auto", refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse"});
      draw(marker, "path", {d: "M0 0L8 4L0 8z"});
    }
    this.svg.onpointerdown = event => this.svg.setPointerCapture(event.pointerId);
    this.svg.onpointermove = event => event.buttons && this.place(this.x + event.movementX, this.y + event.movementY, this.scale);
    this.svg.onwheel = event => {
      event.preventDefault();
      const box = this.svg.getBoundingClientRect();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX - box.left, event.clientY - box.top);
    };
  }

  show(graph) {
    this.graph = graph;
    const scene = byId("scene");
    scene.replaceChildren();
    for (const arc of graph.arcs) {
      const group = draw(scene, "g", {class: "arc " + arc.style});
      draw(group, "path", {d: "M" + arc.points.join("L"), "marker-end": `url(#${arc.style})`});
      if (arc.text) draw(group, "text", {x: arc.box[0] + 2, y: arc.box[1] + 12}, arc.text);
    }
    for (const node of graph.nodes) {
      const [x, y, width, height] = node.box;
      const group = draw(scene, "g", {class: "node " + node.style, transform: `translate(${x} ${y})`});
      const isTriangle = node.style.startsWith("distribution");
      if (node.detail) draw(group, "title", {}, node.detail);
      if (isTriangle) draw(group, "path", {d: `M13 0L26 ${height}H0z`});
      else draw(group, "rect", {width, height, rx: node.style.startsWith("omission") ? 12 : 3});
      node.text.split("\n").forEach((line, i) => draw(group, "text", {x: isTriangle ? 27 : 8, y: 17 + 16 * i}, line));
    }
    this.fit();
  }

  fit() {
    const [, , width, height] = this.graph.box;
    this.centre(this.graph.box, Math.min(1.4, this.svg.clientWidth / width, this.svg.clientHeight / height));
  }

  centre([x, y, width, height], scale) {
    this.place(this.svg.clientWidth / 2 - scale * (x + width / 2), this.svg.clientHeight / 2 - scale * (y + height / 2), scale);
  }

  zoom(factor, x = this.svg.clientWidth / 2, y = this.svg.clientHeight / 2) {
    this.place(x - factor * (x - this.x), y - factor * (y - this.y), factor * this.scale);
  }

  place(x, y, scale) {
    Object.assign(this, {x, y, scale});
    byId("scene").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }
}
