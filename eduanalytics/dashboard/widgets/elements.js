// Put before every component's script. Children that are strings become text, never markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// One column of a canvas, with a pixel for each digit in the colour that it numbers.
function paintStrip(canvas, column, digits, colours) {
  const pen = canvas.getContext("2d");
  for (const { 0: run, index } of digits.matchAll(/(.)\1*/g)) {
    pen.fillStyle = colours[run[0]];
    pen.fillRect(column, index, 1, run.length);
  }
}

