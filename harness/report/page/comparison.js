// Expected, actual and their difference, in three panes that zoom and scroll together.

const ZOOMS = [1, 2, 4, 8, 16];

function pictureComparison(exhibit) {
  const wipe = make(".wipe", { hidden: "" }, picture(exhibit.expected, "expected"));
  const slider = make("input", { type: "range", step: "any", value: 0, oninput: placeWipe });
  const regions = exhibit.regions.map((region) => outline(region, "warning"));
  const panes = [
    [picture(exhibit.expected, "expected")],
    [picture(exhibit.actual, "actual"), wipe],
    [picture(exhibit.diff, "difference"), regions],
  ].map((layers) => make(".pane", { onscroll: follow, onclick: zoomIn }, sheet(exhibit, layers)));
  const [expectedPane, actualPane, diffPane] = panes;
  const zoomButtons = ZOOMS.map((factor) =>
    make("button", { onclick: () => zoomTo(factor) }, `${factor}×`)
  );
  const element = make(
    ".comparison.panes",
    captioned("Expected", expectedPane),
    captioned("Actual", actualPane, make("label.bar.dim", "wipe to expected", slider)),
    captioned(
      `Difference: ${count(exhibit.different_pixels, "pixel")}`,
      diffPane,
      make(".bar.dim", "zoom", zoomButtons)
    )
  );
  const usualZoom = exhibit.width <= 176 ? 2 : 1;
  const area = exhibit.regions[0] || { x: 0, y: 0, width: exhibit.width, height: exhibit.height };
  let focus = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  let zoom;

  // The slider spans what can be seen of the pane, however far that is zoomed.
  function placeWipe() {
    const seen = Math.min(actualPane.clientWidth, exhibit.width * zoom);
    wipe.style.width = `${actualPane.scrollLeft + (seen * slider.value) / 100}px`;
    wipe.hidden = Number(slider.value) === 0;
  }

  function follow({ target }) {
    for (const pane of panes)
      if (pane !== target) pane.scrollTo(target.scrollLeft, target.scrollTop);
    placeWipe();
  }

  function zoomTo(factor) {
    zoom = factor;
    element.style.setProperty("--zoom", zoom);
    zoomButtons.forEach((button, index) =>
      button.setAttribute("aria-pressed", ZOOMS[index] === zoom)
    );
    for (const pane of panes)
      pane.scrollTo(focus.x * zoom - pane.clientWidth / 2, focus.y * zoom - pane.clientHeight / 2);
    placeWipe();
  }

  function zoomIn(event) {
    const corner = event.currentTarget.firstChild.getBoundingClientRect();
    focus = { x: (event.clientX - corner.left) / zoom, y: (event.clientY - corner.top) / zoom };
    zoomTo(ZOOMS[ZOOMS.indexOf(zoom) + 1] || usualZoom);
  }

  for (const pane of panes) pane.style.maxHeight = `${Math.max(exhibit.height * usualZoom, 288)}px`;
  // A small difference starts magnified, once the panes are on the page and can scroll to it.
  const isSmall = exhibit.bounds && Math.max(exhibit.bounds.width, exhibit.bounds.height) <= 32;
  queueMicrotask(() => zoomTo(isSmall ? 4 : usualZoom));
  return element;
}

function exhibitView(exhibit) {
  const sound = (caption, file) =>
    captioned(caption, make("audio", { controls: "", src: fileUrl(file, "audio/wav") }));
  if (exhibit.is_sound)
    return make(".row", sound("Expected", exhibit.expected), sound("Actual", exhibit.actual));
  if (exhibit.regions) return pictureComparison(exhibit);
  const actual = picture(exhibit.actual, "actual");
  actual.style.zoom = 2;
  return captioned("Actual", actual);
}
