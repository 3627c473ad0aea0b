// Added to a report by page_test.c, which reads the verdict from the output element.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);
const widthOf = (element) => element.getBoundingClientRect().width;

function same(actual, expected) {
  if (actual !== expected) throw new Error(`${actual} is not ${expected}`);
}

function slide(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input"));
}

function probe(checks) {
  addEventListener("load", () => {
    const verdict = document.body.appendChild(document.createElement("output"));
    try {
      for (const image of all("img")) same(image.naturalWidth > 0, true);
      same(/undefined|NaN|null|\[object/.exec(one("main").textContent), null);
      same(document.documentElement.scrollWidth <= innerWidth, true);
      checks();
      verdict.textContent = "ok";
    } catch (error) {
      verdict.textContent = error.stack;
    }
  });
}
