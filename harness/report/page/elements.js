// What every part of the page is built with. Strings only ever become text nodes and attributes.
"use strict";

const result = JSON.parse(document.getElementById("result").textContent);

const SVG_TAGS = ["svg", "rect", "line", "path", "circle", "text", "image"];

// make("p.dim", { title: "..." }, "text", child, [children]); children that are falsy are left out.
function make(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const content of contents.flat(Infinity).filter(Boolean)) {
    if (content.constructor !== Object) {
      element.append(content);
      continue;
    }
    for (const [name, value] of Object.entries(content)) {
      if (name === "style") Object.assign(element.style, value);
      else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
  }
  return element;
}

const number = (value) => Math.round(value).toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const hex = (value, digits) => value.toString(16).toUpperCase().padStart(digits, "0");
const fileUrl = (file, type = "image/png") => `data:${type};base64,${result.files[file]}`;
const picture = (file, alt) => make("img", { src: fileUrl(file), alt });
const captioned = (caption, ...contents) => make("figure", make("figcaption", caption), contents);

// A box around some pixels of a picture, which follows its zoom.
function outline(area, classes) {
  const scaled = (pixels) => `calc(var(--zoom) * ${pixels}px)`;
  const { x, y, width, height } = area;
  const style = { left: scaled(x), top: scaled(y), width: scaled(width), height: scaled(height) };
  return make(`.outline.${classes}`, { style });
}

// Pictures and outlines, one over another.
function sheet({ width, height }, ...layers) {
  const style = {
    width: `calc(var(--zoom) * ${width}px)`,
    height: `calc(var(--zoom) * ${height}px)`,
  };
  return make(".sheet", { style }, layers);
}

// Takes [name, value] pairs, and leaves out those without a value.
function facts(...pairs) {
  const known = pairs.filter(([, value]) => value);
  return make(
    "dl.facts",
    known.map(([name, value]) => [make("dt", name), make("dd", value)])
  );
}

function commandLine(command) {
  const code = make("code", command);
  // The clipboard's own interface is closed to a page that a CI server sends without TLS.
  const copy = (event) => {
    getSelection().selectAllChildren(code);
    event.target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
  return make(".command.bar.well", code, make("button", { onclick: copy }, "Copy"));
}
